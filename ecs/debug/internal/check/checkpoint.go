package check

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A checkpoint is a run as it was at the end of a frame.
type checkpoint struct {
	world *inspect.World
	run   run
}

func (r *run) checkpoint() *checkpoint { return &checkpoint{r.app.Keyframe(nil), r.clone()} }

// restore reports whether it has put the run back to one of its checkpoints. If not, the
// sim keeps state that cannot be put back, and the run is of no more use.
func (r *run) restore(saved *checkpoint) bool {
	if saved == nil || !r.app.CanRestore(saved.world) || r.app.Restore(saved.world) != nil {
		return false
	}
	*r = saved.run.clone()
	return true
}

// clone copies what a run knows beside its world.
func (r *run) clone() run {
	clone := *r
	clone.lineage, clone.random, clone.notes = r.lineage.clone(), r.random.clone(), nil
	return clone
}

// cloneLists copies a map of lists that are only ever appended to.
func cloneLists[T any](lists map[string][]T) map[string][]T {
	clone := make(map[string][]T, len(lists))
	for key, list := range lists {
		clone[key] = slices.Clip(list)
	}
	return clone
}

// A rewinder gives an experiment a run that has gone the sim's own way up to some frame.
// It goes back to a checkpoint where it can, and otherwise builds the sim again.
type rewinder struct {
	start func() (*run, error)
	run   *run
	// saved is the checkpoint just before savedFrame.
	saved      *checkpoint
	savedFrame int
}

// before returns a run that is about to begin a frame. It is good until the next call.
func (w *rewinder) before(frame int) (_ *run, err error) {
	restored := w.run != nil && w.savedFrame <= frame && w.run.restore(w.saved)
	if restored && w.savedFrame == frame {
		return w.run, nil
	}
	if !restored {
		if w.run, err = w.start(); err != nil {
			return nil, err
		}
	}
	w.saved = nil
	if frame > 0 {
		err = w.run.finish(frame-1, nil)
		w.saved, w.savedFrame = w.run.checkpoint(), frame
	}
	return w.run, err
}
