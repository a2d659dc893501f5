package core

import (
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A Channel carries the events of one type from frame to frame.
type Channel struct {
	Type *storage.Type
	app  *App
	// Events go from sent to readable when a frame begins. For readers in fixed
	// schedules they are also copied to waiting, and go on to step when one begins.
	sent, readable, waiting, step mailbag
	hasFixedReader                bool
}

// A mailbag holds events, and beside each its postmark.
type mailbag struct{ events, postmarks *storage.Column }

// A postmark identifies an event among those of its type.
type postmark struct{ Frame, Serial, System int64 }

var postmarkShape = value.MustShape[postmark]()

// mostWaiting bounds the events and removals kept for a reader that has not run.
const mostWaiting = 1 << 16

// Channel returns the channel of an event type, for a system to read or write.
func (a *App) Channel(system *System, t *storage.Type, writes bool) *Channel {
	system.Declare(t, writes)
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
	postmarks := w.types.Private(storage.Bookkeeping, "postmarks of "+t.Name, postmarkShape)
	bag := func() mailbag { return mailbag{w.addLoose(t), w.addLoose(postmarks)} }
	channel := &Channel{Type: t, app: a, sent: bag(), readable: bag(), waiting: bag(), step: bag()}
	a.channels = append(a.channels, channel)
	return channel
}

// Send adds an event, and returns its cell for the caller to overwrite whole.
func (c *Channel) Send() unsafe.Pointer {
	w, serial := c.app.world, c.sent.events.Len()
	switch {
	case w.parallel:
		panic(errParallel)
	case serial == mostQueued:
		panic(fmt.Errorf("one frame sent %d %s events, which is the limit. Does a loop never end?", mostQueued, c.Type))
	}
	mark := postmark{int64(w.progress.Frame), int64(serial), -1}
	if system := c.app.system; system != nil {
		mark.System = int64(system.Index)
	}
	*(*postmark)(c.sent.postmarks.Push()) = mark
	c.app.noteLater(Sent, c.sent, serial)
	return c.sent.events.Push()
}

// Peek returns the events that the running system can read.
func (c *Channel) Peek() *storage.Column { return c.bag().events }

// Read is Peek for a system that does look at them.
func (c *Channel) Read() *storage.Column {
	bag := c.bag()
	if !c.app.world.parallel && bag.events.Len() > 0 {
		c.app.noteLater(Read, bag, 0)
	}
	return bag.events
}

func (c *Channel) bag() mailbag {
	if system := c.app.system; system != nil && system.Schedule.Fixed() {
		return c.step
	}
	return c.readable
}

func (c *Channel) beginFrame() {
	c.readable.takeOver(c.sent)
	if !c.hasFixedReader {
		return
	}
	// Only leftovers are dropped, so a reader that keeps up misses nothing.
	if excess := c.waiting.events.Len() - mostWaiting; excess > 0 {
		c.waiting.events.DropFirst(excess)
		c.waiting.postmarks.DropFirst(excess)
		c.app.Tell(Note{Kind: Warned, Code: Dropped, Subject: c.Type.Name, Text: fmt.Sprintf(
			"dropped the oldest %s events: more than %d were waiting for a fixed step. Send fewer, or read them in Update",
			c.Type, mostWaiting)})
	}
	c.waiting.events.Append(c.readable.events)
	c.waiting.postmarks.Append(c.readable.postmarks)
}

func (c *Channel) beginStep() { c.step.takeOver(c.waiting) }

// takeOver replaces what the bag holds with what other holds, and empties other.
func (b mailbag) takeOver(other mailbag) {
	b.events.Truncate(0)
	b.postmarks.Truncate(0)
	*b.events, *other.events = *other.events, *b.events
	*b.postmarks, *other.postmarks = *other.postmarks, *b.postmarks
}
