package history

import (
	"context"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Back goes n units backwards, or as far as there are any. After an error the
// timeline has not moved.
func (h *History) Back(ctx context.Context, unit Unit, n int) error {
	defer h.moved()
	switch {
	case n <= 0:
		return nil
	case unit.IsWithinTurn():
		return h.backWithin(ctx, unit, n)
	}
	target := h.now.Position
	for p := target; n > 0 && p != (trace.Position{}); {
		p = h.Before(p)
		// The first fixed step began after Startup, so going back by one leads there.
		if h.endsUnit(unit, p) || p == h.EndOf(0) {
			target = p
			n--
		}
	}
	return h.show(ctx, h.momentAt(target))
}

// Seek goes to a position, past or future. A turn beyond its frame's last, such as
// EndOfFrame, means the frame's end.
func (h *History) Seek(ctx context.Context, p trace.Position) error {
	if p.Frame < 0 || p.Turn < 0 {
		return errors.New("history begins at frame 0")
	}
	defer h.moved()
	if h.clamp(p).Compare(h.head.Position) <= 0 {
		return h.show(ctx, h.momentAt(h.clamp(p)))
	}
	return h.extend(ctx, extension{
		frames:  p.Frame - h.head.Frame,
		arrived: func(at trace.Position) bool { return at == h.clamp(p) },
		mayArrive: func() bool {
			next := h.after(h.head.Position)
			return next == h.clamp(p) || next.Frame == p.Frame && h.mayEndUnit(ByFrame)
		},
	})
}

func (h *History) moved() { h.Signals.Moved.tell(h.now.Position) }

// A Pace says how carefully to go forwards.
type Pace uint8

const (
	// Stepping keeps what Activity will need at the end.
	Stepping Pace = iota
	// Playing does not, which makes it faster.
	Playing
)

// maxIdleFrames bounds the search for a fixed step among frames that are too short for any.
const maxIdleFrames = 100_000

// Forward goes n units forwards: over known history first, and then into new
// frames. If visit is not nil it is shown each step, beginning with a First one,
// and the move ends early where it returns false.
func (h *History) Forward(ctx context.Context, unit Unit, n int, pace Pace, visit func(replay.Step) bool) error {
	defer h.moved()
	if unit.IsWithinTurn() {
		return h.forwardWithin(ctx, unit, n, visit)
	}
	if h.point != nil {
		if n <= 0 {
			return nil
		}
		going, err := h.finishTurn(ctx, h.now.Position, visit)
		if h.endsUnit(unit, h.now.Position) {
			n--
		}
		if !going || n == 0 {
			return err
		}
	}
	return h.forward(ctx, unit, n, pace, visit)
}

// forward is Forward from between two systems, by a unit of at least a system.
func (h *History) forward(ctx context.Context, unit Unit, n int, pace Pace, visit func(replay.Step) bool) error {
	target := h.now.Position
	for n > 0 && target != h.head.Position {
		target = h.after(target)
		if h.endsUnit(unit, target) {
			n--
		}
	}
	stopped, err := h.retrace(ctx, h.momentAt(target), visit)
	if stopped || err != nil || n == 0 {
		return err
	}
	plan, lastEnd := extension{visit: visit}, target.Frame
	if unit != BySystem {
		plan.frames = n
	}
	plan.arrived = func(at trace.Position) bool {
		if h.endsUnit(unit, at) {
			n, lastEnd = n-1, at.Frame
		}
		return n == 0 || at.Frame-lastEnd > maxIdleFrames
	}
	if pace == Stepping {
		plan.mayArrive = func() bool { return n == 1 && h.mayEndUnit(unit) }
	}
	err = h.extend(ctx, plan)
	if err == nil && h.now.Frame-lastEnd > maxIdleFrames {
		return fmt.Errorf("%d frames went by without a fixed step. Use longer frames", maxIdleFrames)
	}
	return err
}

// An extension is a move into positions that have never been run.
type extension struct {
	// frames is about how many it will take.
	frames int
	// arrived is asked once at each new position.
	arrived func(trace.Position) bool
	// mayArrive, if set, guesses whether the next step is the last.
	mayArrive func() bool
	visit     func(replay.Step) bool
}

// extend makes new history. If it is cancelled, the timeline stays where it got to.
func (h *History) extend(ctx context.Context, plan extension) error {
	if err := h.goToHead(ctx); err != nil {
		return err
	}
	h.past.progress.begin(plan.frames)
	defer h.past.progress.end()
	lastFrame := h.head.Frame + plan.frames
	for going := true; going; {
		if err := ctx.Err(); err != nil {
			return err
		}
		keep := h.past.keepsEveryStep(lastFrame)
		if plan.mayArrive != nil && plan.mayArrive() {
			keep = true
			h.past.keepHead()
		}
		step := h.past.runner.advance()
		h.addStep(step, keep)
		overrun := overrunIn(step)
		if overrun != nil {
			h.past.addOverrun(overrun.Note)
		}
		going = plan.visit == nil || plan.visit(step)
		going = h.applyJournalledEdits(plan.visit) && going
		if overrun != nil && !h.passOverruns {
			return overrun
		}
		going = !plan.arrived(h.head.Position) && going
	}
	return nil
}

// goToHead gets ready to make new history.
func (h *History) goToHead(ctx context.Context) error {
	if err := h.resumeAt(ctx, h.head); err != nil {
		return err
	}
	h.past.showRunner()
	h.applyJournalledEdits(nil)
	return nil
}

// applyJournalledEdits makes the edits that a loaded journal has for the head, and
// reports whether visit wants to go on.
func (h *History) applyJournalledEdits(visit func(replay.Step) bool) bool {
	going := true
	for r := h.past.runner; r.DueEdit() != nil; {
		edit := r.DueEdit()
		edit.At = h.head.Position
		if edit.Foreign {
			edit.Translate(h.birthsSoFar(), h.World())
		} else if edit.Text == "" {
			edit.IdentifySubjects(h.birthsSoFar(), h.World())
		}
		step := r.advance()
		h.addStep(step, h.past.opaque())
		going = (visit == nil || visit(step)) && going
	}
	return going
}

// addStep takes a step that has just happened for the first time into history.
// With keep, a snapshot of it goes into the window.
func (h *History) addStep(step replay.Step, keep bool) {
	h.setHead(h.past.runner.Moment(), step.World)
	h.now = h.head
	h.past.showRunner()
	h.log.add(h.head.Edits, step.Notes...)
	if len(step.Spawned) > 0 {
		h.births.add(h.head, step)
		h.past.otherBytes = h.births.bytes + h.cutBytes
	}
	h.past.archiveHead(step, keep)
	h.followSteadiness(step)
	h.Signals.Made.tell(step)
}
