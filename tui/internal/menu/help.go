package menu

import (
	"slices"

	"github.com/charmbracelet/lipgloss"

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
	width, _ := c.Size()
	inner := max(1, min(width, maxWidth)-th.Box().GetHorizontalFrameSize())
	var lines []string
	for _, row := range helpRows {
		if i := slices.IndexFunc(m.keys, func(b keymap.Binding) bool { return b.Action == row.action && len(b.Keys) > 0 }); i >= 0 {
			lines = append(lines, text.Truncate(th.Key.Render(text.Fit(panel.KeyLabels(m.keys[i].Keys), keysWidth))+row.does, inner))
		}
	}
	lines = append(lines, th.Muted.Lipgloss().Width(inner).MarginTop(1).Render(helpAdvice))
	th.Overlay(c, " Help ", th.Box().Render(lipgloss.JoinVertical(lipgloss.Left, lines...)))
}
