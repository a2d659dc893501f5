package theme

import (
	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Frame draws a panel's border round the edge of c, and returns the blank inside.
// The title goes at the top left and, if there is room, the styled note at the top right.
func (t *Theme) Frame(c canvas.Canvas, title, note string, focused bool) canvas.Canvas {
	width, height := c.Size()
	border, line, heading := lipgloss.RoundedBorder(), t.Border.Style, t.Text
	if focused {
		line, heading = t.FocusedBorder.Style, t.Title
	}
	if focused && t.Colorless {
		heading = t.Selected
	}
	c.Sub(0, 0, width, 1).Fill(border.Top, line)
	c.Sub(0, height-1, width, 1).Fill(border.Bottom, line)
	c.Sub(0, 0, 1, height).Fill(border.Left, line)
	c.Sub(width-1, 0, 1, height).Fill(border.Right, line)
	c.Set(0, height-1, border.BottomLeft, line)
	c.Set(width-1, height-1, border.BottomRight, line)
	c.Set(0, 0, border.TopLeft, line)
	c.Set(width-1, 0, border.TopRight, line)

	top, end := c.Sub(1, 0, width-2, 1), 0
	title = text.Truncate(title, width-4)
	if title != "" {
		end = top.Print(0, 0, " "+title+" ", heading.Style)
	}
	if start := width - 5 - text.Width(note); note != "" && start > end {
		top.Draw(start, 0, " "+note+" ")
	}
	inside := c.Sub(1, 1, width-2, height-2)
	inside.Clear()
	return inside
}

// OpenFrame is [Theme.Frame] without the bottom border, whose row goes to the inside.
func (t *Theme) OpenFrame(c canvas.Canvas, title, note string, focused bool) canvas.Canvas {
	width, height := c.Size()
	t.Frame(c, title, note, focused)
	side, inside := c.At(0, 1), c.Sub(1, 1, width-2, height-1)
	c.Sub(0, height-1, width, 1).Fill(side.Text, side.Style)
	inside.Clear()
	return inside
}

// Overlay fades c, lays a box over its middle, and returns the box's corner. The title may be empty.
func (t *Theme) Overlay(c canvas.Canvas, title, box string) (x, y int) {
	width, height := c.Size()
	x, y = max(0, (width-lipgloss.Width(box))/2), max(0, (height-lipgloss.Height(box))/2)
	c.Restyle(func(canvas.Style) canvas.Style { return t.Border.Style })
	c.Draw(x, y, box)
	c.Print(x+1, y, title, t.Title.Style)
	return x, y
}
