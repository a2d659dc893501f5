package panel

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A list is a cursor and a window on some rows. It asks only for the rows in the window.
type list struct {
	cursor, top int
	area        image.Rectangle
}

// move takes the actions that move a cursor, and reports whether this was one.
func (l *list) move(action string, count int) bool {
	page := max(1, l.area.Dy()-1)
	by, ok := map[string]int{
		"list.up": -1, "list.down": 1, "list.page-up": -page, "list.page-down": page,
		"list.top": -count, "list.bottom": count,
	}[action]
	l.cursor = max(0, min(l.cursor+by, count-1))
	return ok
}

// scroll is move for a list that shows no cursor.
func (l *list) scroll(action string, count int) {
	l.cursor = l.top
	l.move(action, count)
	l.top = l.cursor
}

// click puts the cursor on the row at a cell. It reports whether there is one, and
// whether the cursor was on it already.
func (l *list) click(at image.Point, count int) (hit, again bool) {
	row := l.top + at.Y - l.area.Min.Y
	if !at.In(l.area) || row >= count {
		return false, false
	}
	again, l.cursor = row == l.cursor, row
	return true, again
}

// draw brings the cursor into view, with a little room around it, and draws the rows.
func (l *list) draw(c canvas.Canvas, th *theme.Theme, count int, marked bool, row func(*pen, int)) {
	width, height := c.Size()
	margin := min(2, (height-1)/2)
	l.cursor = max(0, min(l.cursor, count-1))
	l.top = max(min(l.top, l.cursor-margin), l.cursor+margin-height+1)
	l.window(c, th, count, row)
	if marked && count > 0 {
		c.Sub(0, l.cursor-l.top, width-1, 1).Restyle(th.Selected.Over)
	}
}

// window draws the rows from the top one on, and a scroll bar if there are more than fit.
func (l *list) window(c canvas.Canvas, th *theme.Theme, count int, row func(*pen, int)) {
	width, height := c.Size()
	l.area, l.top = c.Bounds(), max(0, min(l.top, count-height))
	for y := range min(height, count-l.top) {
		row(penAt(padded(c), y), l.top+y)
	}
	if count > height && height > 1 {
		thumb := max(1, height*height/count)
		c.Sub(width-1, l.top*(height-thumb)/(count-height), 1, thumb).Fill("▕", th.Muted.Style)
	}
}
