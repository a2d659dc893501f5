package replay

import (
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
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
	At trace.Position
	inspect.Edit
	// Entities and Systems say who its entities and unnamed systems are, and Text is how
	// the console would say it. All are empty if it concerns neither.
	Entities []Identity
	Systems  []core.SystemIdentity
	Text     string
	// Foreign is set while its ids and labels are those of a run of other code. When its turn
	// comes it is translated, or else it stays foreign and is left out.
	Foreign bool
	// Code is set if the edit changes the code of the run.
	Code *Code
	// Hash is that of the world just after it, if a recording has said so.
	Hash uint64
}

// A Cut is where a future was dropped, with what is needed to bring it back.
type Cut struct {
	At trace.Position
	// Edits counts those that came before it.
	Edits   int
	Dropped Journal
}

// MaxCuts is the number of cuts that can be undone.
const MaxCuts = 64

// A Past is all that one timeline can pass on to another.
type Past struct {
	Journal
	// Cuts are the edits and forks that can be undone, oldest first.
	Cuts []Cut
}

// Clone returns a copy.
func (p Past) Clone() Past {
	copied := Past{p.Journal.Clone(), slices.Clone(p.Cuts)}
	for i, cut := range p.Cuts {
		copied.Cuts[i].Dropped = cut.Dropped.Clone()
	}
	return copied
}

// MarkForeign does so for the journal and for every dropped future.
func (p Past) MarkForeign() {
	p.Journal.MarkForeign()
	for _, cut := range p.Cuts {
		cut.Dropped.MarkForeign()
	}
}

// EndOfFrame is a turn that stands for the end of a frame, however many turns it has.
const EndOfFrame = math.MaxInt32

// Clone returns a copy.
func (j Journal) Clone() Journal { return Journal{slices.Clone(j.Frames), slices.Clone(j.Edits)} }

// Before returns the part of the journal that comes before a cut.
func (j Journal) Before(c Cut) Journal { return Journal{j.Frames[:c.At.Frame], j.Edits[:c.Edits]} }

// After returns what Before leaves out.
func (j Journal) After(c Cut) Journal { return Journal{j.Frames[c.At.Frame:], j.Edits[c.Edits:]} }

// Extend adds to the journal's end, in place.
func (j *Journal) Extend(more Journal) {
	j.Frames, j.Edits = append(j.Frames, more.Frames...), append(j.Edits, more.Edits...)
}

// MarkForeign readies the journal for other code that runs it from the start.
func (j Journal) MarkForeign() {
	for i := range j.Edits {
		j.Edits[i].Foreign, j.Edits[i].Code, j.Edits[i].Hash = true, nil, 0
	}
}

// IsEmpty reports whether the journal has no frame and no edit.
func (j Journal) IsEmpty() bool { return len(j.Frames)+len(j.Edits) == 0 }

// HasForeignEdits reports whether any edit was made under other code.
func (j Journal) HasForeignEdits() bool {
	return slices.ContainsFunc(j.Edits, func(edit Edit) bool { return edit.Foreign })
}
