package session

import (
	"context"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Step pauses, and goes n units forwards or, if n is negative, backwards.
func (s *Session) Step(unit history.Unit, n int, now time.Time) {
	s.Pause(now)
	if n < 0 {
		s.move(ordinary, isWithinFrame(unit), func(ctx context.Context, t *debugger.Timeline) error { return t.Step(ctx, unit, n) })
		return
	}
	taskInput := s.takeInput(now)
	s.enqueue(task{doing: "stepping", run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		outcome := taskInput.deliver(ctx, t)
		if outcome.Err == nil {
			outcome.Err = t.Step(ctx, unit, n)
		}
		outcome.then = func() { s.bySystem = isWithinFrame(unit) }
		return outcome
	}})
}

// isWithinFrame reports whether a user who steps by a unit is looking at systems, and not at frames.
func isWithinFrame(unit history.Unit) bool { return unit == history.BySystem || unit.IsWithinTurn() }

// move puts in line a move that takes no new input.
func (s *Session) move(kind taskKind, bySystem bool, run func(context.Context, *debugger.Timeline) error) {
	s.live = false
	s.enqueue(task{doing: "running to that point", kind: kind, run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		return Outcome{Err: run(ctx, t), then: func() { s.bySystem = bySystem }}
	}})
}

// Goto goes to the end of a frame.
func (s *Session) Goto(frame int) {
	s.move(ordinary, false, func(ctx context.Context, t *debugger.Timeline) error { return t.Goto(ctx, frame) })
}

// Scrub goes to the end of a known frame, unless another Scrub comes first.
func (s *Session) Scrub(frame int) {
	s.move(scrub, false, func(ctx context.Context, t *debugger.Timeline) error {
		return t.Goto(ctx, min(frame, t.Overview().Length))
	})
}

// Skip goes through a share of known history, from -1 to 1, and at least one frame.
func (s *Session) Skip(share float64) {
	s.move(ordinary, false, func(ctx context.Context, t *debugger.Timeline) error {
		length := t.Overview().Length
		by := max(1, int(share*float64(length)))
		if share < 0 {
			by = min(-1, int(share*float64(length)))
		}
		return t.Goto(ctx, max(0, min(t.World().Position().Frame+by, length)))
	})
}

// Seek goes to just after a system.
func (s *Session) Seek(at trace.Position) {
	s.move(ordinary, true, func(ctx context.Context, t *debugger.Timeline) error { return t.Seek(ctx, at) })
}

// SeekSpawn goes to just after the system that spawned an entity.
func (s *Session) SeekSpawn(e ecs.Entity) {
	s.move(ordinary, true, func(ctx context.Context, t *debugger.Timeline) error {
		at, known := t.SpawnedAt(e)
		if !known {
			return fmt.Errorf("no system spawned %s", t.World().Label(e))
		}
		return t.Seek(ctx, at)
	})
}

// Restart begins a new future from before Startup. Like any other, it can be undone.
func (s *Session) Restart() {
	s.rewound = true
	s.move(ordinary, false, func(ctx context.Context, t *debugger.Timeline) error {
		if err := t.Seek(ctx, trace.Position{}); err != nil {
			return err
		}
		if err := t.Fork(ctx); err != nil {
			return err
		}
		return t.Goto(ctx, 0)
	})
}

// Undo takes back the latest edit or new future.
func (s *Session) Undo() {
	s.live, s.rewound = false, true
	floor := s.stagedEdits
	s.enqueue(task{doing: "undoing", run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		if floor > 0 && t.Overview().Undoable <= floor {
			return Outcome{News: "There is no edit of yours to undo."}
		}
		if err := t.Undo(ctx); err != nil {
			return Outcome{Err: err}
		}
		return Outcome{News: "Undone: back at " + t.World().Where() + "."}
	}})
}

// Edit changes the world or the schedule.
func (s *Session) Edit(edit inspect.Edit) {
	s.edit(func(*inspect.World) inspect.Edit { return edit })
}

// CycleMaxSteps halves the cap on fixed steps, and goes round from 1 to 16.
func (s *Session) CycleMaxSteps() {
	s.edit(func(w *inspect.World) inspect.Edit {
		steps := w.Clock().MaxSteps / 2
		if steps == 0 {
			steps = 16
		}
		return inspect.Edit{Op: inspect.MaxFixedSteps, Value: value.OfNumber(float64(steps))}
	})
}

func (s *Session) edit(choose func(*inspect.World) inspect.Edit) {
	s.enqueue(task{doing: "editing", kind: editing, run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		edit := choose(t.World())
		news := t.World().Describe(edit) + delayOf(edit, t.World())
		if t.Overview().InPast {
			news += ". " + forkNews(t)
		}
		if _, err := t.Edit(ctx, edit); err != nil {
			return Outcome{Err: err}
		}
		return Outcome{News: news}
	}})
}

// delayOf says when an edit takes effect, if that is later than it may seem.
func delayOf(edit inspect.Edit, w *inspect.World) string {
	last, _ := w.LastTurn()
	point, inSystem := w.Point()
	switch {
	case inSystem:
		return ", at the end of " + point.System
	case w.FrameEnded():
	case edit.Op == inspect.MoveBefore || edit.Op == inspect.MoveAfter:
		return ", from the next frame"
	case edit.Op == inspect.Disable && edit.System == last.System:
		return ", which has just run"
	}
	return ""
}

func forkNews(t *debugger.Timeline) string {
	return fmt.Sprintf("A new future starts in frame %d.", t.World().Position().Frame)
}
