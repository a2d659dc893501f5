package theme

import (
	"io"
	"math"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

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

// renderer writes true colour whatever the environment says. The default one would drop
// all colour under CI=1. Colours are reduced to what the terminal has on their way to it.
var renderer = func() *lipgloss.Renderer {
	r := lipgloss.NewRenderer(io.Discard)
	r.SetColorProfile(termenv.TrueColor)
	return r
}()

// Box returns the style of a box that is laid over the panels. Put what it renders on
// the screen with [canvas.Canvas.Draw].
func (t *Theme) Box() lipgloss.Style {
	return renderer.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(Lipgloss(t.FocusedBorder.FG)).Padding(0, 1)
}

// Button returns the style of a choice, which is current if Enter would pick it.
func (t *Theme) Button(current bool) lipgloss.Style {
	ink := t.Bar
	switch {
	case current:
		ink = t.Brand
	case t.Colorless:
		ink = t.Text
	}
	return ink.Lipgloss().Padding(0, 1)
}

// Lipgloss returns the ink as a style that can be given padding, borders and a size.
// For output that does not go through a canvas, give the style a Renderer of that output.
func (i Ink) Lipgloss() lipgloss.Style {
	return renderer.NewStyle().Foreground(Lipgloss(i.FG)).Background(Lipgloss(i.BG)).
		Bold(i.Attrs&canvas.Bold != 0).Faint(i.Attrs&canvas.Dim != 0).Italic(i.Attrs&canvas.Italic != 0).
		Underline(i.Attrs&canvas.Underline != 0).Reverse(i.Attrs&canvas.Reverse != 0)
}

// Lipgloss returns a colour as lipgloss takes it.
func Lipgloss(color canvas.Color) lipgloss.TerminalColor {
	if color == 0 {
		return lipgloss.NoColor{}
	}
	return lipgloss.Color(color.String())
}
