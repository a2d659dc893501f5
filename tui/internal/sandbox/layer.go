package sandbox

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// A layer takes the keys and the mouse while it is on top of the stack. The methods
// that return a bool report false if the input has to wait until the world is back from a job.
type layer interface {
	// action returns what a key means in this layer, or "".
	action(stroke keymap.Stroke) string
	press(stroke keymap.Stroke, action string) bool
	// click answers a mouse button going down, or a turn of the wheel.
	click(gesture keymap.Gesture) bool
	// hints suggests the next useful keys, the most useful first.
	hints() []panel.Hint
	// draw paints over the layers below.
	draw(whole canvas.Canvas, screen regions)
}

// A stack holds the open layers. The first is always the panels.
type stack []layer

func (s stack) top() layer           { return s[len(s)-1] }
func (s stack) panels() *panelsLayer { return s[0].(*panelsLayer) }

func (s *stack) push(l layer) { *s = append(*s, l) }
func (s *stack) pop()         { *s = (*s)[:max(1, len(*s)-1)] }

// closeAll leaves only the panels.
func (s *stack) closeAll() { *s = (*s)[:1] }

func (s stack) press(stroke keymap.Stroke, sim *session.Session, now time.Time) bool {
	// The sim hears of every release, or a key would stay down when a layer opens over it.
	if stroke.Name == "" && stroke.Phase == keymap.Up {
		sim.Stroke(stroke, now)
		return true
	}
	action := s.top().action(stroke)
	if action == "quit-now" {
		return s.panels().act(action)
	}
	return s.top().press(stroke, action)
}

func (s stack) point(gesture keymap.Gesture) bool {
	// A drag goes on, and ends, whatever has opened since it began.
	if gesture.Kind == ecs.Point || gesture.Kind == ecs.Release {
		s.panels().drag(gesture)
		return true
	}
	return s.top().click(gesture)
}
