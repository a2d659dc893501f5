package sandbox

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/layout"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Draw fills the screen. While a job has the world, the panels stay as they were.
func (m *Sandbox) Draw(c canvas.Canvas, now time.Time) {
	width, height := c.Size()
	// The bars give way one by one in a very low window.
	header, footer := min(1, height), max(0, min(2, height-4))
	body := image.Rect(0, header, width, height-footer)
	if m.picture.Bounds() != c.Bounds() {
		m.picture = canvas.New(width, height)
	}
	if m.session.Idle() {
		m.drawPanels(body)
	}
	c.Copy(m.picture)

	status := m.session.Status()
	m.bars.DrawHeader(c.Sub(0, 0, width, header), m.session.Run().Sim.Name, status)
	m.drawStatus(c.Sub(0, height-2, width, footer-1), status, now)
	if bottom := c.Sub(0, height-1, width, 1); m.prompt != nil {
		m.prompt.draw(bottom, m.theme)
	} else if footer > 0 {
		m.bars.DrawHints(bottom, m.hints(status, now))
	}
	if m.broken != "" {
		m.drawBroken(sub(c, body))
	}
	if m.help != nil {
		m.help.Draw(sub(c, body), m.theme, m.remarks())
	}
}

func sub(c canvas.Canvas, area image.Rectangle) canvas.Canvas {
	return c.Sub(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (m *Sandbox) drawPanels(body image.Rectangle) {
	m.keepFocusShown()
	v := m.view()
	m.plan.Panels, m.plan.SystemsHeight, m.plan.Stepping = m.shown(), m.systems.Height(v), v.MidFrame
	m.plan.Selecting = v.Selected != 0
	m.places = layout.Arrange(body, m.plan)
	var wanted session.Wanted
	for _, place := range m.places {
		m.panels[place.Name].Draw(sub(m.picture, place.Area), v, place.Name == m.plan.Focus)
		switch place.Name {
		case panel.InspectorName:
			wanted.Writers = m.inspector.Visible()
		case panel.PlotsName:
			wanted.PlotFrames = m.plots.Frames
		}
	}
	m.session.Drawn(wanted)
}

// drawStatus fills the row above the last with whatever is most pressing. Usually that is the timeline.
func (m *Sandbox) drawStatus(c canvas.Canvas, status session.Status, now time.Time) {
	if status.Playing && now.After(m.message.until) {
		m.message = message{}
	}
	switch busy, slow := m.session.Busy(now); {
	case m.quitting:
		m.bars.DrawMessage(c, panel.Notice, "No recording holds your edits. Quit anyway? y/n")
	case slow:
		m.bars.DrawBusy(c, busy)
	case m.prompt != nil && len(m.prompt.offers) > 1:
		m.prompt.drawOffers(c, m.theme)
	case m.message.text != "" && m.prompt == nil:
		m.bars.DrawTimeline(c, status, m.message.tone, m.message.text)
	case status.Live:
		m.bars.DrawTimeline(c, status, panel.Notice, "going on now starts a new future")
	case status.InPast:
		m.bars.DrawTimeline(c, status, panel.Notice, "edits and sim keys start a new future")
	default:
		m.bars.DrawTimeline(c, status, panel.Plain, "")
	}
}

// drawBroken lays the reason why the sim's files do not load over the top of the panels.
func (m *Sandbox) drawBroken(c canvas.Canvas) {
	width, height := c.Size()
	var lines []string
	for line := range strings.Lines(m.broken) {
		lines = append(lines, text.Wrap(text.Safe(strings.TrimRight(line, "\r\n")), max(1, width-4))...)
	}
	note := m.theme.Alarm.Render(" the last good version runs on ")
	inside := m.theme.Frame(c.Sub(0, 0, width, min(len(lines)+2, height/2)), "This save does not load", note, true)
	for y, line := range lines {
		inside.Print(1, y, line, m.theme.Error.Style)
	}
}

// remarks go below the keys in the help.
func (m *Sandbox) remarks() string {
	holds := "This terminal does not report key releases, so holds are inferred."
	if m.keyReleases {
		holds = "This terminal reports key releases."
	}
	status := m.session.Status()
	return fmt.Sprintf("Other keys go to the sim; while paused they toggle. %s History takes %d of %d MiB.", holds, status.Memory>>20, status.Budget>>20)
}
