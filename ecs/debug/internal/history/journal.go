package history

import (
	"math"
	"slices"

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

// upTo returns the journal's first frames and edits.
func (j Journal) upTo(frames, edits int) Journal { return Journal{j.Frames[:frames], j.Edits[:edits]} }

// from returns what upTo leaves out.
func (j Journal) from(frames, edits int) Journal { return Journal{j.Frames[frames:], j.Edits[edits:]} }

// followedBy returns a new journal that holds both.
func (j Journal) followedBy(more Journal) Journal {
	return Journal{slices.Concat(j.Frames, more.Frames), slices.Concat(j.Edits, more.Edits)}
}

func (j Journal) isEmpty() bool { return len(j.Frames)+len(j.Edits) == 0 }
