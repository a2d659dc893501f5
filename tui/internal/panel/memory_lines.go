package panel

import (
	"slices"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A cache line is drawn as eight cells, each of which stands for the bytes of one number.
const cellBytes, cellsInLine = 8, memory.LineBytes / 8

// A lineGrid places cache lines in rows, from left to right.
type lineGrid struct{ cellWidth, inRow, rows int }

// gridOfLines takes the widest cells that still leave room for enough lines to compare.
func gridOfLines(width, height int) (grid lineGrid) {
	const enough = 24
	for cellWidth := 4; cellWidth >= 1 && grid.capacity() < enough; cellWidth-- {
		grid = lineGrid{cellWidth, (width + 1) / (cellWidth*cellsInLine + 1), max(0, height)}
	}
	return grid
}

func (g lineGrid) capacity() int { return g.inRow * g.rows }

// rowsThatFit returns the rows to draw: as many as have room in every layout, so that the three pictures can
// be compared. If those are very few, a layout may overflow instead. While stepping, they include the row in hand.
func (l loopOnShow) rowsThatFit(capacity int) (from, to int) {
	rowsWithin := func(lines int, layout memory.Layout) int {
		return sort.Search(min(l.Rows, lines*memory.LineBytes), func(rows int) bool { return l.Lines(layout, rows+1) > lines })
	}
	inEvery := min(rowsWithin(capacity, memory.Objects), rowsWithin(capacity, memory.Tables), rowsWithin(capacity, memory.Sparse))
	count := max(1, inEvery, rowsWithin(capacity/5, memory.Tables))
	if l.isStepping {
		from = max(0, l.done-1) / count * count
	}
	return from, min(l.Rows, from+count)
}

// draw ends in "and more" if the loop has further rows, or the lines do not fit.
func (g lineGrid) draw(c canvas.Canvas, lines []memory.Line, hasMore bool, loop loopOnShow, th *theme.Theme) {
	if g.capacity() == 0 {
		return
	}
	place := func(i int) (x, y int) { return i % g.inRow * (g.cellWidth*cellsInLine + 1), i / g.inRow }
	if len(lines) > g.capacity() {
		lines, hasMore = lines[:g.capacity()-1], true
	}
	if hasMore && len(lines) < g.capacity() {
		x, y := place(len(lines))
		c.Print(x, y, "and more", th.Muted.Style)
	}
	for i, line := range lines {
		x, y := place(i)
		for cell := range cellsInLine {
			glyph, ink := "·", th.Border
			if !loop.isStepping || line.FirstRow < loop.done {
				glyph, ink = loop.lookOfByte(byteToShow(line.Bytes[cell*cellBytes:][:cellBytes]), th)
			}
			c.Sub(x+cell*g.cellWidth, y, g.cellWidth, 1).Fill(glyph, ink.Style)
		}
	}
}

// byteToShow picks one for a cell: a component's if there is one, or else a lookup's.
func byteToShow(bytes []memory.Byte) memory.Byte {
	for _, isWanted := range []func(memory.Byte) bool{
		func(b memory.Byte) bool { return b.Component >= 0 },
		func(b memory.Byte) bool { return b.Component == memory.Lookup },
	} {
		if at := slices.IndexFunc(bytes, isWanted); at >= 0 {
			return bytes[at]
		}
	}
	return bytes[0]
}

// lookOfByte draws low what the loop does not use, and half high what has come early for a later row.
func (l loopOnShow) lookOfByte(b memory.Byte, th *theme.Theme) (glyph string, ink theme.Ink) {
	const high, half, low = "▆", "▄", "▃"
	if b.Component == memory.Unused {
		return low, th.Border
	}
	glyph, ink = "▅", th.Text
	if b.Component >= 0 {
		glyph, ink = high, th.Series(b.Component)
	}
	switch {
	case l.isStepping && b.Row >= l.done:
		glyph = half
	case th.Colorless && b.Component >= 0:
		glyph, _ = text.FirstChar(number(b.Component + 1))
	}
	return glyph, ink
}
