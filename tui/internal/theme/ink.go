package theme

import (
	"math"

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
