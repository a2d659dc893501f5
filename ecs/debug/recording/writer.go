package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A writer keeps one file up to date with a timeline. It only ever appends.
type writer struct {
	draft
	history *history.History
	path    string
	// file is nil once the writer has been closed or has failed.
	file    *userfile.File
	limit   int
	sampler replay.Sampler
	// hashed is the latest frame whose hash has been written.
	hashed int

	// bookmark is nil unless the file follows the position. Then it is what the file says.
	bookmark *Bookmark
	// onFailure is told of what has ended the file early.
	onFailure func(error)
}

// create writes what the draft holds as the whole file.
func (w *writer) create() (err error) {
	if err := w.check(w.limit); err != nil {
		return err
	}
	w.file, err = userfile.Start(w.path, userfile.Recording, w.text)
	w.written, w.text = len(w.text), nil
	return err
}

// flush appends what the draft holds.
func (w *writer) flush() {
	err := w.check(w.limit)
	if err == nil && len(w.text) > 0 {
		err = w.file.Append(w.text)
	}
	if err != nil {
		w.close(err)
	}
	w.written, w.text = w.written+len(w.text), w.text[:0]
}

// close ends the file: early, if there is a cause.
func (w *writer) close(cause error) {
	if w.file == nil {
		return
	}
	err := cmp.Or(cause, w.file.Close())
	w.file = nil
	if err != nil {
		w.onFailure(err)
	}
}

// catchUp drafts all that the timeline knows and the file lacks.
func (w *writer) catchUp(hashes map[int]hash) {
	frames := w.frames
	w.foreign = w.cannotRepeat()
	w.addJournal(w.history.LiveJournal(), hashes, w.history.Portable)
	if w.frames > frames {
		w.implyPosition(trace.Position{Frame: w.frames - 1, Turn: replay.EndOfFrame})
	}
}

// implyPosition notes where a reader takes the run to be after the latest line.
func (w *writer) implyPosition(at trace.Position) {
	if w.bookmark != nil {
		*w.bookmark = Bookmark{Position: at}
	}
}

// addPosition drafts the timeline's position, if the file follows it and says otherwise.
func (w *writer) addPosition() {
	at, within := w.history.Portable(w.history.Position()), w.history.Within()
	if w.bookmark != nil && (w.bookmark.Position != at || w.bookmark.Within != within) {
		*w.bookmark = Bookmark{Position: at, Within: within}
		w.addAt(at, within)
	}
}

func (w *writer) addHash(frame int, sum hash) {
	if w.cannotRepeat() {
		sum = 0
	}
	if frame < w.frames && sum != 0 {
		w.addLine("hash %d %s", frame, sum)
	}
	w.catchUp(map[int]hash{frame: sum})
	if sum != 0 {
		w.hashed = frame
	}
}

func (w *writer) made(step replay.Step) {
	switch {
	case endsFrame(step):
		w.addHash(step.World.Position().Frame, sampledHash(&w.sampler, step.World))
	case step.Edit != nil:
		w.catchUp(nil)
		w.addEditHashes(w.history.EditsMade()-1, hashOf(step.World))
		w.addPosition()
	}
}

func (w *writer) forked(cut replay.Cut) {
	w.catchUp(nil) // the frame of the cut may only have begun
	w.addFork(cut)
	w.hashed = -1
	w.implyPosition(cut.At)
}

func (w *writer) undone(cut replay.Cut) {
	if last := len(w.undoable) - 1; last >= 0 {
		w.addLine("undo")
		w.extent, w.undoable = w.undoable[last], w.undoable[:last]
	} else {
		// The cut was made before the file began, so its future has to be written out.
		w.addFork(cut)
		w.undoable = nil
	}
	w.hashed = -1
	w.implyPosition(cut.At)
	w.catchUp(nil)
	w.addPosition()
}

func (w *writer) moved() {
	if w.bookmark != nil {
		w.catchUp(nil)
		w.addPosition()
	}
}

// reloaded goes on with the timeline of new code.
func (w *writer) reloaded(next *history.History, origin Origin) {
	w.catchUp(nil)
	w.addLine("reload")
	w.addOrigin(origin, w.path)
	// A line of the body ends the header, so that a reader can tell that it is whole.
	w.addLine("hash 0 -")
	w.history, w.hashed = next, -1
	if first := next.FirstWorld(); first.FrameEnded() {
		w.addHash(0, hashOf(first))
	}
}

// finish adds a frame that has only begun, and the hash of the last frame if it went without.
func (w *writer) finish() {
	h := w.history
	edits := h.Edits()[:h.EditsMade()]
	editedHere := len(edits) > 0 && edits[len(edits)-1].At == h.Head()
	if at := h.Position(); at == h.Head() && h.World().FrameEnded() && !editedHere && w.hashed != at.Frame {
		w.addHash(at.Frame, hashOf(h.World()))
	}
	w.catchUp(nil)
	w.addPosition()
}

// pastHashes runs all of history again for the hashes of its frames and its edits, and shows visit each turn.
func pastHashes(ctx context.Context, h *history.History, s *replay.Sampler, visit func(*inspect.World)) (frames map[int]hash, edits []hash, err error) {
	frames = map[int]hash{}
	err = h.ScanAll(ctx, func(step replay.Step) bool {
		w := step.World
		if step.First && w.FrameEnded() || endsFrame(step) {
			frames[w.Position().Frame] = sampledHash(s, w)
		}
		switch {
		case step.First:
			edits = nil
		case step.Edit != nil:
			edits = append(edits, hashOf(w))
		case visit != nil:
			visit(w)
		}
		return true
	})
	// What came after a system was stopped could never be verified anyway.
	if _, stopped := errors.AsType[*history.OverrunError](err); err != nil && !stopped {
		return nil, nil, fmt.Errorf("the frames so far cannot be recorded: %w", err)
	}
	return frames, edits, nil
}
