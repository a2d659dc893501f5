package recording

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A Recorder keeps a file up to date with a timeline.
type Recorder struct {
	history *history.Timeline
	origin  Origin

	path   string
	file   *userfile.File // nil unless recording
	hashes []hash
	// frames, edits and size say how much the file holds.
	frames, edits, size int
	// failure is what ended the recording early, and told whether that has been passed on.
	failure error
	told    bool
}

// NewRecorder listens to a timeline, and does nothing until it is started.
func NewRecorder(h *history.Timeline, origin Origin) *Recorder {
	r := &Recorder{history: h, origin: origin}
	h.Listen(r)
	return r
}

// Path returns the file that is being written, or "".
func (r *Recorder) Path() string {
	if r.file == nil {
		return ""
	}
	return r.path
}

// Start writes all of history to a file, and goes on writing there. An earlier
// file is closed only once the new one is written.
func (r *Recorder) Start(ctx context.Context, path string) error {
	hashes, err := r.pastHashes(ctx)
	if err != nil {
		return err
	}
	next := Recorder{history: r.history, origin: r.origin, path: path, hashes: hashes}
	if path == r.Path() {
		r.release() // a file has one writer at a time
	}
	if err := next.rewrite(); err != nil {
		return err
	}
	_ = r.Close() // the new file holds all that the old one may lack
	*r = next
	return nil
}

func (r *Recorder) pastHashes(ctx context.Context) ([]hash, error) {
	h := r.history
	hashes := make([]hash, r.wholeFrames())
	switch {
	case r.file != nil || len(hashes) == 0:
		copy(hashes, r.hashes)
	case h.Position() == h.Head() && h.Head().Frame == 0 && h.EditsMade() == 0:
		hashes[0] = hashOf(h.World())
	default:
		return hashes, h.Scan(ctx, inspect.Position{}, h.Head(), func(step history.Step) bool {
			if endsFrame(step) {
				hashes[step.World.Position().Frame] = sample(step.World)
			}
			return true
		})
	}
	return hashes, nil
}

// sample hashes every frame of an ordinary world, and fewer of a huge one.
func sample(w *inspect.World) hash {
	const entitiesPerFrame, longestGap = 20_000, 30
	frame, gap := w.Position().Frame, min(longestGap, 1+w.Count()/entitiesPerFrame)
	// The gaps grow from nothing, so that a short run has hashes too.
	if frame%gap != 0 && frame&(frame-1) != 0 {
		return 0
	}
	return hashOf(w)
}

// wholeFrames counts those that have been run to their end, frame 0 among them.
func (r *Recorder) wholeFrames() int {
	head := r.history.Head()
	if head == r.history.EndOf(head.Frame) {
		return head.Frame + 1
	}
	return head.Frame
}

// Made implements history.Listener.
func (r *Recorder) Made(step history.Step) {
	if r.file == nil || !step.World.FrameEnded() {
		return
	}
	if endsFrame(step) {
		r.hashes = append(r.hashes, sample(step.World))
	}
	r.fail(r.append(r.lines(nil, r.wholeFrames(), r.history.EditsMade())))
}

// Cut implements history.Listener.
func (r *Recorder) Cut() {
	if r.file != nil {
		r.hashes = r.hashes[:r.wholeFrames()]
		r.fail(r.rewrite())
	}
}

// rewrite replaces the file in one go, so that a crash leaves the old one or the new.
func (r *Recorder) rewrite() (err error) {
	r.frames, r.edits = 0, 0
	text := r.lines(header(r.origin, r.path), r.wholeFrames(), r.history.EditsMade())
	if r.size = len(text); r.size > maxBytes {
		return errTooLong
	}
	if r.file != nil {
		return r.file.Replace(text)
	}
	r.file, err = userfile.Start(r.path, userfile.Recording, text)
	return err
}

var errTooLong = fmt.Errorf("a recording may take at most %d MiB", maxBytes>>20)

func (r *Recorder) append(text []byte) error {
	if r.size += len(text); r.size > maxBytes {
		return errTooLong
	}
	return r.file.Append(text)
}

func (r *Recorder) release() {
	if r.file != nil {
		file := r.file
		r.file = nil
		r.fail(file.Close())
	}
}

func (r *Recorder) fail(err error) {
	if err != nil && r.failure == nil {
		r.failure = fmt.Errorf("the recording %s ends early: %w", r.path, err)
		r.release()
	}
}

// News returns what has ended the recording early, but only once.
func (r *Recorder) News() error {
	if r.failure == nil || r.told {
		return nil
	}
	r.told = true
	return r.failure
}

// Close adds what is known but has not been run to its end, without hashes.
func (r *Recorder) Close() error {
	if r.file != nil {
		r.fail(r.append(r.lines(nil, r.history.Length()+1, len(r.history.Edits()))))
		r.release()
	}
	return r.failure
}

// HandOver lets the recorder of another timeline go on with the file.
func (r *Recorder) HandOver(ctx context.Context, to *Recorder) error {
	path := r.Path()
	if path == "" {
		return nil
	}
	_ = r.Close() // the file is about to be written anew
	return to.Start(ctx, path)
}
