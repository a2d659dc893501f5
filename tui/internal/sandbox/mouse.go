package sandbox

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// mouse is what a drag is doing, and where it last was.
type mouse struct {
	drag dragKind
	at   image.Point
}

type dragKind uint8

const (
	noDrag dragKind = iota
	scrubbing
	panning
	selecting
)

func (l *panelsLayer) click(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	place := l.workspace.placeAt(at)
	switch {
	case place.Name == panel.EditorName:
		l.clickInCode(g)
	case g.Kind == ecs.Scroll:
		return l.scroll(g, place.Name)
	case l.bars.ActionAt(at) != "":
		return l.act(l.bars.ActionAt(at))
	case l.bars.OnTimeline(at):
		l.mouse.drag, l.rest = scrubbing, rest{}
		l.session.Pause(l.now)
		l.session.Scrub(l.bars.FrameAt(g.X))
	case place.Name == "":
	case g.Y == place.Area.Min.Y:
		// A click on a title takes the focus, and a second one fills the screen.
		plan := &l.workspace.plan
		plan.Maximised = plan.Focus == place.Name && !plan.Maximised
		l.workspace.focus(place.Name)
	default:
		return l.clickInPanel(g, place.Name)
	}
	return true
}

// drag follows the mouse as it moves, or lets go.
func (l *panelsLayer) drag(g keymap.Gesture) {
	at := image.Pt(g.X, g.Y)
	switch {
	case l.mouse.drag == selecting && g.Kind == ecs.Release:
		l.mouse.drag = noDrag
	case l.mouse.drag == selecting:
		l.code.editor.Drag(at)
	case g.Kind == ecs.Release:
		l.mouse.drag = noDrag
		l.sendToSim(g)
	case l.mouse.drag == scrubbing:
		l.session.Scrub(l.bars.FrameAt(g.X))
	case l.mouse.drag == panning:
		l.workspace.world.Lens.Pan(l.mouse.at.X-g.X, l.mouse.at.Y-g.Y)
	case l.workspace.placeAt(at).Name == panel.WorldName:
		l.sendToSim(g)
	}
	l.mouse.at = at
}

func (l *panelsLayer) sendToSim(g keymap.Gesture) {
	x, y := l.workspace.world.Lens.ToWorld(g.X, g.Y)
	l.session.Gesture(g, x, y)
}

func (l *panelsLayer) scroll(g keymap.Gesture, over panel.Name) bool {
	switch {
	case over == panel.WorldName:
		l.workspace.world.Lens.ZoomAt(-g.WheelY, g.X, g.Y)
	case l.bars.OnTimeline(image.Pt(g.X, g.Y)) && g.WheelY != 0:
		l.session.Step(history.ByFrame, g.WheelY, l.now)
	case over == "" || g.WheelY == 0:
	case !l.session.Idle():
		return false
	default:
		l.workspace.focus(over)
		l.carryOut(l.workspace.act(g.ListAction()))
	}
	return true
}

func (l *panelsLayer) clickInPanel(g keymap.Gesture, name panel.Name) bool {
	if !l.session.Idle() {
		return false
	}
	at := image.Pt(g.X, g.Y)
	l.messages.clear()
	if name == panel.WorldName && g.Button == ecs.MouseMiddle {
		l.mouse = mouse{panning, at}
		return true
	}
	if g.Button == ecs.MouseLeft {
		l.carryOut(l.workspace.panels[name].Click(at, l.workspace.view()))
	}
	// A guide tells the user where Tab leads, so a click on it leaves the focus alone.
	if name != panel.GuideName {
		l.workspace.focus(name)
	}
	switch {
	case name != panel.WorldName:
	case l.session.Status().InPast:
		// In the past a click is for looking, and must not start a new future.
		l.mouse = mouse{panning, at}
	default:
		l.sendToSim(g)
	}
	return true
}
