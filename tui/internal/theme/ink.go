package theme

import (
	"fmt"
	"math"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// An Ink is one style in the three forms that panels need: for cells, for a
// piece of a line, and for a lipgloss layout.
type Ink struct {
	canvas.Style
	sequence string
}

// NewInk prepares a style for use in strings.
func NewInk(style canvas.Style) Ink {
	if style == (canvas.Style{}) {
		return Ink{}
	}
	return Ink{style, style.Sequence()}
}

// Render styles a piece of one line. Unlike lipgloss it measures nothing, so it
// is cheap enough for every word of every row.
func (i Ink) Render(s string) string {
	if i.sequence == "" || s == "" {
		return s
	}
	return i.sequence + s + "\x1b[m"
}

// Over gives a cell's style this ink's background and attributes, and keeps what
// it can of its colour. Pass it to [canvas.Canvas.Restyle] to mark a row.
func (i Ink) Over(style canvas.Style) canvas.Style {
	if style.BG != 0 {
		return style
	}
	if style.FG == 0 {
		style.FG = i.FG
	} else if math.Abs(style.FG.Brightness()-i.BG.Brightness()) < 0.35 {
		style.FG = style.FG.Mix(i.FG, 0.4)
	}
	style.BG = i.BG
	style.Attrs &^= canvas.Dim
	return style.With(i.Attrs)
}

// Lipgloss returns the ink as a style that can be given padding, borders and a size.
func (i Ink) Lipgloss() lipgloss.Style {
	return lipgloss.NewStyle().Foreground(Lipgloss(i.FG)).Background(Lipgloss(i.BG)).
		Bold(i.Attrs&canvas.Bold != 0).Faint(i.Attrs&canvas.Dim != 0).Italic(i.Attrs&canvas.Italic != 0).
		Underline(i.Attrs&canvas.Underline != 0).Reverse(i.Attrs&canvas.Reverse != 0).
		Strikethrough(i.Attrs&canvas.Strike != 0)
}

// Lipgloss returns a colour as lipgloss takes it.
func Lipgloss(color canvas.Color) lipgloss.TerminalColor {
	if color == 0 {
		return lipgloss.NoColor{}
	}
	r, g, b := color.Channels()
	return lipgloss.Color(fmt.Sprintf("#%02x%02x%02x", r, g, b))
}
