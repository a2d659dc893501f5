package history

import (
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Journal holds everything that came into a run. The same journal always gives
// the same world.
type Journal struct {
	// Frames begins with frame 1.
	Frames []inspect.Frame
	// Edits is in the order made.
	Edits []Edit
}

// An Edit is an edit with the position at which it was made.
type Edit struct {
	At inspect.Position
	inspect.Edit
}

// EndOfFrame is a turn that stands for the end of a frame, however many turns it has.
const EndOfFrame = math.MaxInt32

func (j Journal) clone() Journal { return Journal{slices.Clone(j.Frames), slices.Clone(j.Edits)} }

// Journal returns a copy of the journal. Edits at the end of a frame say so with
// EndOfFrame, so that they stay there if the sim gains or loses a system.
func (t *Timeline) Journal() Journal {
	j := t.journal.clone()
	for i, edit := range j.Edits[:t.head.edits] {
		if edit.At.Turn == t.turns(edit.At.Frame) {
			j.Edits[i].At.Turn = EndOfFrame
		}
	}
	return j
}

// Edits returns the journal's edits. Do not change them.
func (t *Timeline) Edits() []Edit { return t.journal.Edits }

// Frame returns what came into a frame, if that is known.
func (t *Timeline) Frame(frame int) (inspect.Frame, bool) {
	if frame < 1 || frame > t.Length() {
		return inspect.Frame{}, false
	}
	return t.journal.Frames[frame-1], true
}

// needFrame returns what comes into a frame, and writes it down if it is new.
func (t *Timeline) needFrame(frame int) inspect.Frame {
	if frame > t.Length() {
		next := inspect.Frame{Duration: t.runner.app.World().Clock().FixedStep}
		if t.options.Frames != nil {
			next = t.options.Frames(frame)
			next.Input = slices.Clone(next.Input)
		}
		t.journal.Frames = append(t.journal.Frames, next)
		t.inputs += len(next.Input)
	}
	return t.journal.Frames[frame-1]
}

// momentAt returns the moment after the last edit at a position that has been run.
func (t *Timeline) momentAt(p inspect.Position) moment {
	return moment{p, sort.Search(t.head.edits, func(i int) bool { return t.journal.Edits[i].At.Compare(p) > 0 })}
}

// arrivalAt returns the moment before the first edit at a position that has been run.
func (t *Timeline) arrivalAt(p inspect.Position) moment {
	return moment{p, sort.Search(t.head.edits, func(i int) bool { return t.journal.Edits[i].At.Compare(p) >= 0 })}
}

func (t *Timeline) journalBytes() int {
	frames := cap(t.journal.Frames)
	for _, cut := range t.cuts {
		frames += len(cut.dropped.Frames)
	}
	return frames*int(unsafe.Sizeof(inspect.Frame{})) + t.inputs*int(unsafe.Sizeof(ecs.InputEvent{})) +
		len(t.journal.Edits)*int(unsafe.Sizeof(Edit{})) + 2*cap(t.steps)
}
