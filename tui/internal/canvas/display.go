package canvas

import (
	"image"

	"github.com/gdamore/tcell/v2"
)

// A Display shows canvases on a tcell screen. It hands over only the cells that
// changed, since tcell measures every one that it is given.
type Display struct {
	screen tcell.Screen
	width  int
	shown  []Cell
	locked map[image.Point]bool
	cursor image.Point
}

// NewDisplay returns a display that has shown nothing yet.
func NewDisplay(screen tcell.Screen) *Display {
	return &Display{screen: screen, locked: map[image.Point]bool{}}
}

// Show puts a canvas on the screen. It writes nothing if no cell has changed.
func (d *Display) Show(c Canvas) {
	width, height := c.Size()
	fresh := width != d.width || width*height != len(d.shown)
	if fresh {
		d.width, d.shown = width, make([]Cell, width*height)
		for at := range d.locked {
			d.unlock(at)
		}
		d.screen.Clear()
	}
	colors, changed := d.screen.Colors(), fresh
	var spills []image.Point
	for y := range height {
		shown, row := d.shown[y*width:][:width], c.row(y)
		for x, cell := range row {
			if cell == shown[x] {
				continue
			}
			shown[x], changed = cell, true
			d.unlock(image.Pt(x, y))
			if cell.Text == "▀" && colors > 0 { // many fonts leave a seam above this one
				cell.Text, cell.Style.Attrs = "▄", cell.Style.Attrs^Reverse
			}
			if cell.Text == "" {
				continue
			}
			_, drawn := d.screen.Put(x, y, cell.Text, cell.Style.tcell(colors))
			for next := x + max(drawn, 1); next < width && row[next].Text == ""; next++ {
				spills = append(spills, image.Pt(next, y))
			}
		}
	}
	d.reserve(c, spills)
	if at := c.Cursor(); fresh || at != d.cursor {
		d.cursor, changed = at, true
		d.screen.ShowCursor(at.X, at.Y)
	}
	if changed {
		d.screen.Show()
	}
}

// reserve keeps tcell out of the cells that a character spills into without tcell knowing,
// as a Bengali syllable does. tcell then moves the cursor to the next cell, so the row
// stays in line however wide the terminal draws the syllable.
func (d *Display) reserve(c Canvas, spills []image.Point) {
	if len(spills) == 0 {
		return
	}
	// They are blanked first, for a terminal that draws it narrower. That may
	// damage the syllable, so the whole row is then drawn again.
	for _, at := range spills {
		d.unlock(at)
		d.screen.Put(at.X, at.Y, " ", c.At(at.X, at.Y).Style.tcell(d.screen.Colors()))
	}
	d.screen.Show()
	for _, at := range spills {
		d.locked[at] = true
	}
	width, _ := c.Size()
	for _, at := range spills {
		d.screen.LockRegion(0, at.Y, width, 1, false) // unlocking marks a cell as changed
	}
	for at := range d.locked {
		d.screen.LockRegion(at.X, at.Y, 1, 1, true)
	}
}

func (d *Display) unlock(at image.Point) {
	if len(d.locked) > 0 && d.locked[at] {
		delete(d.locked, at)
		d.screen.LockRegion(at.X, at.Y, 1, 1, false)
	}
}

// Forget makes the next Show hand over every cell. Call it when tcell has lost
// them, as it does in a resize and while suspended.
func (d *Display) Forget() { d.width, d.shown = -1, nil }
