package history

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Back goes n units backwards, or as far as there are any. After an error the
// timeline has not moved.
func (t *Timeline) Back(ctx context.Context, unit Unit, n int) error {
	defer t.moved()
	switch {
	case n <= 0:
		return nil
	case unit == ByRow:
		return t.backByRows(ctx, n)
	}
	target := t.now.Position
	for p := target; n > 0 && p != (inspect.Position{}); {
		p = t.Before(p)
		// The first fixed step began after Startup, so going back by one leads there.
		if t.endsUnit(unit, p) || p == t.EndOf(0) {
			target = p
			n--
		}
	}
	return t.show(ctx, t.momentAt(target))
}

// Seek goes to a position, past or future. A turn beyond its frame's last, such as
// EndOfFrame, means the frame's end.
func (t *Timeline) Seek(ctx context.Context, p inspect.Position) error {
	if p.Frame < 0 || p.Turn < 0 {
		return errors.New("history begins at frame 0")
	}
	defer t.moved()
	if t.clamp(p).Compare(t.head.Position) <= 0 {
		return t.show(ctx, t.momentAt(t.clamp(p)))
	}
	return t.extend(ctx, extension{
		frames:  p.Frame - t.head.Frame,
		arrived: func(at inspect.Position) bool { return at == t.clamp(p) },
		mayArrive: func() bool {
			next := t.after(t.head.Position)
			return next == t.clamp(p) || next.Frame == p.Frame && t.mayEndUnit(ByFrame)
		},
	})
}

func (t *Timeline) moved() {
	for _, scribe := range t.scribes {
		scribe.Moved()
	}
}

// A Pace says how carefully to go forwards.
type Pace uint8

const (
	// Stepping keeps what Activity will need at the end.
	Stepping Pace = iota
	// Playing does not, which makes it cheaper.
	Playing
)

// maxIdleFrames bounds the search for a fixed step among frames that are too short for any.
const maxIdleFrames = 100_000

// Forward goes n units forwards: over known history first, and then into new
// frames. If visit is not nil it is shown each step, beginning with a First one,
// and the move ends early where it returns false.
func (t *Timeline) Forward(ctx context.Context, unit Unit, n int, pace Pace, visit func(replay.Step) bool) error {
	defer t.moved()
	if unit == ByRow {
		return t.forwardByRows(ctx, n, visit)
	}
	if t.row > 0 {
		if n <= 0 {
			return nil
		}
		going, err := t.finishTurn(ctx, visit)
		if t.endsUnit(unit, t.now.Position) {
			n--
		}
		if !going || n == 0 {
			return err
		}
	}
	return t.forward(ctx, unit, n, pace, visit)
}

// forward is Forward from between two systems, by a unit of at least a system.
func (t *Timeline) forward(ctx context.Context, unit Unit, n int, pace Pace, visit func(replay.Step) bool) error {
	target := t.now.Position
	for n > 0 && target != t.head.Position {
		target = t.after(target)
		if t.endsUnit(unit, target) {
			n--
		}
	}
	stopped, err := t.retrace(ctx, t.momentAt(target), visit)
	if stopped || err != nil || n == 0 {
		return err
	}
	plan, lastEnd := extension{visit: visit}, target.Frame
	if unit != BySystem {
		plan.frames = n
	}
	plan.arrived = func(at inspect.Position) bool {
		if t.endsUnit(unit, at) {
			n, lastEnd = n-1, at.Frame
		}
		return n == 0 || at.Frame-lastEnd > maxIdleFrames
	}
	if pace == Stepping {
		plan.mayArrive = func() bool { return n == 1 && t.mayEndUnit(unit) }
	}
	err = t.extend(ctx, plan)
	if err == nil && t.now.Frame-lastEnd > maxIdleFrames {
		return fmt.Errorf("%d frames went by without a fixed step. Use longer frames", maxIdleFrames)
	}
	return err
}

// An extension is a move into positions that have never been run.
type extension struct {
	// frames is about how many it will take.
	frames int
	// arrived is asked once at each new position.
	arrived func(inspect.Position) bool
	// mayArrive, if set, guesses whether the next step is the last.
	mayArrive func() bool
	visit     func(replay.Step) bool
}

// extend makes new history. If it is cancelled, the timeline stays where it got to.
func (t *Timeline) extend(ctx context.Context, plan extension) error {
	if err := t.goToHead(ctx); err != nil {
		return err
	}
	t.past.progress.begin(plan.frames)
	defer t.past.progress.end()
	began, firstFrame := time.Now(), t.head.Frame
	defer func() { t.pace = paceMeter{t.pace.took + time.Since(began), t.pace.frames + t.head.Frame - firstFrame} }()
	lastFrame := firstFrame + plan.frames
	for going := true; going; {
		if err := ctx.Err(); err != nil {
			return err
		}
		keep := t.past.keepsEveryStep(lastFrame)
		if plan.mayArrive != nil && plan.mayArrive() {
			keep = true
			t.past.keepHead()
		}
		step := t.past.runner.advance()
		t.addStep(step, keep)
		overrun := overrunIn(step)
		if overrun != nil {
			t.past.addOverrun(overrun.Note)
		}
		going = plan.visit == nil || plan.visit(step)
		going = t.applyJournalledEdits(plan.visit) && going
		if overrun != nil && !t.options.PassOverruns {
			return overrun
		}
		going = !plan.arrived(t.head.Position) && going
	}
	return nil
}

// goToHead gets ready to make new history.
func (t *Timeline) goToHead(ctx context.Context) error {
	if err := t.resumeAt(ctx, t.head); err != nil {
		return err
	}
	t.past.showRunner()
	t.applyJournalledEdits(nil)
	return nil
}

// applyJournalledEdits makes the edits that a loaded journal has for the head, and
// reports whether visit wants to go on.
func (t *Timeline) applyJournalledEdits(visit func(replay.Step) bool) bool {
	going := true
	for r := t.past.runner; r.DueEdit() != nil; {
		edit := r.DueEdit()
		edit.At = t.head.Position
		if edit.Foreign {
			edit.Translate(t.birthsSoFar(), t.World())
		} else if edit.Text == "" {
			edit.IdentifySubjects(t.birthsSoFar(), t.World())
		}
		step := r.advance()
		t.addStep(step, t.past.opaque())
		going = (visit == nil || visit(step)) && going
	}
	return going
}

// addStep takes a step that has just happened for the first time into history.
// With keep, a snapshot of it goes into the window.
func (t *Timeline) addStep(step replay.Step, keep bool) {
	t.setHead(t.past.runner.Moment(), step.World)
	t.now = t.head
	t.past.showRunner()
	t.log.add(step.Notes...)
	if len(step.Spawned) > 0 {
		t.births.add(t.head, step)
		t.past.otherBytes = t.births.bytes + t.cutBytes
	}
	t.past.archiveHead(step, keep)
	t.followSteadiness(step)
	for _, scribe := range t.scribes {
		scribe.Made(step)
	}
	for _, listener := range t.listeners {
		listener.Made(step)
	}
}
