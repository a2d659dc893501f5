package sandbox

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// mouse is what a drag is doing, and where it last was.
type mouse struct {
	drag drag
	at   image.Point
}

type drag uint8

const (
	noDrag drag = iota
	scrubbing
	panning
)

// handleGesture reports false if the gesture has to wait for the world.
func (m *Sandbox) handleGesture(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	place, _ := m.placeAt(at)
	switch {
	case g.Kind == ecs.Release:
		m.mouse.drag = noDrag
		m.pointInWorld(g)
	case g.Kind == ecs.Point:
		m.moveMouse(g, place.Name)
	case m.help != nil && g.Kind == ecs.Scroll:
		m.help.Act(wheelAction(g))
	case m.help != nil:
		return m.leaveHelp(m.help.Click(at))
	case m.capturing && place.Name == panel.WorldName:
		m.pointInWorld(g)
	case g.Kind == ecs.Scroll:
		return m.scroll(g, place.Name)
	case m.bars.ActionAt(at) != "":
		return m.pressButton(m.bars.ActionAt(at))
	case m.bars.OnTimeline(at):
		m.mouse.drag = scrubbing
		m.session.Pause(m.now)
		m.session.Scrub(m.bars.FrameAt(g.X))
	case place.Name == "":
	case g.Y == place.Area.Min.Y:
		// A title takes the focus, and then fills the screen.
		m.plan.Maximised = m.plan.Focus == place.Name && !m.plan.Maximised
		m.focus(place.Name)
	default:
		return m.click(g, place.Name)
	}
	return true
}

func (m *Sandbox) pressButton(action string) bool {
	if m.quitting {
		m.confirmQuit(keymap.Stroke{}, action)
		return true
	}
	m.prompt = nil
	return m.act(action)
}

func (m *Sandbox) moveMouse(g keymap.Gesture, over panel.Name) {
	switch {
	case m.mouse.drag == scrubbing:
		m.session.Scrub(m.bars.FrameAt(g.X))
	case m.mouse.drag == panning:
		m.world.Lens.Pan(m.mouse.at.X-g.X, m.mouse.at.Y-g.Y)
	case over == panel.WorldName:
		m.pointInWorld(g)
	}
	m.mouse.at = image.Pt(g.X, g.Y)
}

func (m *Sandbox) pointInWorld(g keymap.Gesture) {
	x, y := m.world.Lens.ToWorld(g.X, g.Y)
	m.session.Gesture(g, x, y)
}

func wheelAction(g keymap.Gesture) string {
	switch {
	case g.WheelY < 0:
		return "list.up"
	case g.WheelY > 0:
		return "list.down"
	}
	return ""
}

func (m *Sandbox) scroll(g keymap.Gesture, over panel.Name) bool {
	switch {
	case over == panel.WorldName:
		m.world.Lens.ZoomAt(-g.WheelY, g.X, g.Y)
	case m.bars.OnTimeline(image.Pt(g.X, g.Y)) && g.WheelY != 0:
		m.session.Step(debug.ByFrame, g.WheelY, m.now)
	case over == "":
	case !m.session.Idle():
		return false
	default:
		m.focus(over)
		m.carryOut(m.panels[over].Act(wheelAction(g), m.view()))
	}
	return true
}

func (m *Sandbox) click(g keymap.Gesture, name panel.Name) bool {
	if !m.session.Idle() {
		return false
	}
	at := image.Pt(g.X, g.Y)
	m.prompt, m.message = nil, message{}
	if name == panel.WorldName && g.Button == ecs.MouseMiddle {
		m.mouse = mouse{panning, at}
		return true
	}
	if g.Button == ecs.MouseLeft {
		m.carryOut(m.panels[name].Click(at, m.view()))
	}
	// A guide tells the user where Tab leads, so a click on it leaves the focus alone.
	if name != panel.GuideName {
		m.focus(name)
	}
	if name != panel.WorldName {
		return true
	}
	// In the past a click is for looking, and must not start a new future.
	if m.session.Status().InPast {
		m.mouse = mouse{panning, at}
	} else {
		m.pointInWorld(g)
	}
	return true
}
