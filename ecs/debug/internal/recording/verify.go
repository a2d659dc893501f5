package recording

import (
	"context"
	"fmt"
	"runtime"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Verify runs the recording, and names the first frame whose hash is not the recorded one.
func (r *Recording) Verify(ctx context.Context, build func() (*ecs.App, error), progress func(done, total int)) error {
	h, err := history.Open(ctx, history.Options{Build: build, Journal: r.Journal, Budget: -1})
	if err != nil {
		return err
	}
	var differs error
	r.Watch(h, func(err error) { differs = err })
	for frame := 0; frame < len(r.hashes) && differs == nil; frame++ {
		if err := h.Seek(ctx, inspect.Position{Frame: frame, Turn: history.EndOfFrame}); err != nil {
			return err
		}
		if progress != nil {
			progress(frame, len(r.hashes)-1)
		}
	}
	return differs
}

// Watch reports the first frame in which a timeline differs from the recording,
// for as long as it follows the recording's journal.
func (r *Recording) Watch(h *history.Timeline, report func(error)) {
	h.Listen(&watcher{Recording: r, report: report, agreed: -1})
}

type watcher struct {
	*Recording
	report func(error)
	// agreed is the latest frame that had the recorded hash.
	agreed int
	done   bool
}

func (w *watcher) Cut() { w.done = true }

func (w *watcher) Made(step history.Step) {
	frame := step.World.Position().Frame
	if w.done || !endsFrame(step) || frame >= len(w.hashes) || w.hashes[frame] == 0 {
		return
	}
	if found := hashOf(step.World); found != w.hashes[frame] {
		w.done = true
		w.report(w.difference(frame, found))
	}
	w.agreed = frame
}

func (w *watcher) difference(frame int, found hash) error {
	where := fmt.Sprint("at frame ", frame)
	if first := w.agreed + 1; first < frame && w.hashes[frame-1] == 0 {
		where += fmt.Sprintf(", or up to %d frames earlier, which have no hash", frame-first)
	}
	cause := "The sim has changed, or does not repeat itself: `ecs-sandbox check` can tell"
	if w.Processor != "" && w.Processor != runtime.GOARCH {
		cause = fmt.Sprintf("It was recorded on another processor family (%.20q, and this is %q), where floating point can differ", w.Processor, runtime.GOARCH)
	}
	return fmt.Errorf("the replay of %s first differs %s: the hash is %s, and was %s. %s", w.Path, where, found, w.hashes[frame], cause)
}
