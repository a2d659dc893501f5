package history

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Signals are what a [History] tells those who follow it.
type Signals struct {
	// Made comes for each step when it first happens.
	Made Signal[replay.Step]
	// FutureChanged comes when the history after a position has been dropped or replaced.
	FutureChanged Signal[trace.Position]
	// Forked comes when the journal has been ended at a cut, by a fork or before an edit.
	Forked Signal[replay.Cut]
	// Undone comes when the future that a cut had dropped is back.
	Undone Signal[replay.Cut]
	// Moved comes after each move.
	Moved Signal[trace.Position]
}

// A Signal holds the functions to call when one kind of thing happens.
type Signal[T any] struct{ listeners []func(T) }

// Listen adds a function.
func (s *Signal[T]) Listen(listener func(T)) { s.listeners = append(s.listeners, listener) }

func (s *Signal[T]) tell(what T) {
	for _, listener := range s.listeners {
		listener(what)
	}
}
