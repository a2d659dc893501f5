package stops

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Forward goes n units forwards, and ends early at a stop. Then it says which.
func (s *Set) Forward(ctx context.Context, unit history.Unit, n int) (stop string, err error) {
	if len(s.stops) == 0 || n <= 0 {
		return "", s.history.Forward(ctx, unit, n, history.Playing, nil)
	}
	met, err := s.nextHit(ctx, unit, n)
	if err == nil && met.id != 0 {
		met, err = s.enter(ctx, met, false)
	}
	if err != nil || met.id == 0 {
		s.latest = hit{}
		return "", err
	}
	return s.arrive(met), nil
}

// nextHit makes the move. It ends after the turn that has a hit.
func (s *Set) nextHit(ctx context.Context, unit history.Unit, n int) (met hit, err error) {
	h, trap := s.history, s.trapAhead()
	if s.has(Stop.IsOnLine) || s.liesWithinTurns() && h.Within().Index > 0 {
		defer h.WatchLines(trap.watch)()
	}
	lastFrame := h.Position().Frame + n
	if !h.World().FrameEnded() {
		lastFrame--
	}
	err = h.Forward(ctx, unit, n, history.Playing, func(step replay.Step) bool {
		w := step.World
		if met.id != 0 && !step.First {
			return false // the edits made where it stopped
		}
		met = s.triggered(step, trap)
		// The frame after the move has no duration yet, so a breakpoint on its first
		// system is left to the start of the next move.
		switch {
		case step.First && w.FrameEnded() && s.Waiting() == "":
			met = s.ahead(w)
		case step.First, step.Edit != nil:
		case trap.first.id != 0:
			met = trap.first
		case unit == history.ByFrame && w.Position() == h.EndOf(lastFrame):
		case met.id == 0:
			met = s.ahead(w)
		default:
			met.system = s.ahead(w).system
		}
		return met.id == 0
	})
	if err != nil || met.id != 0 || h.Within().Index == 0 || !s.liesWithinTurns() {
		return met, err
	}
	// A move by rows or lines has ended within a turn, which no step has shown yet.
	_, passed := h.Passed(history.ByLine)
	if err = h.FollowTurn(ctx, h.Position(), trap.watch); err != nil || trap.first.line > passed {
		return hit{}, err
	}
	return trap.first, nil
}

// ahead returns the hit of a breakpoint on the next turn, if there is one.
func (s *Set) ahead(w *inspect.World) hit {
	if !s.has(Stop.isBeforeSystem) {
		return hit{}
	}
	at, holds := w.Position(), func(stop Stop) bool { return stop.holdsIn(w) }
	next, known := s.history.Frame(at.Frame + 1)
	if w.FrameEnded() && !known {
		// Which system comes first depends only on whether the frame has a fixed
		// step. Its duration is asked for early only if that matters.
		without, _ := w.NextTurn(0)
		with, _ := w.NextTurn(w.Clock().MaxDelta)
		if with != without && (s.breakpoint(w, with, at, holds).id != 0 || s.breakpoint(w, without, at, holds).id != 0) {
			next = s.upcoming(at.Frame + 1)
		}
	}
	turn, _ := w.NextTurn(next.Duration)
	return s.breakpoint(w, turn, at, holds)
}

// Backward goes to the latest stop before the timeline's position, and says which.
// Without one in that many frames, it goes back by all of them.
func (s *Set) Backward(ctx context.Context, frames int) (stop string, err error) {
	h := s.history
	here := h.Position()
	earliest := max(search.Start, here.Frame-frames)
	met, err := s.previousHit(ctx, earliest)
	if err != nil {
		return "", err
	}
	if met.id == 0 {
		if here.Frame == 0 {
			return "", nil
		}
		return "", h.Seek(ctx, h.EndOf(max(0, earliest)))
	}
	if met, err = s.enter(ctx, met, true); err != nil {
		return "", err
	}
	return s.arrive(met), nil
}

func (s *Set) previousHit(ctx context.Context, earliestFrame int) (met hit, err error) {
	h := s.history
	if trap := s.trapBehind(); s.liesWithinTurns() {
		if err := h.FollowTurn(ctx, h.Position(), trap.watch); err != nil || trap.last.id != 0 {
			return trap.last, err
		}
	}
	for _, stretch := range h.Stretches(earliestFrame) {
		if err != nil || met.id != 0 || len(s.stops) == 0 {
			break
		}
		met, err = s.lastHit(ctx, stretch, h.Position())
	}
	return met, err
}

// lastHit leaves out the stops that lie in or after the turn that ends at before.
func (s *Set) lastHit(ctx context.Context, stretch history.Stretch, before trace.Position) (last hit, err error) {
	trap := s.newTrap()
	if s.has(Stop.IsOnLine) {
		defer s.history.WatchLines(trap.watch)()
	}
	// A turn is known only after it, so each condition's value is kept from the step before.
	held := map[int]bool{}
	heldBefore := func(stop Stop) bool { return held[stop.ID] }
	err = s.history.Scan(ctx, stretch.From, stretch.To, func(step replay.Step) bool {
		w := step.World
		if step.First {
			last = hit{}
		} else if turn, ok := w.LastTurn(); ok && step.Edit == nil {
			if met := s.breakpoint(w, turn, s.history.Before(w.Position()), heldBefore); met.id != 0 {
				last = met
			}
			if trap.last.id != 0 && w.Position() != before {
				last = trap.last
			}
		}
		if met := s.triggered(step, trap); met.id != 0 && met.at != before {
			last = met
		}
		for _, stop := range s.stops {
			held[stop.ID] = stop.isBeforeSystem() && stop.holdsIn(w)
		}
		return true
	})
	return last, err
}
