package check

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A checkpoint is a run as it was at the end of a frame, before an experiment changed anything.
type checkpoint struct {
	world   *inspect.World
	at      replay.Moment
	journal replay.Journal
	random  randomness
	order   []string
}

func (r *run) checkpoint() *checkpoint {
	return &checkpoint{r.App().Keyframe(nil), r.Moment(), *r.Journal, r.random.clone(), r.order}
}

// restore reports whether it has put the run back to one of its checkpoints. If not, the
// sim keeps state that cannot be put back, and the run is of no more use.
func (r *run) restore(saved *checkpoint) bool {
	if saved == nil || !r.App().CanRestore(saved.world) || r.Restore(r.App(), saved.world, saved.at.Edits) != nil {
		return false
	}
	*r.Journal, r.births, r.random = saved.journal, r.births.UpTo(saved.at), saved.random.clone()
	r.order, r.rearrange = saved.order, nil
	return true
}

// A rewinder gives an experiment a run that is unchanged up to some frame.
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
