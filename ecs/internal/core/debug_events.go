package core

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// SentEvent returns an event that has been sent in this frame, by its number within
// its type. It works on a snapshot too.
func (w *World) SentEvent(name string, serial int) value.Value {
	for _, column := range w.columns {
		// The first column of an event type holds those that have been sent.
		if column.Type.Kind == storage.Event && column.Type.Name == name {
			return column.Value(serial)
		}
	}
	return value.Value{}
}

// HasChannel reports whether any system sends or reads an event.
func (a *App) HasChannel(t *storage.Type) bool {
	return slices.ContainsFunc(a.channels, func(c *Channel) bool { return c.Type == t })
}

// SendByHand sends an event between two systems, and returns its cell for the caller to overwrite whole.
func (a *App) SendByHand(t *storage.Type) unsafe.Pointer {
	cell := a.channel(t).Send()
	a.notes.events = a.notes.events[:0]
	return cell
}
