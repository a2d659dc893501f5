package sandbox

import (
	"cmp"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// messages tells the user how things went: in the timeline's row if the words fit, and
// else in the Console panel.
type messages struct {
	workspace *workspace
	latest    message
	// opening waits until the first console lines have run, since their answers would replace it.
	opening string
	// loadError says why the sim's files failed to load. It is cleared once they load.
	loadError error
	// rerunsExplained is set once the user has been told why the past has to be run again.
	rerunsExplained bool
}

// A message stays until the next action or, while playing, for a few seconds.
type message struct {
	text        string
	tone        panel.Tone
	afterReload bool
	// shown is when it was first drawn.
	shown time.Time
}

func (m *messages) clear() { m.latest = message{} }

func (m *messages) sayOpening() {
	if m.opening != "" {
		m.say(panel.Notice, m.opening)
		m.opening = ""
	}
}

// current returns the message to draw, or the zero message.
func (m *messages) current(playing bool, now time.Time) message {
	const duration = 4 * time.Second
	if m.latest.shown.IsZero() {
		m.latest.shown = now
	}
	if playing && now.Sub(m.latest.shown) > duration {
		m.clear()
	}
	return m.latest
}

// say shows some words, however many.
func (m *messages) say(tone panel.Tone, words string) {
	words = strings.TrimRight(words, "\n")
	if m.fitsInRow(words) {
		m.flash(tone, words)
		return
	}
	if m.workspace.plan.Editing {
		m.flash(tone, words) // The editor leaves the Console no place.
	}
	m.workspace.console.Add(panel.Echo, " ")
	m.workspace.console.Add(tone, words)
	m.workspace.openDrawer(panel.ConsoleName)
}

// flash shows some words in the row, and cuts them short if it must.
func (m *messages) flash(tone panel.Tone, words string) {
	m.latest = message{text: strings.ReplaceAll(strings.TrimSpace(words), "\n", " · "), tone: tone}
}

func (m *messages) fitsInRow(words string) bool {
	width, _ := m.workspace.picture.Size()
	return !strings.Contains(words, "\n") && text.Width(words) <= cmp.Or(width, 80)-2
}

// report tells the user how a task went.
func (m *messages) report(o session.Outcome) {
	switch {
	case o.Reloaded:
		m.reportReload(o)
	case o.Line != "":
		m.reportLine(o)
	case o.Err != nil:
		m.say(panel.Failure, o.Err.Error())
	case o.News != "":
		m.flash(panel.Notice, o.News)
	default:
		m.explainReruns()
	}
}

// explainReruns says, at the first step into the past, what makes that slow in this sim.
func (m *messages) explainReruns() {
	status := m.workspace.session.Status()
	if m.rerunsExplained || !status.InPast || status.RerunsBecause == "" || m.latest.text != "" || m.workspace.options.Guide != nil {
		return
	}
	m.rerunsExplained = true
	m.flash(panel.Notice, describeReruns(status))
}

func describeReruns(status session.Status) string {
	if status.RerunsBecause == "" {
		return ""
	}
	return "Going back reruns the sim: " + strings.TrimSuffix(status.RerunsBecause, ".") + "."
}

func (m *messages) reportLine(o session.Outcome) {
	console := m.workspace.console
	console.Add(panel.Echo, ": "+o.Line)
	console.Add(panel.Notice, o.News)
	console.Add(panel.Plain, o.Answer)
	tone, words := panel.Plain, strings.TrimRight(o.Answer, "\n")
	if o.Err != nil {
		tone, words = panel.Failure, o.Err.Error()
		console.Add(tone, words)
	}
	switch {
	case words == "":
		m.flash(panel.Notice, o.News)
	case !m.fitsInRow(words):
		m.workspace.openDrawer(panel.ConsoleName)
	case m.workspace.plan.Drawer != panel.ConsoleName:
		m.flash(tone, words)
	}
}

func (m *messages) reportReload(o session.Outcome) {
	if o.Err != nil {
		m.loadError = o.Err
		return
	}
	m.loadError, m.rerunsExplained = nil, false
	m.flash(panel.Notice, o.News)
	m.latest.afterReload = true
}
