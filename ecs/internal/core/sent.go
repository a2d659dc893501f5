package core

import (
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// SentEvent returns an event that has been sent in this frame, by its number within
// its type. It works on a snapshot too.
func (w *World) SentEvent(name string, serial int) value.Value {
	for _, column := range w.loose {
		// The first column of an event type holds those that have been sent.
		if column.Type.Kind == storage.Event && column.Type.Name == name {
			return column.Value(serial)
		}
	}
	return value.Value{}
}

// SendByHand sends an event between two systems, and returns its cell for the caller to overwrite whole.
func (a *App) SendByHand(t *storage.Type) unsafe.Pointer {
	cell := a.channel(t).Send()
	a.notes.mail = a.notes.mail[:0]
	return cell
}
