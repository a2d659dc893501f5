package canvas

import "github.com/gdamore/tcell/v2"

// A Display shows canvases on a tcell screen. It hands over only the cells that
// changed, since tcell measures every one that it is given.
type Display struct {
	screen tcell.Screen
	width  int
	shown  []Cell
}

// NewDisplay returns a display that has shown nothing yet.
func NewDisplay(screen tcell.Screen) *Display { return &Display{screen: screen} }

// Show puts a canvas on the screen. It writes nothing if no cell has changed.
func (d *Display) Show(c Canvas) {
	width, height := c.Size()
	fresh := width != d.width || width*height != len(d.shown)
	if fresh {
		d.width, d.shown = width, make([]Cell, width*height)
		d.screen.Clear()
	}
	colors, changed := d.screen.Colors(), fresh
	for y := range height {
		shown := d.shown[y*width:][:width]
		for x, cell := range c.row(y) {
			if cell == shown[x] {
				continue
			}
			shown[x], changed = cell, true
			if cell.Text == "▀" && colors > 0 { // many fonts leave a seam above this one
				cell.Text, cell.Style.Attrs = "▄", cell.Style.Attrs^Reverse
			}
			if cell.Text != "" {
				d.screen.Put(x, y, cell.Text, cell.Style.tcell(colors))
			}
		}
	}
	if changed {
		d.screen.Show()
	}
}

// Forget makes the next Show hand over every cell. Call it when tcell has lost
// them, as it does in a resize and while suspended.
func (d *Display) Forget() { d.width, d.shown = -1, nil }
