// Package canvas is the grid of cells on which a screen is composed, before it
// goes to a terminal or is printed as text.
package canvas

import (
	"image"
	"strings"
)

// A Cell is one place on the screen.
type Cell struct {
	// Text is one character, with its accents. It is empty in the cells that a
	// wide character spills into.
	Text  string
	Style Style
}

// A Canvas is a window on a grid of cells, with 0, 0 at its top left. Whatever
// is drawn outside it is dropped. Copies share their cells, and the zero value is empty.
type Canvas struct {
	grid *grid
	area image.Rectangle
}

type grid struct {
	width  int
	cells  []Cell
	styles map[restyling]Style
	// cursor is the cell of the terminal's own cursor, or nil.
	cursor *image.Point
}

// New returns a blank canvas.
func New(width, height int) Canvas {
	width, height = max(width, 0), max(height, 0)
	c := Canvas{
		grid: &grid{width: width, cells: make([]Cell, width*height), styles: map[restyling]Style{}},
		area: image.Rect(0, 0, width, height),
	}
	c.Clear()
	return c
}

// Size returns the canvas's size in cells.
func (c Canvas) Size() (width, height int) { return c.area.Dx(), c.area.Dy() }

// Bounds returns where the canvas lies on the whole grid, as the mouse sees it.
func (c Canvas) Bounds() image.Rectangle { return c.area }

// Sub returns a window on part of the canvas.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	corner := c.area.Min.Add(image.Pt(x, y))
	area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))}
	return Canvas{c.grid, area.Intersect(c.area)}
}

// At returns a cell, or a blank from outside the canvas.
func (c Canvas) At(x, y int) Cell {
	if !c.contains(x, y) {
		return Cell{Text: " "}
	}
	return c.row(y)[x]
}

// Set writes a character that is known to take one cell. Use [Canvas.Print] for users' text.
func (c Canvas) Set(x, y int, char string, style Style) {
	if c.contains(x, y) {
		c.split(x, x+1, y)
		c.row(y)[x] = Cell{char, style}
	}
}

// Clear blanks every cell.
func (c Canvas) Clear() { c.Fill(" ", Style{}) }

// Fill sets every cell, as by [Canvas.Set].
func (c Canvas) Fill(char string, style Style) {
	if c.area.Empty() {
		return
	}
	for y := range c.area.Dy() {
		c.split(0, c.area.Dx(), y)
		row := c.row(y)
		for x := range row {
			row[x] = Cell{char, style}
		}
	}
}

// SetCursor shows the terminal's own cursor at a cell, which is also where an input method
// shows what is being composed. A cell outside the canvas hides it.
func (c Canvas) SetCursor(x, y int) {
	if c.grid == nil {
		return
	}
	c.grid.cursor = nil
	if c.contains(x, y) {
		c.grid.cursor = new(c.area.Min.Add(image.Pt(x, y)))
	}
}

// HideCursor takes back [Canvas.SetCursor].
func (c Canvas) HideCursor() { c.SetCursor(-1, -1) }

// Cursor returns the cursor's cell on the whole grid. It is -1, -1 while the cursor is hidden.
func (c Canvas) Cursor() image.Point {
	if c.grid == nil || c.grid.cursor == nil {
		return image.Pt(-1, -1)
	}
	return *c.grid.cursor
}

// Copy takes over the cells of a canvas of the same size.
func (c Canvas) Copy(from Canvas) {
	for y := range min(c.area.Dy(), from.area.Dy()) {
		copy(c.row(y), from.row(y))
	}
}

// Restyle changes how every cell looks, and leaves its text.
func (c Canvas) Restyle(change func(Style) Style) {
	for y := range c.area.Dy() {
		row := c.row(y)
		for x := range row {
			row[x].Style = change(row[x].Style)
		}
	}
}

// String returns the text alone: a line for each row, without trailing spaces.
func (c Canvas) String() string {
	var all, line strings.Builder
	for y := range c.area.Dy() {
		line.Reset()
		for _, cell := range c.row(y) {
			line.WriteString(cell.Text)
		}
		all.WriteString(strings.TrimRight(line.String(), " "))
		all.WriteByte('\n')
	}
	return all.String()
}

func (c Canvas) contains(x, y int) bool {
	return uint(x) < uint(c.area.Dx()) && uint(y) < uint(c.area.Dy())
}

func (c Canvas) row(y int) []Cell {
	start := (c.area.Min.Y+y)*c.grid.width + c.area.Min.X
	return c.grid.cells[start : start+c.area.Dx()]
}

// split blanks the part of a wide character that would be left over if the
// cells from x up to end were overwritten. That part may lie outside the window.
func (c Canvas) split(x, end, y int) {
	line := c.grid.cells[(c.area.Min.Y+y)*c.grid.width:][:c.grid.width]
	x, end = x+c.area.Min.X, end+c.area.Min.X
	for cut := line[x].Text == ""; cut && x > 0; {
		x--
		cut, line[x].Text = line[x].Text == "", " "
	}
	for ; end < len(line) && line[end].Text == ""; end++ {
		line[end].Text = " "
	}
}
