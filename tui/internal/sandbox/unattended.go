package sandbox

import (
	"cmp"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// An Unattended sandbox has no user and no clock. A program asks its session for
// things, and has it drawn.
type Unattended struct {
	*Sandbox
	// Only, if not empty, is the one panel to draw, without the bars.
	Only panel.Name
}

// Select opens an entity in the Inspector.
func (u Unattended) Select(e ecs.Entity) { u.workspace.reveal(inspect.Path{Entity: e}) }

// Wait does all that the session has been asked for, and returns the first error.
func (u Unattended) Wait() (err error) {
	var now time.Time
	for job := u.session.Work(now); job != nil; job = u.session.Work(now) {
		err = cmp.Or(err, u.finish(job()).Err)
	}
	return err
}

// ClearMessage takes the latest message off the screen, as a key would.
func (u Unattended) ClearMessage() { u.messages.clear() }

// DrawInFull draws twice, since the first picture tells what to look up for the second.
func (u Unattended) DrawInFull(c canvas.Canvas) {
	u.draw(c)
	_ = u.Wait() // A lookup that fails only leaves a gap in a panel.
	u.draw(c)
}

func (u Unattended) draw(c canvas.Canvas) {
	if u.Only == "" {
		u.Draw(c, time.Time{})
		return
	}
	w := u.workspace
	if !slices.Contains(w.shown(), u.Only) {
		w.openDrawer(u.Only)
	}
	w.focus(u.Only)
	w.plan.Maximised = true
	w.plots.BecomeFigure()
	w.draw(c, c.Bounds())
}
