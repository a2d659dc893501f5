package keymap

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// DefaultHoldTime is how long one press holds a key where releases have to be
// inferred. It bridges the half second that most keyboards wait before they repeat.
const DefaultHoldTime = 550 * time.Millisecond

const (
	repeatHold     = 120 * time.Millisecond // how long a repeat holds a key
	slowestRepeat  = 100 * time.Millisecond // reports any closer are repeats
	earliestRepeat = 240 * time.Millisecond // no keyboard starts repeating sooner
	latestRepeat   = 2 * time.Second        // nor any later
	repeatMargin   = 60 * time.Millisecond  // how much a first repeat may be late
)

var opposites = map[ecs.Key]ecs.Key{
	ecs.KeyA: ecs.KeyD, ecs.KeyD: ecs.KeyA, ecs.KeyW: ecs.KeyS, ecs.KeyS: ecs.KeyW,
	ecs.ArrowLeft: ecs.ArrowRight, ecs.ArrowRight: ecs.ArrowLeft,
	ecs.ArrowUp: ecs.ArrowDown, ecs.ArrowDown: ecs.ArrowUp,
}

// Held keeps track of the keys and buttons that a sim should see as down, and
// collects the input events for its next frame.
//
// A key that came [Down] is held until it comes [Up]. A key that was [Typed] is
// held for a while, and for as long as it repeats. That while grows if the keyboard
// is seen to start repeating later. While paused, each press toggles a key instead.
type Held struct {
	holdTime time.Duration
	paused   bool
	holds    []hold
	events   []ecs.InputEvent
	repeats  repeatDelay
}

type hold struct {
	key       ecs.Key
	kind      holdKind
	last      time.Time // when an inferred key was last reported
	repeating bool
	// ambiguous is set while the last report may be either a second tap or the
	// first repeat. Only what follows it can tell.
	ambiguous bool
}

type holdKind uint8

const (
	reported holdKind = iota // ends when the terminal says so
	inferred                 // ends when its time runs out
	toggled                  // ends at the next press
)

// NewHeld returns a Held with no key down. See [DefaultHoldTime].
func NewHeld(holdTime time.Duration) *Held { return &Held{holdTime: holdTime} }

// Stroke takes a key report. Pass it every release, whatever has the focus.
func (h *Held) Stroke(stroke Stroke, now time.Time) {
	h.expire(now)
	if stroke.Phase == Typed {
		h.repeats.observe(stroke.Code, now)
	}
	key, held := stroke.Code, h.find(stroke.Code)
	switch {
	case key == "":
	case stroke.Phase == Up:
		if held != nil && held.kind != toggled {
			h.release(key)
		}
	case h.paused:
		// The Shift that comes with a step key such as > is not meant for the sim.
		if _, isModifier := modifierCodes[key]; !isModifier && stroke.Phase != Repeat {
			h.toggle(key)
		}
	case stroke.Phase != Typed:
		h.press(hold{key: key, kind: reported})
	case held != nil && held.kind == inferred:
		h.typeAgain(held, now)
	default:
		h.release(opposites[key])
		h.press(hold{key: key, kind: inferred, last: now})
	}
}

// Gesture takes a mouse report, with the pointer at x, y in world units. Buttons
// are never inferred or toggled, since every terminal reports their release.
func (h *Held) Gesture(gesture Gesture, x, y float64) {
	if last := len(h.events) - 1; last >= 0 && h.events[last].Kind == ecs.Point {
		h.events = h.events[:last]
	}
	h.events = append(h.events, ecs.InputEvent{Kind: ecs.Point, X: x, Y: y})
	switch gesture.Kind {
	case ecs.Press:
		h.press(hold{key: gesture.Button, kind: reported})
	case ecs.Release:
		h.release(gesture.Button)
	case ecs.Scroll:
		h.events = append(h.events, ecs.InputEvent{Kind: ecs.Scroll, X: float64(gesture.WheelX), Y: float64(gesture.WheelY)})
	}
}

// SetPaused switches toggling on or off. A pause keeps inferred keys down, and
// playing on lets toggled keys go after the hold time.
func (h *Held) SetPaused(paused bool, now time.Time) {
	h.expire(now)
	h.paused = paused
	for i, held := range h.holds {
		if paused && held.kind == inferred {
			h.holds[i] = hold{key: held.key, kind: toggled}
		} else if !paused && held.kind == toggled {
			h.holds[i] = hold{key: held.key, kind: inferred, last: now}
		}
	}
}

// ReleaseAll lets go of everything. Call it when the sim loses the focus, after
// which no release would arrive.
func (h *Held) ReleaseAll() {
	for len(h.holds) > 0 {
		h.release(h.holds[0].key)
	}
}

// Reset forgets waiting events and starts from the keys that a sim already has
// down, as after a restart or a move through history.
func (h *Held) Reset(down []ecs.Key, now time.Time) {
	h.holds, h.events = nil, nil
	for _, key := range down {
		h.holds = append(h.holds, hold{key: key, kind: toggled})
	}
	h.SetPaused(h.paused, now)
}

// Keys returns what the next frame will find down, in the order pressed.
func (h *Held) Keys() []ecs.Key {
	var keys []ecs.Key
	for _, held := range h.holds {
		keys = append(keys, held.key)
	}
	return keys
}

// Take returns the input events for a frame that starts now.
func (h *Held) Take(now time.Time) []ecs.InputEvent {
	h.expire(now)
	events := h.events
	h.events = nil
	return events
}

// typeAgain tells a repeat from a second tap by the gap before it.
func (h *Held) typeAgain(held *hold, now time.Time) {
	gap := now.Sub(held.last)
	held.last = now
	switch {
	case gap <= slowestRepeat || held.repeating:
		held.repeating, held.ambiguous = true, false
	case gap < earliestRepeat:
		h.tapAgain(held.key)
	default:
		held.ambiguous = true
	}
}

func (h *Held) tapAgain(key ecs.Key) {
	h.events = append(h.events, ecs.InputEvent{Kind: ecs.Release, Key: key}, ecs.InputEvent{Kind: ecs.Press, Key: key})
}

func (h *Held) expire(now time.Time) {
	for _, key := range h.Keys() {
		held := h.find(key)
		if held.kind != inferred {
			continue
		}
		silence := now.Sub(held.last)
		if held.ambiguous && silence > slowestRepeat {
			held.ambiguous = false
			h.tapAgain(key)
		}
		if held.repeating && silence >= repeatHold || !held.repeating && silence >= max(h.holdTime, h.repeats.holdTime) {
			h.release(key)
		}
	}
}

func (h *Held) toggle(key ecs.Key) {
	if h.find(key) != nil {
		h.release(key)
	} else {
		h.press(hold{key: key, kind: toggled})
	}
}

func (h *Held) press(pressed hold) {
	if held := h.find(pressed.key); held != nil {
		*held = pressed
		return
	}
	h.holds = append(h.holds, pressed)
	h.events = append(h.events, ecs.InputEvent{Kind: ecs.Press, Key: pressed.key})
}

func (h *Held) release(key ecs.Key) {
	if h.find(key) != nil {
		h.holds = slices.DeleteFunc(h.holds, func(held hold) bool { return held.key == key })
		h.events = append(h.events, ecs.InputEvent{Kind: ecs.Release, Key: key})
	}
}

func (h *Held) find(key ecs.Key) *hold {
	for i := range h.holds {
		if h.holds[i].key == key {
			return &h.holds[i]
		}
	}
	return nil
}
