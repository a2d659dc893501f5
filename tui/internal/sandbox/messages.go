package sandbox

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A message takes the timeline's row until the next action or, while playing, for a while.
type message struct {
	text  string
	tone  panel.Tone
	until time.Time
}

// say shows a line. What does not fit in one goes to the Console panel.
func (m *Sandbox) say(tone panel.Tone, words string) {
	words = strings.TrimRight(words, "\n")
	if m.fits(words) {
		m.flash(tone, words)
		return
	}
	m.console.Add(panel.Echo, " ")
	m.console.Add(tone, words)
	m.openDrawer(panel.ConsoleName)
}

func (m *Sandbox) flash(tone panel.Tone, line string) {
	const lasts = 4 * time.Second
	m.message = message{line, tone, m.now.Add(lasts)}
}

func (m *Sandbox) fits(words string) bool {
	width, _ := m.picture.Size()
	return !strings.Contains(words, "\n") && text.Width(words) <= cmp.Or(width, 80)-2
}

// report tells the user how a task went.
func (m *Sandbox) report(o session.Outcome) {
	switch {
	case o.Reloaded:
		m.reportReload(o)
	case o.Line != "":
		m.reportLine(o)
	case o.Err != nil:
		m.say(panel.Failure, o.Err.Error())
	case o.News != "":
		m.flash(panel.Notice, strings.ReplaceAll(strings.TrimSpace(o.News), "\n", " · "))
	}
	m.keepFocusShown()
}

func (m *Sandbox) reportLine(o session.Outcome) {
	m.console.Add(panel.Echo, ": "+o.Line)
	m.console.Add(panel.Notice, o.News)
	m.console.Add(panel.Plain, o.Answer)
	tone, words := panel.Plain, strings.TrimRight(o.Answer, "\n")
	if o.Err != nil {
		tone, words = panel.Failure, o.Err.Error()
		m.console.Add(tone, words)
	}
	switch {
	case words == "":
		m.flash(panel.Notice, strings.ReplaceAll(strings.TrimSpace(o.News), "\n", " · "))
	case !m.fits(words):
		m.openDrawer(panel.ConsoleName)
	case m.plan.Drawer != panel.ConsoleName:
		m.flash(tone, words)
	}
}

func (m *Sandbox) reportReload(o session.Outcome) {
	if o.Err != nil {
		m.broken = o.Err.Error()
		return
	}
	sim := m.session.Run().Sim
	m.broken, m.panels[panel.SourceName], m.world.Controls = "", &panel.Source{Files: sim.Files}, sim.Controls
	if o.ReplayTo > 0 {
		o.News += fmt.Sprintf(" %s replays up to frame %d.", m.options.Keys.Key("last-frame"), m.session.Status().Length)
	}
	m.flash(panel.Notice, o.News)
}
