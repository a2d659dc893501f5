package sandbox

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// A Guide is an extra panel, such as a lesson's, that chooses what is run and which others are shown.
type Guide interface {
	// Its Act is also offered "restart" and every action that the sandbox itself does
	// not know, whichever panel has the focus, and its Hints always come first.
	panel.Panel
	// StepName returns that of the lesson or exercise on show.
	StepName() string
	// Panels returns the panels to show beside it, in the order of Tab.
	Panels() []panel.Name
	// TakeCue returns what it wants done since it was last asked, or nil.
	TakeCue() *Cue
	// TakeJobs returns the work that it wants begun since it was last asked.
	TakeJobs() []Job
	// Observe is shown the timeline whenever that may have changed, and must only look.
	Observe(timeline *debugger.Timeline, playing bool) panel.Request
	// Claim may give a key an action of the guide's own, which its Act then gets. Otherwise it returns "".
	Claim(stroke keymap.Stroke, focus panel.Name) string
	// Covers reports whether it has opened a view over the other panels. That view keeps the focus.
	Covers() bool
	// Close closes the latest view that it has opened, and reports false if there is none.
	Close() bool
	// Height returns how many rows it would like of an area, frame included.
	Height(width, height int) int
	// Script returns the files that the learner writes, if any.
	Script() Script
	// Saved tells it that the editor has changed the first of those, so that it need not wait to notice.
	Saved()
	// HandIn writes the learner's work to a zip, and says what that holds.
	HandIn(path string) (contents string, err error)
	// SetCode tells it whether the next picture has the code, and with that the script's diagnosis, and whether the editor has the keys.
	SetCode(isShown, isEditing bool)
}

// A Cue tells the sandbox what a guide wants on the screen. Even the zero Cue brings the guide into view, and closes the drawer.
type Cue struct {
	// KeepDrawer leaves a drawer open that does not hide the guide.
	KeepDrawer bool
	// Run, if there is one, takes the place of the present run, and is set up by Lines.
	Run   *launch.Run
	Lines []string
	// Reveal is opened in the Inspector of that run.
	Reveal inspect.Path
	// Play sets that run going, for a while.
	Play bool
	// Leave goes to the menu.
	Leave bool
}

// A Job is a guide's work off the interface's goroutine, such as running tests. The
// function that it returns is called back on that goroutine.
type Job func(ctx context.Context) (finish func() panel.Request)

// jobDoneMsg names its sandbox, because a message may outlive the one that waited for it.
type jobDoneMsg struct {
	sandbox *Sandbox
	finish  func() panel.Request
}

// guideWork returns the guide's new jobs as commands.
func (m *Sandbox) guideWork() (commands []tea.Cmd) {
	if m.guide == nil {
		return nil
	}
	ctx := m.session.Context()
	for _, job := range m.guide.TakeJobs() {
		commands = append(commands, func() tea.Msg { return jobDoneMsg{m, job(ctx)} })
	}
	return commands
}

// followGuide acts on the guide's cue, if it has one.
func (m *Sandbox) followGuide() {
	if m.guide == nil {
		return
	}
	defer m.focusCoveringGuide()
	cue := m.guide.TakeCue()
	if cue == nil {
		return
	}
	if cue.Run != nil {
		m.session.Stage(cue.Run, cue.Lines, m.now)
		m.workspace.reset(cue.Run.Sim)
		m.workspace.revealAtStart(cue.Reveal)
		m.rest = rest{}
	}
	if cue.Play {
		m.playForAWhile()
	}
	m.followScript()
	plan := &m.workspace.plan
	plan.Maximised = plan.Maximised && plan.Focus == panel.GuideName
	if !cue.KeepDrawer || m.isGuideHidden() {
		plan.Drawer = ""
	}
	m.informGuide()
	if cue.Leave {
		toMenu(m)
	}
}

// isGuideHidden reports whether the latest picture had no place for the guide.
func (m *Sandbox) isGuideHidden() bool {
	_, isShown := m.workspace.placeOf(panel.GuideName)
	return !isShown
}

// focusCoveringGuide gives the focus to a guide while it covers the other panels, and then gives it back.
func (m *Sandbox) focusCoveringGuide() {
	covered := m.guideCovers
	m.guideCovers = m.guide != nil && m.guide.Covers()
	if m.guideCovers {
		m.workspace.focus(panel.GuideName)
	} else if covered {
		m.workspace.focus(m.guide.Panels()[0])
	}
}

// closeGuideView reports whether the guide had a view to close.
func (m *Sandbox) closeGuideView() bool {
	closed := m.guide != nil && m.guide.Close()
	m.followGuide()
	return closed
}

// informGuide shows the guide the world, unless a job has it.
func (m *Sandbox) informGuide() {
	if timeline, ok := m.session.Staged(); ok && m.guide != nil {
		m.carryOut(m.guide.Observe(timeline, m.session.Status().PlayingFrames))
	}
}
