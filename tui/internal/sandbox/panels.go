package sandbox

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// panelsLayer is the bottom layer. A key there is an action of the sandbox, an action of
// the panel with the focus, or input for the sim.
type panelsLayer struct {
	*Sandbox
	mouse mouse
	// layoutExplained is set once the user has been told why a key of their layout is no action.
	layoutExplained bool
}

func (l *panelsLayer) action(stroke keymap.Stroke) string {
	focus := l.workspace.plan.Focus
	if l.guide != nil {
		if action := l.guide.Claim(stroke, focus); action != "" {
			return action
		}
	}
	return l.keys.Action(stroke, string(focus))
}

func (l *panelsLayer) press(stroke keymap.Stroke, action string) bool {
	if action != "" {
		return l.act(action)
	}
	if stroke.Name != "" && l.workspace.plan.Focus == panel.WorldName {
		l.wake()
	}
	l.session.Stroke(stroke, l.now)
	if l.session.Status().Live {
		l.messages.clear() // It would hide the warning that a new future is about to start.
	}
	if hint := l.keys.Hint(stroke, string(l.workspace.plan.Focus)); hint != "" && !l.layoutExplained {
		l.messages.flash(panel.Notice, hint)
		l.layoutExplained = true
	}
	return true
}

// act does an action. It reports false if that has to wait for the world.
func (l *panelsLayer) act(action string) bool {
	do, global := actions[action]
	if !global || action == "restart" && l.guide != nil {
		return l.actInPanel(action)
	}
	// Whether to ask before quitting depends on edits that may still be in line.
	_, slow := l.session.Busy(l.now)
	if action == "quit" && l.session.Editing() && !slow {
		return false
	}
	l.messages.clear()
	if keymap.MovesTime(action) {
		l.rest = rest{} // From here on the user decides when it plays.
	}
	do(l.Sandbox)
	l.workspace.keepFocusShown()
	return true
}

func (l *panelsLayer) actInPanel(action string) bool {
	// A panel acts on what the keys before this one have led to.
	if !l.session.CaughtUp() {
		return false
	}
	l.messages.clear()
	l.carryOut(l.workspace.act(action))
	return true
}

func (l *panelsLayer) draw(_ canvas.Canvas, screen regions) {
	l.drawStatus(screen.status)
	if err := l.messages.loadError; err != nil && (!l.code.isEditing || !l.code.editor.HasMark()) {
		panel.DrawLoadError(screen.body, l.workspace.theme, trace.WithLog(err))
	}
}

// drawStatus fills the row above the hints with whatever is most pressing. Usually that is the timeline.
func (l *panelsLayer) drawStatus(c canvas.Canvas) {
	status := l.session.Status()
	message := l.messages.current(status.Playing, l.now)
	busy, slow := l.session.Busy(l.now)
	switch {
	case slow:
		l.bars.DrawBusy(c, busy)
	case message.text != "":
		l.bars.DrawTimeline(c, status, message.tone, message.text)
	case l.rebuilder.notice() != "":
		l.bars.DrawTimeline(c, status, panel.Notice, l.rebuilder.notice())
	case status.Live:
		l.bars.DrawTimeline(c, status, panel.Notice, "going on now starts a new future")
	case status.InPast:
		l.bars.DrawTimeline(c, status, panel.Notice, "edits and sim keys start a new future")
	default:
		l.bars.DrawTimeline(c, status, panel.Plain, "")
	}
}

// carryOut does what a panel asks for.
func (m *Sandbox) carryOut(r panel.Request) {
	if r.Command != nil {
		m.session.Do(r.Command, m.now)
	}
	for _, c := range r.Commands {
		m.session.Do(c, m.now)
	}
	if r.Line != "" {
		m.session.Exec(r.Line, m.now)
	}
	if r.Edit != nil {
		m.session.Edit(*r.Edit)
	}
	if r.Seek != nil {
		m.session.Pause(m.now)
		m.session.Seek(*r.Seek)
	}
	if r.Ask != nil {
		m.layers.push(newPrompt(m, *r.Ask))
	}
	if r.Reveal != nil {
		m.workspace.reveal(*r.Reveal)
	}
	if _, plots := r.Command.(command.Plot); plots {
		m.workspace.plan.Drawer = "" // It would cover the plot.
	}
	if r.Pick != "" {
		m.workspace.systems.Pick(r.Pick)
	}
	if r.Code != nil {
		m.workspace.showCode(*r.Code)
	}
	if r.Cause != 0 {
		m.session.Pause(m.now)
		m.session.SeekSpawn(r.Cause)
		m.workspace.showCause(r.Cause)
	}
	if r.Open != "" {
		m.workspace.toggleDrawer(r.Open)
	}
	if r.ShowOutput {
		m.workspace.events.ShowOutput()
	}
	if r.EditScript {
		editScript(m)
	}
	if r.Say != "" {
		m.messages.say(panel.Plain, r.Say)
	}
	m.followGuide()
}
