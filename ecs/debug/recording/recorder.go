package recording

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Recorder keeps up to two files up to date with a timeline: the recording that
// the user asked for, and the one by which the run can be resumed.
type Recorder struct {
	history *history.History
	origin  Origin

	recorded, kept *writer
	// failure is what ended the user's recording early, and told whether that has been passed on.
	failure error
	told    bool
}

// NewRecorder follows a timeline, and writes nothing until it is asked to.
func NewRecorder(h *history.History, origin Origin) *Recorder {
	r := &Recorder{history: h, origin: origin}
	h.Signals.Made.Listen(func(step replay.Step) { r.write(func(w *writer) { w.made(step) }) })
	h.Signals.Forked.Listen(func(cut replay.Cut) { r.write(func(w *writer) { w.forked(cut) }) })
	h.Signals.Undone.Listen(func(cut replay.Cut) { r.write(func(w *writer) { w.undone(cut) }) })
	h.Signals.Moved.Listen(func(trace.Position) { r.write((*writer).moved) })
	return r
}

func isOpen(w *writer) bool { return w != nil && w.file != nil }

// Path returns the file of the user's recording while that is being written, or "".
func (r *Recorder) Path() string {
	if !isOpen(r.recorded) {
		return ""
	}
	return r.recorded.path
}

// Start writes all of history to a file, and goes on writing there. An earlier
// file is closed only once the new one is written.
func (r *Recorder) Start(ctx context.Context, path string) error {
	if path == r.Path() && path != "" {
		return nil
	}
	if err := r.checkRepeatable(); err != nil {
		return err
	}
	w := &writer{draft: newDraft(r.origin, path), history: r.history, path: path, limit: maxBytes, hashed: -1}
	hashes, edited, err := pastHashes(ctx, r.history, &w.sampler, nil)
	if err != nil {
		return err
	}
	// A run that has not begun waits for the hash of frame 0.
	if len(hashes) > 0 || r.history.InPast() || r.history.EditsMade() > 0 {
		w.catchUp(hashes)
		w.addEditHashes(0, edited...)
	}
	for frame, sum := range hashes {
		if sum != 0 {
			w.hashed = max(w.hashed, frame)
		}
	}
	if err := w.create(); err != nil {
		return err
	}
	r.end(r.recorded)
	r.recorded, r.failure, r.told = w, nil, false
	r.listenForFailures()
	return nil
}

// keptGap is the number of frames between the hashes of a run that is kept. They
// only have to tell that it goes differently when it is resumed.
const keptGap = 120

// Keep writes all that is needed to resume the run to a file of at most limit bytes,
// and goes on writing there. A later failure becomes a warning of the timeline.
func (r *Recorder) Keep(path string, limit int) error {
	w := &writer{draft: newDraft(r.origin, path), history: r.history, path: path, limit: min(limit, maxBytes), hashed: -1}
	w.sampler.MinGap, w.bookmark = keptGap, &Bookmark{Position: trace.Position{Frame: -1}}
	w.codes = map[string]bool{}
	w.addPast(r.history.Past())
	w.addPosition()
	if err := w.create(); err != nil {
		return err
	}
	r.end(r.kept)
	r.kept = w
	r.listenForFailures()
	return nil
}

func (r *Recorder) listenForFailures() {
	if w := r.recorded; w != nil {
		w.onFailure = func(err error) { r.failure = fmt.Errorf("the recording %s ends early: %w", w.path, err) }
	}
	if w := r.kept; w != nil {
		w.onFailure = func(err error) {
			r.history.Warn(fmt.Sprintf("this run is kept for `resume` only up to frame %d: %v", r.history.Head().Frame, err))
		}
	}
}

// write lets each open file draft some lines, and appends them.
func (r *Recorder) write(draft func(*writer)) {
	for _, w := range [...]*writer{r.recorded, r.kept} {
		if isOpen(w) {
			draft(w)
			w.flush()
		}
	}
}

// HandOver lets the recorder of a reloaded timeline go on with the files.
func (r *Recorder) HandOver(to *Recorder) {
	to.recorded, to.kept, to.failure, to.told = r.recorded, r.kept, r.failure, r.told
	r.recorded, r.kept, r.failure = nil, nil, nil
	to.listenForFailures()
	to.write(func(w *writer) { w.reloaded(to.history, to.origin) })
}

// TakeBack undoes HandOver. The files speak of the other code by now, so they are written again.
func (r *Recorder) TakeBack(ctx context.Context, from *Recorder) error {
	recorded, kept := from.Path(), from.kept
	keeping := from.Keeping()
	r.failure, r.told = from.Close(), from.told
	var err error
	if keeping {
		err = r.Keep(kept.path, kept.limit)
	}
	if recorded != "" {
		err = cmp.Or(err, r.Start(ctx, recorded))
	}
	return err
}

// News returns what has ended the user's recording early, but only once.
func (r *Recorder) News() error {
	if r.failure == nil || r.told {
		return nil
	}
	r.told = true
	return r.failure
}

// Close ends both files, and returns what ended the user's early.
func (r *Recorder) Close() error {
	r.end(r.recorded)
	r.end(r.kept)
	return r.failure
}

func (r *Recorder) end(w *writer) {
	if isOpen(w) {
		w.finish()
		w.flush()
		w.close(nil)
	}
}

// Keeping reports whether the file of [Recorder.Keep] is still being written.
func (r *Recorder) Keeping() bool { return isOpen(r.kept) }
