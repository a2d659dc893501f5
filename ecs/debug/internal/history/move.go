package history

import (
	"context"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Back goes n units backwards, or as far as there are any. After an error the
// timeline has not moved.
func (t *Timeline) Back(ctx context.Context, unit Unit, n int) error {
	target := t.now.Position
	for p := target; n > 0 && p != (inspect.Position{}); {
		// The first fixed step began after Startup, so going back by one leads there.
		if p = t.Before(p); t.ends(unit, p) || p == t.EndOf(0) {
			target = p
			n--
		}
	}
	return t.seek(ctx, t.momentAt(target))
}

// Seek goes to a position, past or future. A turn beyond its frame's last, such as
// EndOfFrame, means the frame's end.
func (t *Timeline) Seek(ctx context.Context, p inspect.Position) error {
	if p.Frame < 0 || p.Turn < 0 {
		return errors.New("history begins at frame 0")
	}
	if p.Frame > 0 {
		p.Turn = max(1, p.Turn)
	}
	// clamped is exact once the frame has begun.
	clamped := func() inspect.Position { return inspect.Position{Frame: p.Frame, Turn: min(p.Turn, t.turns(p.Frame))} }
	if clamped().Compare(t.head.Position) <= 0 {
		return t.seek(ctx, t.momentAt(clamped()))
	}
	return t.explore(ctx, journey{
		frames:  p.Frame - t.head.Frame,
		arrived: func(at inspect.Position) bool { return at == clamped() },
		mayEnd:  func(next inspect.Position) bool { return next == clamped() },
	})
}

// A Pace says how carefully to go forwards.
type Pace uint8

const (
	// Stepping keeps what Activity will need at the end.
	Stepping Pace = iota
	// Playing does not, which makes it cheaper.
	Playing
)

// mostIdleFrames bounds the search for a fixed step among frames that are too short for any.
const mostIdleFrames = 100_000

// Forward goes n units forwards: over known history first, and then into new
// frames. If visit is not nil it is shown each step, beginning with a First one,
// and the move ends early where it returns false.
func (t *Timeline) Forward(ctx context.Context, unit Unit, n int, pace Pace, visit func(Step) bool) error {
	target := t.now.Position
	for n > 0 && target != t.head.Position {
		if target = t.after(target); t.ends(unit, target) {
			n--
		}
	}
	stopped, err := t.retrace(ctx, t.momentAt(target), visit)
	if stopped || err != nil || n == 0 {
		return err
	}
	trip, lastEnd := journey{visit: visit}, target.Frame
	if unit != BySystem {
		trip.frames = n
	}
	trip.arrived = func(at inspect.Position) bool {
		if t.ends(unit, at) {
			n, lastEnd = n-1, at.Frame
		}
		return n == 0 || at.Frame-lastEnd > mostIdleFrames
	}
	if pace == Stepping {
		trip.mayEnd = func(next inspect.Position) bool { return n == 1 && t.ends(unit, next) }
	}
	if err = t.explore(ctx, trip); err == nil && t.now.Frame-lastEnd > mostIdleFrames {
		return fmt.Errorf("%d frames went by without a fixed step. Use longer frames", mostIdleFrames)
	}
	return err
}

// retrace goes forwards over known history, and reports whether visit stopped it.
func (t *Timeline) retrace(ctx context.Context, target moment, visit func(Step) bool) (stopped bool, err error) {
	if visit != nil && target == t.now {
		return !visit(Step{World: t.view, First: true}), nil
	}
	if visit != nil {
		if t.opaque && target.Frame-t.now.Frame < t.windowFrames() {
			// This fills the window, so that the scan need not use the runner up.
			if _, err := t.look(ctx, target, true); err != nil {
				return false, err
			}
		}
		err = t.scan(ctx, t.now, target, func(step Step) bool {
			if stopped = !visit(step); stopped {
				target = t.momentAt(step.World.Position())
			}
			return !stopped
		})
	}
	if err != nil {
		return false, err
	}
	return stopped, t.seek(ctx, target)
}

// A journey is a move into positions that have never been run.
type journey struct {
	// frames is about how many it will take.
	frames int
	// arrived is asked once at each new position.
	arrived func(inspect.Position) bool
	// mayEnd, if set, guesses whether the journey ends at the next position.
	mayEnd func(next inspect.Position) bool
	visit  func(Step) bool
}

// mostKeptEntities is the size of world up to which a snapshot after every system
// leaves time to play.
const mostKeptEntities = 2000

// explore makes new history. If it is cancelled, the timeline stays where it got to.
func (t *Timeline) explore(ctx context.Context, trip journey) error {
	if err := t.seek(ctx, t.head); err != nil {
		return err
	}
	if err := t.resume(ctx); err != nil {
		return err
	}
	t.view = t.runner.app.World()
	defer t.announce(trip.frames)()
	// An opaque sim keeps every step of the journey's last frames.
	keepFrom := t.head.Frame + trip.frames
	for going := true; going; {
		if err := ctx.Err(); err != nil {
			return err
		}
		keep := false
		if t.archive.budget > 0 {
			keep = t.opaque && t.view.Count() <= mostKeptEntities && t.head.Frame+t.windowFrames() >= keepFrom
			if trip.mayEnd != nil && trip.mayEnd(t.after(t.head.Position)) {
				keep = true
				t.keepHead()
			}
		}
		step := t.advance(t.runner)
		t.made(step, keep)
		going = trip.visit == nil || trip.visit(step)
		going = t.applyJournalledEdits(trip.visit) && going
		going = !trip.arrived(t.head.Position) && going
	}
	return nil
}

// keepHead puts the head in the window, if the runner still has the notes that led there.
func (t *Timeline) keepHead() {
	if r := t.runner; r.isAt(t.head) && r.notes != nil {
		t.archive.remember(t.head, Step{World: r.app.World(), Notes: r.notes}, t.head, false)
	}
}

// applyJournalledEdits makes the edits that a loaded journal has for the head, and
// reports whether visit wants to go on.
func (t *Timeline) applyJournalledEdits(visit func(Step) bool) bool {
	going := true
	for t.editDue(t.runner) {
		t.journal.Edits[t.runner.edits].At = t.head.Position
		step := t.advance(t.runner)
		t.made(step, t.opaque && t.archive.budget > 0)
		going = (visit == nil || visit(step)) && going
	}
	return going
}

const (
	// keyframeInterval is in frames, for a small world.
	keyframeInterval = 30
	// Each further heavyKeyframe bytes add another interval, to keep history cheap.
	heavyKeyframe = 4 << 20
)

// made takes a step that has just happened for the first time into history.
func (t *Timeline) made(step Step, keep bool) {
	t.head = t.runner.moment()
	t.now = t.head
	if t.head.Frame == len(t.steps) {
		t.steps = append(t.steps, uint16(step.World.Clock().Steps))
	}
	for _, note := range step.Notes {
		t.tell(note)
	}
	if keep {
		t.archive.remember(t.head, step, t.head, false)
	}
	if t.archive.budget > 0 && step.Edit == nil && t.head.Frame >= t.nextKeyframe && step.World.FrameEnded() {
		t.keyframe()
		t.nextKeyframe = t.head.Frame + keyframeInterval*min(20, 1+t.archive.weight/heavyKeyframe)
	}
	for _, listener := range t.listeners {
		listener.Made(step)
	}
}

func (t *Timeline) tell(note inspect.Note) {
	repeat := t.log.add(note)
	if t.options.OnNote != nil {
		t.options.OnNote(note, repeat)
	}
}
