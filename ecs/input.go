package ecs

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Input is the resource that holds the keyboard and the mouse. Mouse buttons are
// keys too: ask for [MouseLeft].
//
// A press or a release is seen by exactly one frame and by exactly one fixed
// step, even if frames without a step come between.
type Input struct {
	down  []Key
	mouse axes
	// The changes for fixed steps are kept apart from those for frames, because a
	// frame can have no fixed step, or several.
	frame, step, nextStep inputChanges
	inStep                bool
	queued                []InputEvent
	// app is told which keys the systems ask about.
	app value.Handle[core.App]
}

type inputChanges struct {
	pressed, released []Key
	scroll            axes
}

type axes struct{ x, y float64 }

// An InputEvent is one thing that the player did. See [App.SendInput].
type InputEvent struct {
	Kind InputKind
	Key  Key     // for Press and Release
	X, Y float64 // for Point and Scroll
}

// An InputKind says what an [InputEvent] reports.
type InputKind uint8

// The kinds of input.
const (
	Press   InputKind = iota + 1 // a key went down
	Release                      // a key came up
	Point                        // the pointer is at X, Y in world units
	Scroll                       // the wheel turned by X, Y notches
)

// IsKeyDown reports whether the key is being held.
func (in Input) IsKeyDown(key Key) bool { return in.isAmong(in.down, key) }

// IsKeyPressed reports whether the key has just gone down.
func (in Input) IsKeyPressed(key Key) bool { return in.isAmong(in.now().pressed, key) }

// IsKeyReleased reports whether the key has just come up.
func (in Input) IsKeyReleased(key Key) bool { return in.isAmong(in.now().released, key) }

// isAmong looks for a key, and warns if no key has that name.
func (in Input) isAmong(keys []Key, key Key) bool {
	found := slices.Contains(keys, key)
	switch app, name := in.app.Target, string(key); {
	case app == nil, app.HasNotedKey(name):
	case keycode.Known(name):
		app.NoteKeyAsked(name)
	case !found && name != "":
		app.WarnOnce(trace.UnknownKey, name, func() string { return keycode.Explain(name) })
	}
	return found
}

// MousePosition returns where the pointer is, in world units.
func (in Input) MousePosition() (x, y float64) { return in.mouse.x, in.mouse.y }

// ScrollDelta returns how far the wheel has just turned.
func (in Input) ScrollDelta() (x, y float64) {
	scroll := in.now().scroll
	return scroll.x, scroll.y
}

func (in Input) now() inputChanges {
	if in.inStep {
		return in.step
	}
	return in.frame
}

// inputFeed moves an Input from frame to frame. It is a type of its own so that
// systems do not see these methods.
type inputFeed Input

func (in *inputFeed) follow(app *core.App, phase core.Phase) {
	in.app.Target = app
	switch phase {
	case core.FrameBegins:
		in.beginFrame()
	case core.StepBegins:
		in.beginStep()
	case core.StepsEnd:
		in.inStep = false
	}
}

func (in *inputFeed) beginFrame() {
	in.frame.reset()
	for _, event := range in.queued {
		if in.apply(event) {
			in.frame.add(event)
			in.nextStep.add(event)
		}
	}
	in.queued = in.queued[:0]
}

func (in *inputFeed) beginStep() {
	in.step, in.nextStep = in.nextStep, in.step
	in.nextStep.reset()
	in.inStep = true
}

// recentKeys returns every key that may be reported as down, pressed or released.
func (in *inputFeed) recentKeys() []string {
	now := (*Input)(in).now()
	return english.Words(slices.Concat(in.down, now.pressed, now.released), func(key Key) string { return string(key) })
}

// apply updates what is held, and reports whether the event changed anything.
func (in *inputFeed) apply(event InputEvent) bool {
	at, held := slices.BinarySearch(in.down, event.Key)
	switch {
	case event.Kind == Press && !held:
		in.down = slices.Insert(in.down, at, event.Key)
	case event.Kind == Release && held:
		in.down = slices.Delete(in.down, at, at+1)
	case event.Kind == Point:
		in.mouse = axes{event.X, event.Y}
	default:
		return event.Kind == Scroll
	}
	return true
}

func (h *inputChanges) add(event InputEvent) {
	switch {
	case event.Kind == Press && !slices.Contains(h.pressed, event.Key):
		h.pressed = append(h.pressed, event.Key)
	case event.Kind == Release && !slices.Contains(h.released, event.Key):
		h.released = append(h.released, event.Key)
	case event.Kind == Scroll:
		h.scroll = axes{h.scroll.x + event.X, h.scroll.y + event.Y}
	}
}

func (h *inputChanges) reset() {
	*h = inputChanges{pressed: h.pressed[:0], released: h.released[:0]}
}
