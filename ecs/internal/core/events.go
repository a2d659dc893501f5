package core

import (
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Channel carries the events of one type from frame to frame.
type Channel struct {
	Type *storage.Type
	app  *App
	// Events go from sent to readable when a frame begins. For readers in fixed
	// schedules they are also copied to waiting, and go on to step when one begins.
	sent, readable, waiting, step eventBuffer
	hasFixedReader                bool
}

// An eventBuffer holds events, and beside each its id.
type eventBuffer struct{ events, ids *storage.Column }

// An eventID says when an event was sent, which it was among that frame's events of
// its type, and the index of its sender.
type eventID struct{ frame, serial, sender int }

var eventIDShape = value.MustShape[eventID]()

// maxWaiting bounds the events and removals kept for a reader that has not run.
const maxWaiting = 1 << 16

// Channel returns the channel of an event type, for a system to read or write.
func (a *App) Channel(system *System, t *storage.Type, writes bool) *Channel {
	kind := "EventReader"
	if writes {
		kind = "EventWriter"
	}
	system.Declare(Param{Kind: kind, Type: t, Access: AccessTo(writes)})
	channel := a.channel(t)
	channel.hasFixedReader = channel.hasFixedReader || !writes && system.Schedule.Fixed()
	return channel
}

func (a *App) channel(t *storage.Type) *Channel {
	for _, channel := range a.channels {
		if channel.Type == t {
			return channel
		}
	}
	w := a.world
	ids := w.types.Private(storage.Bookkeeping, "ids of "+t.Name, eventIDShape)
	newBuffer := func() eventBuffer { return eventBuffer{w.addColumn(t), w.addColumn(ids)} }
	channel := &Channel{Type: t, app: a, sent: newBuffer(), readable: newBuffer(), waiting: newBuffer(), step: newBuffer()}
	a.channels = append(a.channels, channel)
	return channel
}

// Send adds an event, and returns its cell for the caller to overwrite whole.
func (c *Channel) Send() unsafe.Pointer {
	w, serial := c.app.world, c.sent.events.Len()
	switch {
	case w.parallel:
		panic(errParallel)
	case serial == maxQueued:
		panic(fmt.Errorf("one frame sent %d %s events, which is the limit. Does a loop never end?", maxQueued, c.Type))
	}
	*(*eventID)(c.sent.ids.Push()) = eventID{frame: w.progress.Frame, serial: serial, sender: indexOf(c.app.actor())}
	c.app.noteEventsLater(trace.Sent, c.sent, serial)
	return c.sent.events.Push()
}

// Read returns the events that the running system can read.
func (c *Channel) Read() *storage.Column {
	buffer := c.readBuffer()
	if !c.app.world.parallel && buffer.events.Len() > 0 {
		c.app.noteEventsLater(trace.Read, buffer, 0)
	}
	return buffer.events
}

func (c *Channel) readBuffer() eventBuffer {
	if reader := c.app.actor(); reader != nil && reader.Schedule.Fixed() {
		return c.step
	}
	return c.readable
}

func (c *Channel) beginFrame() {
	c.readable.replaceWith(c.sent)
	if !c.hasFixedReader {
		return
	}
	// Only events from earlier frames are dropped, so a reader that keeps up misses nothing.
	if excess := c.waiting.events.Len() - maxWaiting; excess > 0 {
		c.waiting.events.DropFirst(excess)
		c.waiting.ids.DropFirst(excess)
		c.app.Tell(trace.Note{Kind: trace.Warned, Code: trace.Dropped, Subject: c.Type.Name, Text: fmt.Sprintf(
			"dropped the oldest %s events: more than %d were waiting for a fixed step. Send fewer, or read them in Update",
			c.Type, maxWaiting)})
	}
	c.waiting.events.Append(c.readable.events)
	c.waiting.ids.Append(c.readable.ids)
}

func (c *Channel) beginStep() { c.step.replaceWith(c.waiting) }

// replaceWith replaces what the buffer holds with what other holds, and empties other.
func (b eventBuffer) replaceWith(other eventBuffer) {
	b.clear()
	*b.events, *other.events = *other.events, *b.events
	*b.ids, *other.ids = *other.ids, *b.ids
}

func (b eventBuffer) clear() {
	b.events.Truncate(0)
	b.ids.Truncate(0)
}
