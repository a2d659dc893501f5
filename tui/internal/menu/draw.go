package menu

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Draw fills the screen.
func (m *Menu) Draw(c canvas.Canvas, _ time.Time) {
	th := m.theme
	width, height := c.Size()
	c.Clear()
	m.bars = panel.Bars{Theme: th, Keys: m.keys}
	header := c.Sub(0, 0, width, 1)
	header.Draw(0, 0, th.Brand.Render(" ecs-sandbox ")+th.Muted.Render("  run, step and rewind an entity component system"))
	header.Restyle(th.Bar.Over)

	listWidth := width
	if width >= 50 {
		listWidth = min(30, max(21, width/4))
	}
	m.drawList(th.Frame(c.Sub(0, 1, listWidth, height-2), "Choose", "", true))
	if len(m.items) > 0 {
		m.drawItem(c.Sub(listWidth, 1, width-listWidth, height-2), m.items[m.cursor])
	}
	hints := []panel.Hint{{Action: "list.choose", Label: "open"}, {Action: "list.down", Label: "next"}}
	if len(m.items) > 0 && m.items[len(m.items)-1].Note != "" {
		hints = append(hints, panel.Hint{Action: "list.bottom", Label: "earlier runs"})
	}
	if m.showingHelp {
		m.drawHelp(c.Sub(0, 1, width, height-2))
		hints = []panel.Hint{{Action: "close", Label: "close"}}
	} else if m.Running != "" {
		hints = append(hints, panel.Hint{Action: "close", Label: "back to " + m.Running})
	}
	if height > 2 {
		m.bars.DrawHints(c.Sub(0, height-1, width, 1), append(hints, panel.Hint{Action: "help", Label: "help"}, panel.Hint{Action: "quit", Label: "quit"}))
	}
}

func (m *Menu) drawList(c canvas.Canvas) {
	th := m.theme
	width, height := c.Size()
	var rows []int
	var lines []string
	group := ""
	for i, item := range m.items {
		if item.Group != group {
			group = item.Group
			rows, lines = append(rows, -1), append(lines, " "+th.Muted.Render(english.Safe(item.Group)))
		}
		name := english.Safe(item.Name)
		if item.Nested {
			name = "· " + name
		}
		line := "   " + name
		if i == m.cursor {
			line = th.Title.Render(" ▶ " + name)
		}
		if item.Done != nil && item.Done() {
			line += th.Good.Render(" ✓")
		}
		rows, lines = append(rows, i), append(lines, text.Truncate(line, width))
	}
	at := slices.Index(rows, m.cursor)
	top := max(0, min(at-height/2, len(rows)-height))
	m.rows, m.area = rows[top:], c.Bounds()
	c.Draw(0, 0, strings.Join(lines[top:], "\n"))
	c.Sub(0, at-top, width, 1).Restyle(th.Selected.Over)
}

func (m *Menu) drawItem(c canvas.Canvas, item Item) {
	th := m.theme
	width, height := c.Size()
	about, note := []string{th.Strong.Render(english.Safe(item.Description))}, ""
	if m.preview != nil && m.preview.session != nil {
		sim, status := m.preview.session.Run().Sim, m.preview.session.Status()
		note = th.Muted.Render("preview · " + text.Count(status.Entities, "entity"))
		about = append(about, th.Muted.Render(english.Safe(sim.Controls)))
	}
	if m.AtRisk {
		about = append(about[:1], th.Warning.Render("Opening it drops your edits to "+english.Safe(m.Running)+"."))
	}
	if m.Problem != "" {
		about = []string{th.Error.Render(english.Safe(m.Problem))}
	}
	const aboutHeight = 5
	inside := th.Frame(c.Sub(0, 0, width, height-aboutHeight), english.Safe(item.Name), note, false)
	insideWidth, insideHeight := inside.Size()
	if item.Introduction != "" {
		lines := text.Wrap(th.Text.Render(item.Introduction), insideWidth-2)
		inside.Draw(1, 0, strings.Join(lines, "\n"))
		inside = inside.Sub(0, len(lines), insideWidth, insideHeight-len(lines))
	}
	if item.Note != "" {
		words := th.Muted.Lipgloss().Width(max(1, insideWidth-4)).Align(lipgloss.Center).Render(text.Paragraph(english.SafeLines(item.Note), insideWidth-4))
		inside.Draw(2, max(0, (insideHeight-lipgloss.Height(words))/2), words)
	} else if m.preview != nil {
		m.preview.draw(inside, th)
	}
	words := text.Paragraph(strings.Join(about, "\n"), width-4)
	th.Frame(c.Sub(0, height-aboutHeight, width, aboutHeight), "About", "", false).Draw(1, 0, words)
}

// helpRows are the actions that work in the menu, with what they do there.
var helpRows = []struct{ action, does string }{
	{"list.up", "the one above"},
	{"list.down", "the one below"},
	{"list.choose", "open it"},
	{"list.top", "to the top"},
	{"list.bottom", "to the bottom, and your latest run"},
	{"close", "back to the sim that was running"},
	{"suspend", "suspend to the shell"},
	{"quit", "quit"},
}

const helpAdvice = "New here? Open the first item. " +
	"In a sim, the key for this help lists the keys that pause, step and rewind it."

// drawHelp lays the menu's keys over the middle of c.
func (m *Menu) drawHelp(c canvas.Canvas) {
	const maxWidth, keysWidth = 56, 12
	th := m.theme
	width, _ := c.Size()
	inner := max(1, min(width, maxWidth)-th.Box().GetHorizontalFrameSize())
	var lines []string
	for _, row := range helpRows {
		if i := slices.IndexFunc(m.keys, func(b keymap.Binding) bool { return b.Action == row.action && len(b.Keys) > 0 }); i >= 0 {
			lines = append(lines, text.Truncate(th.Key.Render(text.Fit(panel.KeyLabels(m.keys[i].Keys), keysWidth))+row.does, inner))
		}
	}
	lines = append(lines, th.Muted.Lipgloss().Width(inner).MarginTop(1).Render(text.Paragraph(helpAdvice, inner)))
	th.Overlay(c, " Help ", th.Box().Render(lipgloss.JoinVertical(lipgloss.Left, lines...)))
}
