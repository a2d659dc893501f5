package menu

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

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

const helpAdvice = "New here? Open playground, or take the first lesson. " +
	"In a sim, the key for this help lists the keys that pause, step and rewind it."

// drawHelp lays the menu's keys over the middle of c.
func (m *Menu) drawHelp(c canvas.Canvas) {
	const maxWidth, keysWidth = 56, 12
	th := m.theme
	width, height := c.Size()
	inner := max(1, min(width, maxWidth)-th.Box().GetHorizontalFrameSize())
	var lines []string
	for _, row := range helpRows {
		if keys := m.keysOf(row.action); keys != "" {
			lines = append(lines, text.Truncate(th.Key.Render(text.Fit(keys, keysWidth))+row.does, inner))
		}
	}
	lines = append(lines, th.Muted.Lipgloss().Width(inner).MarginTop(1).Render(helpAdvice))
	box := th.Box().Render(lipgloss.JoinVertical(lipgloss.Left, lines...))
	x, y := max(0, (width-lipgloss.Width(box))/2), max(0, (height-lipgloss.Height(box))/2)
	c.Restyle(func(canvas.Style) canvas.Style { return th.Border.Style })
	c.Draw(x, y, box)
	c.Print(x+1, y, " Help ", th.Title.Style)
}

func (m *Menu) keysOf(action string) string {
	var labels []string
	if i := slices.IndexFunc(m.keys, func(b keymap.Binding) bool { return b.Action == action }); i >= 0 {
		for _, key := range m.keys[i].Keys {
			labels = append(labels, english.Safe(panel.KeyLabel(key)))
		}
	}
	return strings.Join(labels, " ")
}
