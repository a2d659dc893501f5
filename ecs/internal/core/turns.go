package core

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
)

// A Turn is one system's place in a frame.
type Turn struct {
	System *System
	// Step counts the frame's fixed steps from 1, and is 0 outside them.
	Step int
}

// A frame is a list of turns. The list is made when the frame begins, and the turns of
// state changes are put into it after First. A list is never changed in place, so
// snapshots can share it.

// Turns returns the number of turns in this frame, as far as they are known.
func (w *World) Turns() int { return len(w.turns) }

// Turn returns the i'th turn of this frame.
func (w *World) Turn(i int) Turn { return w.turns[i] }

// FrameEnded reports whether the world stands after the frame's last system.
func (w *World) FrameEnded() bool { return w.progress.Turn == len(w.turns) }

// startWith lists the turns of frame 0: Startup, and then OnEnter for each initial state.
func (w *World) startWith(order *Order) {
	w.order, w.nextOrder = order, order
	w.turns = order.appendTurns(nil, Group{Schedule: Startup}, 0)
	for _, state := range w.builtin.states {
		w.turns = order.appendTurns(w.turns, state.group(declare.OnEnter, w.StateValue(state).Current), 0)
	}
}

// frameTurns lists the turns of a frame with that many fixed steps.
func (o *Order) frameTurns(steps int) []Turn {
	turns := o.appendTurns(nil, Group{Schedule: First}, 0)
	for step := 1; step <= steps; step++ {
		for schedule := FixedPreUpdate; schedule <= FixedPostUpdate; schedule++ {
			turns = o.appendTurns(turns, Group{Schedule: schedule}, step)
		}
	}
	for schedule := PreUpdate; schedule <= Last; schedule++ {
		turns = o.appendTurns(turns, Group{Schedule: schedule}, 0)
	}
	return turns
}

func (o *Order) appendTurns(turns []Turn, group Group, step int) []Turn {
	for _, s := range o.groups[group] {
		turns = append(turns, Turn{s, step})
	}
	return turns
}

// transitionTurns lists the turns that the requested changes of state would take.
func (w *World) transitionTurns(order *Order) (turns []Turn) {
	for _, state := range w.builtin.states {
		if now := w.StateValue(state); now.Next != "" {
			turns = order.appendTurns(turns, state.group(declare.OnExit, now.Current), 0)
			turns = order.appendTurns(turns, state.group(declare.OnSwitch, ""), 0)
			turns = order.appendTurns(turns, state.group(declare.OnEnter, now.Next), 0)
		}
	}
	return turns
}

// planTransitions adds the turns of state changes to the frame, if First has just ended.
func (w *World) planTransitions() {
	at := w.progress.Turn
	if len(w.builtin.states) == 0 || w.progress.Frame == 0 || at != len(w.order.groups[Group{Schedule: First}]) {
		return
	}
	if turns := w.transitionTurns(w.order); len(turns) > 0 {
		w.turns = slices.Concat(w.turns[:at], turns, w.turns[at:])
		w.takeStateRequests()
	}
}

// NextTurn returns the turn that Step would take, given the same duration. Its
// system is nil if the frame that would begin has none.
func (w *World) NextTurn(duration time.Duration) Turn {
	if !w.FrameEnded() {
		return w.turns[w.progress.Turn]
	}
	if first := w.nextOrder.groups[Group{Schedule: First}]; len(first) > 0 {
		return Turn{System: first[0]}
	}
	if transitions := w.transitionTurns(w.nextOrder); len(transitions) > 0 {
		return transitions[0]
	}
	clock := w.progress.Clock
	clock.beginFrame(duration, w.builtin.timeScale(w))
	for schedule := FixedPreUpdate; schedule <= Last; schedule++ {
		switch systems := w.nextOrder.groups[Group{Schedule: schedule}]; {
		case len(systems) > 0 && !schedule.Fixed():
			return Turn{System: systems[0]}
		case len(systems) > 0 && clock.Steps > 0:
			return Turn{systems[0], 1}
		}
	}
	return Turn{}
}
