package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Verify runs the recording, and names the first frame whose hash is not the recorded
// one. progress may be nil.
func (r *Recording) Verify(ctx context.Context, build replay.Build, progress func(frame int)) error {
	if err := r.CheckHashVersion(); err != nil {
		return err
	}
	if r.Hashes() == 0 {
		return fmt.Errorf("%s holds no hashes, so nothing could be verified. Record it again: open it with replay, go to its end, and use `record`", r.Path)
	}
	h, err := runOnly(ctx, build, r.Journal)
	if err != nil {
		return err
	}
	var found *mismatch
	r.watch(h, func(m mismatch) { found = &m })
	for frame := 0; frame < len(r.hashes) && found == nil; frame++ {
		if err := h.Seek(ctx, endOf(frame)); err != nil {
			return err
		}
		if progress != nil {
			progress(frame)
		}
	}
	if found == nil {
		return nil
	}
	found.findCulprit(ctx, h.Journal(), build, r.Original)
	return r.describe(*found)
}

func endOf(frame int) trace.Position {
	return trace.Position{Frame: frame, Turn: replay.EndOfFrame}
}

// runOnly returns a timeline that only goes forwards through a journal.
func runOnly(ctx context.Context, build replay.Build, journal replay.Journal) (*history.History, error) {
	return history.Open(ctx, history.Options{Build: build, Journal: journal, Budget: -1, PassOverruns: true})
}

// Watch reports the first frame in which a timeline differs from the recording,
// for as long as it follows the recording's journal.
func (r *Recording) Watch(h *history.History, report func(error)) {
	r.watch(h, func(m mismatch) { report(r.describe(m)) })
}

// A mismatch is the first frame whose hash is not the recorded one.
type mismatch struct {
	// agreed is the latest frame before it that had the recorded hash, or -1.
	frame, agreed   int
	found, recorded hash
	// culprit is nil unless the system is known. unrepeatable is set if even two replays differ there.
	culprit      *replay.Difference
	unrepeatable bool
}

func (r *Recording) watch(h *history.History, report func(mismatch)) {
	w := &watcher{Recording: r, history: h, code: h.LatestCode(), report: report, agreed: -1}
	h.Signals.Made.Listen(w.look)
	h.Signals.FutureChanged.Listen(func(trace.Position) { w.done = true })
	// Without a Startup system, frame 0 has ended before anything is run.
	if first := h.FirstWorld(); first.FrameEnded() {
		w.compareFrame(first)
	}
}

type watcher struct {
	*Recording
	history *history.History
	// code is the latest that the recording has, if it changes its code.
	code   *replay.Code
	report func(mismatch)
	agreed int
	done   bool
	// culprit is the first turn whose fingerprint was not the recorded one.
	culprit *replay.Difference
}

func (w *watcher) look(step replay.Step) {
	w.done = w.done || w.history.LatestCode() != w.code
	if w.done || w.history.OwnCuts() > 0 {
		return
	}
	if step.Edit != nil {
		if made := w.history.EditsMade(); made <= len(w.Edits) && w.Edits[made-1].Hash != 0 {
			w.compare(step.World, hash(w.Edits[made-1].Hash))
		}
		return
	}
	at := step.World.Position()
	recorded, end := w.fingerprints[at.Frame], at.Turn*fingerprintDigits
	if w.culprit == nil && end > 0 && end <= len(recorded) && recorded[end-fingerprintDigits:end] != hashOf(step.World).fingerprint() {
		turn, _ := step.World.LastTurn()
		w.culprit = &replay.Difference{At: at, System: turn.System}
	}
	if step.World.FrameEnded() {
		w.compareFrame(step.World)
	}
}

func (w *watcher) compareFrame(world *inspect.World) {
	if frame := world.Position().Frame; frame < len(w.hashes) && w.hashes[frame] != 0 {
		w.compare(world, w.hashes[frame])
		w.agreed, w.culprit = frame, nil
	}
}

func (w *watcher) compare(world *inspect.World, recorded hash) {
	if found := hashOf(world); found != recorded {
		w.done = true
		w.report(mismatch{frame: world.Position().Frame, agreed: w.agreed, found: found, recorded: recorded, culprit: w.culprit})
	}
}

// findCulprit runs the sim beside itself, and then beside its original, to learn the
// first system and value that differ. Failing that, the mismatch keeps what it knows.
func (m *mismatch) findCulprit(ctx context.Context, journal replay.Journal, build, original replay.Build) {
	// A sim that cannot be run again only leaves the culprit unknown.
	found, _ := replay.CompareFreshRuns(ctx, build, build, journal, m.agreed+1, m.frame)
	m.unrepeatable = found != nil
	if found == nil && original != nil {
		found, _ = replay.CompareFreshRuns(ctx, original, build, journal, m.agreed+1, m.frame)
	}
	m.culprit = cmp.Or(found, m.culprit)
}

func (r *Recording) describe(m mismatch) error {
	where := fmt.Sprint("at frame ", m.frame)
	if first := m.agreed + 1; first < m.frame {
		where += fmt.Sprintf(", or up to %d frames earlier, which have no hash", m.frame-first)
	}
	sentences := []string{fmt.Sprintf("the replay of %s first differs %s: the hash is %s, and was %s", r.Path, where, m.found, m.recorded)}
	if m.culprit != nil {
		if _, hasValue := m.culprit.Change(); hasValue || m.culprit.System != "" {
			sentences = append(sentences, "The first difference is that "+m.culprit.String())
		}
	}
	return errors.New(strings.Join(append(sentences, r.causes(m)...), ". "))
}

// causes returns a sentence for each thing that can have made the replay differ.
func (r *Recording) causes(m mismatch) []string {
	if m.unrepeatable {
		return []string{"Two replays differ there too, so the sim does not repeat itself. " + replay.UnrepeatableAdvice}
	}
	if sentences := r.machine.differences(thisMachine); len(sentences) > 0 {
		return sentences
	}
	return []string{"The sim has changed, or does not repeat itself: `ecs-sandbox check` can tell"}
}
