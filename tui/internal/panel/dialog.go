package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A Dialog is a question in a box, with a row of buttons.
type Dialog struct {
	Title, Text string
	Buttons     []Button
	// Cursor is the button that Enter would press.
	Cursor int
	areas  []image.Rectangle
}

// A Button is one answer of a [Dialog], with the key that gives it.
type Button struct{ Key, Label string }

// Move takes the cursor to another button, going round at the ends.
func (d *Dialog) Move(by int) { d.Cursor = (d.Cursor + by + len(d.Buttons)) % len(d.Buttons) }

// ButtonAt returns the index of the button at a cell, if there is one.
func (d *Dialog) ButtonAt(at image.Point) (int, bool) {
	i := slices.IndexFunc(d.areas, at.In)
	return i, i >= 0
}

// Draw lays the dialog over the middle of c.
func (d *Dialog) Draw(c canvas.Canvas, th *theme.Theme) {
	const maxWidth = 64
	width, _ := c.Size()
	style := th.Box()
	inner := max(1, min(width, maxWidth)-style.GetHorizontalFrameSize())

	buttons := make([]string, len(d.Buttons))
	for i, button := range d.Buttons {
		buttons[i] = th.Button(i == d.Cursor).Render(english.Safe(KeyLabel(button.Key) + ": " + button.Label))
	}
	choices := strings.Join(buttons, "  ")
	stacked := lipgloss.Width(choices) > inner
	if stacked {
		choices = lipgloss.JoinVertical(lipgloss.Left, buttons...)
	}
	question := lipgloss.JoinVertical(lipgloss.Left,
		th.Title.Lipgloss().Render(english.Safe(d.Title)), th.Text.Lipgloss().Width(inner).Render(text.Paragraph(english.SafeLines(d.Text), inner)), "")
	box := style.Render(lipgloss.JoinVertical(lipgloss.Left, question, choices))

	x, y := th.Overlay(c, "", box)

	x += style.GetBorderLeftSize() + style.GetPaddingLeft()
	y += style.GetBorderTopSize() + lipgloss.Height(question)
	d.areas = d.areas[:0]
	for _, button := range buttons {
		d.areas = append(d.areas, c.Sub(x, y, lipgloss.Width(button), 1).Bounds())
		if stacked {
			y++
		} else {
			x += lipgloss.Width(button) + 2
		}
	}
}

// DrawLoadError lays the reason why the sim's files do not load over the top of c.
func DrawLoadError(c canvas.Canvas, th *theme.Theme, reason string) {
	width, height := c.Size()
	style := th.Box().BorderForeground(theme.Lipgloss(th.Error.FG))
	inner := max(1, width-style.GetHorizontalFrameSize())
	title := th.Error.Lipgloss().Render("This save does not load") + th.Muted.Lipgloss().Render(" · the last good version still runs")
	lines := text.WrapMessage(strings.TrimRight(reason, "\r\n"), inner)
	lines = lines[:min(len(lines), max(1, height/2-3))]
	c.Draw(0, 0, style.Render(lipgloss.JoinVertical(lipgloss.Left,
		text.Fit(title, inner), th.Text.Lipgloss().Render(strings.Join(lines, "\n")))))
}
