package sandbox

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// captureLayer hands every key to the sim, and the mouse too while it is over World.
type captureLayer struct{ *Sandbox }

func (l captureLayer) action(stroke keymap.Stroke) string {
	return l.keys.Action(stroke, keymap.Capture)
}

func (l captureLayer) press(stroke keymap.Stroke, action string) bool {
	if action == "capture" {
		l.layers.pop()
	} else {
		l.session.Stroke(stroke, l.now)
	}
	return true
}

func (l captureLayer) click(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	switch {
	case l.workspace.placeAt(at).Name == panel.WorldName:
		l.layers.panels().sendToSim(g)
	case l.bars.ActionAt(at) == "capture":
		l.layers.pop()
	default:
		return l.layers.panels().click(g)
	}
	return true
}

func (l captureLayer) hints() []panel.Hint {
	return []panel.Hint{hint("capture", "take the keys back from the sim")}
}

func (l captureLayer) draw(canvas.Canvas, regions) {}
