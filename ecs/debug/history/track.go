package history

import (
	"slices"
	"sort"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Track is what is known of a run without running it again: its journal, the
// turns of each frame, and how far it has come.
type Track struct {
	journal replay.Journal
	// supply gives each frame beyond the journal. It may be nil.
	supply func(frame int) inspect.Frame
	// inputs counts the input events that have come in.
	inputs int
	// layouts has one entry for each frame that has begun, from frame 0.
	layouts []frameLayout
	// head is the latest moment that has been run.
	head moment
}

type moment = replay.Moment

// Head returns the latest position that has been run.
func (t *Track) Head() trace.Position { return t.head.Position }

// Length returns the number of frames whose duration and input are known.
func (t *Track) Length() int { return len(t.journal.Frames) }

// Frame returns what came into a frame, if that is known.
func (t *Track) Frame(frame int) (inspect.Frame, bool) {
	if frame < 1 || frame > t.Length() {
		return inspect.Frame{}, false
	}
	return t.journal.Frames[frame-1], true
}

// LiveJournal returns the journal itself. Do not change it.
func (t *Track) LiveJournal() replay.Journal { return t.journal }

// Edits returns the journal's edits. Do not change them.
func (t *Track) Edits() []replay.Edit { return t.journal.Edits }

// EditsMade returns how many of the journal's edits lie at or before the head.
func (t *Track) EditsMade() int { return t.head.Edits }

// portableAfter returns a copy of the journal after a cut. Edits at the end of a frame
// say so with EndOfFrame, so that they stay there if the sim gains or loses a system.
func (t *Track) portableAfter(c replay.Cut) replay.Journal {
	j := t.journal.After(c).Clone()
	for i, edit := range j.Edits[:t.head.Edits-c.Edits] {
		j.Edits[i].At = t.Portable(edit.At)
	}
	return j
}

// supplyFrameAfter writes down what comes into the frame after a world's, unless that is known.
func (t *Track) supplyFrameAfter(w *inspect.World) {
	frame := w.Position().Frame + 1
	if frame <= t.Length() {
		return
	}
	next := inspect.Frame{Duration: w.Clock().FixedStep}
	if t.supply != nil {
		next = t.supply(frame)
		next.Input = slices.Clone(next.Input)
	}
	t.journal.Frames = append(t.journal.Frames, next)
	t.inputs += len(next.Input)
}

// setHead makes a moment the latest, and learns the turns of its frame from its world.
func (t *Track) setHead(m moment, w *inspect.World) {
	t.head = m
	if m.Frame != len(t.layouts)-1 || w.Turns() != t.turns(m.Frame) {
		t.layouts = append(t.layouts[:m.Frame], layoutOf(w))
	}
}

// replaceFuture drops all that comes after a moment, and puts a future there that has yet to be run.
func (t *Track) replaceFuture(m moment, w *inspect.World, future replay.Journal) {
	t.journal = t.journal.Before(replay.Cut{At: m.Position, Edits: m.Edits})
	t.journal.Extend(future)
	t.setHead(m, w)
}

// momentAt returns the moment after the last edit at a position that has been run.
func (t *Track) momentAt(p trace.Position) moment {
	return moment{Position: p, Edits: sort.Search(t.head.Edits, func(i int) bool { return t.journal.Edits[i].At.Compare(p) > 0 })}
}

// arrivalAt returns the moment before the first edit at a position that has been run.
func (t *Track) arrivalAt(p trace.Position) moment {
	return moment{Position: p, Edits: sort.Search(t.head.Edits, func(i int) bool { return t.journal.Edits[i].At.Compare(p) >= 0 })}
}

// previous returns the moment before m.
func (t *Track) previous(m moment) moment {
	if m.Edits > 0 && t.journal.Edits[m.Edits-1].At == m.Position {
		return moment{Position: m.Position, Edits: m.Edits - 1}
	}
	return t.momentAt(t.Before(m.Position))
}

const frameBytes = int(unsafe.Sizeof(inspect.Frame{}))

// bytes returns the memory that the track takes.
func (t *Track) bytes() int {
	return cap(t.journal.Frames)*frameBytes + t.inputs*int(unsafe.Sizeof(ecs.InputEvent{})) +
		len(t.journal.Edits)*int(unsafe.Sizeof(replay.Edit{})) + cap(t.layouts)*int(unsafe.Sizeof(frameLayout{}))
}
