package ecs

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// An EventWriter lets a system send events of type T.
type EventWriter[T any] struct{ channel *core.Channel }

// Send sends an event. Readers get it in the next frame, never in this one.
func (w EventWriter[T]) Send(event T) {
	cell := w.channel.Send()
	*(*T)(cell) = event
	w.channel.Type.Complete(cell)
}

func (w *EventWriter[T]) bind(b binding) { w.channel = bindChannel[T](b, true) }

// An EventReader gives a system the events of type T that were sent during the
// last frame. Every reader gets them all.
//
// A reader in a fixed schedule gets each event in exactly one step: the first step
// that runs after the frame in which the event was sent.
type EventReader[T any] struct{ channel *core.Channel }

// All yields the events in the order sent.
func (r EventReader[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, event := range storage.Cells[T](r.channel.Read()) {
			if !yield(event) {
				return
			}
		}
	}
}

// Count returns the number of events.
func (r EventReader[T]) Count() int { return r.channel.Read().Len() }

// IsEmpty reports whether there are no events.
func (r EventReader[T]) IsEmpty() bool { return r.Count() == 0 }

func (r *EventReader[T]) bind(b binding) { r.channel = bindChannel[T](b, false) }

func bindChannel[T any](b binding, writes bool) *core.Channel {
	return b.app.Channel(b.system, core.MustRegister[T](b.app.World(), storage.Event), writes)
}
