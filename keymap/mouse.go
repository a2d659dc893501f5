package keymap

import (
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A Gesture is one thing done with the mouse, at a cell of the screen.
type Gesture struct {
	Kind ecs.InputKind
	// Button is the one pressed or released or, for ecs.Point, being dragged.
	Button ecs.Key
	X, Y   int
	// WheelX and WheelY count notches to the right and down, as in the DOM.
	WheelX, WheelY int
}

// ListAction returns what a turn of the wheel does in a list, or "" for any other gesture.
func (g Gesture) ListAction() string {
	switch {
	case g.WheelY < 0:
		return "list.up"
	case g.WheelY > 0:
		return "list.down"
	}
	return ""
}

// A Mouse finds presses and releases in tcell's events, which tell only what is
// down. The zero value is ready to use.
type Mouse struct {
	held ecs.Key
}

var (
	buttons = map[tcell.ButtonMask]ecs.Key{
		tcell.ButtonPrimary:   ecs.MouseLeft,
		tcell.ButtonMiddle:    ecs.MouseMiddle,
		tcell.ButtonSecondary: ecs.MouseRight,
	}
	notches = map[tcell.ButtonMask][2]int{
		tcell.WheelUp: {0, -1}, tcell.WheelDown: {0, 1}, tcell.WheelLeft: {-1, 0}, tcell.WheelRight: {1, 0},
	}
)

// Read returns what has happened since the event before.
func (m *Mouse) Read(event *tcell.EventMouse) []Gesture {
	x, y := event.Position()
	if notch, ok := notches[event.Buttons()]; ok {
		return []Gesture{{Kind: ecs.Scroll, X: x, Y: y, WheelX: notch[0], WheelY: notch[1]}}
	}
	button := buttons[event.Buttons()]
	if button == m.held {
		return []Gesture{{Kind: ecs.Point, Button: button, X: x, Y: y}}
	}
	var gestures []Gesture
	if m.held != "" {
		gestures = append(gestures, Gesture{Kind: ecs.Release, Button: m.held, X: x, Y: y})
	}
	if button != "" {
		gestures = append(gestures, Gesture{Kind: ecs.Press, Button: button, X: x, Y: y})
	}
	m.held = button
	return gestures
}
