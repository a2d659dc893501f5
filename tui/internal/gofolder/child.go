package gofolder

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// childVariable is the environment variable that holds a Child, as JSON.
const childVariable = "ECS_SANDBOX_GO_FOLDER"

// A Child is what a program knows of the [Parent] that has built and started it.
type Child struct {
	Folder
	ParentName string
	// Sources is the [Build.Sources] of the latest build that was tried.
	Sources string
}

// TakeChild returns nil in a program that was started in any other way. It hides the variable from the sim's own children.
func TakeChild() (child *Child) {
	text := os.Getenv(childVariable)
	_ = os.Unsetenv(childVariable)
	if json.Unmarshal([]byte(text), &child) != nil {
		return nil
	}
	return child
}

// HandOver asks the parent to start a build with some state, once this process has ended.
func (c *Child) HandOver(build Build, state []byte) error {
	return c.writeNote(note{Build: build, State: state})
}

// Arrival returns the state that was handed over, or nil in the first child. failure is why
// the build that it was meant for did not start.
func (c *Child) Arrival() (state []byte, failure error) {
	n, _ := c.readNote()
	if n.Failure != "" {
		failure = errors.New(n.Failure)
	}
	return n.State, failure
}

// Opened tells the parent that this build is good enough to come back to.
func (c *Child) Opened() { os.Remove(c.notePath()) }

// An Event says that a build has begun, or else how it has ended.
type Event struct {
	Begun bool
	Err   error
	// Build is zero if the save has not changed the program. It lasts until the next build has ended.
	Build Build
}

// Watch builds after every save, and for each value from asked. A build that is running then starts
// again. After ctx ends, the channel of events is closed as soon as no build is running.
func (c *Child) Watch(ctx context.Context, asked <-chan struct{}) <-chan Event {
	events := make(chan Event)
	go func() {
		defer close(events)
		w := watcher{Child: c, ctx: ctx, asked: asked, events: events}
		// A save may have come since this program was built.
		sources := c.sources()
		for due := sumUp(sources) != c.Sources; ctx.Err() == nil; due, sources = true, c.sources() {
			w.untilNextSave(sources, due)
		}
	}()
	return events
}

type watcher struct {
	*Child
	ctx    context.Context
	asked  <-chan struct{}
	events chan<- Event
	// latest is the build of the latest event.
	latest Build
	// isForced is set if the user has asked for a reload, which then happens even if nothing has changed.
	isForced bool
}

func (w *watcher) untilNextSave(sources userfile.Stamps, due bool) {
	ctx, cancel := context.WithCancel(w.ctx)
	defer cancel()
	go func() {
		_ = userfile.AwaitSave(ctx, sources, w.sources) // It fails only once ctx has ended.
		cancel()
	}()
	wasAsked := make(chan bool)
	go func() {
		select {
		case <-w.asked:
			cancel()
			wasAsked <- true
		case <-ctx.Done():
			wasAsked <- false
		}
	}()
	if due {
		w.rebuild(ctx, sources)
	}
	w.isForced = <-wasAsked || w.isForced
}

func (w *watcher) rebuild(ctx context.Context, sources userfile.Stamps) {
	w.send(Event{Begun: true})
	build, err := w.build(ctx, sources)
	if ctx.Err() != nil {
		build.remove()
		return
	}
	if err == nil && !w.isForced && checksum(build.Program) == OwnChecksum() {
		build.remove()
		build = Build{}
	}
	if w.send(Event{Build: build, Err: err}) {
		w.latest.remove()
		w.latest, w.isForced = build, false
	}
}

func (w *watcher) send(event Event) bool {
	select {
	case w.events <- event:
		return true
	case <-w.ctx.Done():
		return false
	}
}
