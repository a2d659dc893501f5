package panel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// From these heights on, Memory has room for more than the least.
const roomyMemory, tallMemory = 15, 24

// drawLayouts gives each layout a column: its total, a bar, some of its lines, and the bytes that it has moved.
func drawLayouts(c canvas.Canvas, loop loopOnShow, v *View) {
	const gap = 3
	width, height := c.Size()
	top, totalRows, movedRows := 0, 2, 2
	switch {
	case height >= tallMemory:
		top, totalRows, movedRows = 1, 3+largeRows, 4
	case height >= roomyMemory:
		top, totalRows, movedRows = 1, 3, 4
	case height < 8:
		movedRows = 0
	}
	columnWidth := (width - 2*gap) / len(memory.Layouts)
	column := func(layout memory.Layout, y, rows int) canvas.Canvas {
		return c.Sub(int(layout)*(columnWidth+gap), y, columnWidth, rows)
	}
	lines := loop.Totals()
	legendRow := height - movedRows - 1
	grid := gridOfLines(columnWidth, legendRow-top-totalRows)
	from, to := loop.rowsThatFit(grid.capacity())
	for _, layout := range memory.Layouts {
		drawTotal(column(layout, top, totalRows), layout, loop, lines, v.Theme)
		grid.draw(column(layout, top+totalRows, grid.rows), loop.Picture(layout, from, to, grid.capacity()+1), to < loop.Rows, loop, v.Theme)
	}
	drawMemoryLegend(penAt(c, legendRow), loop, from, to, v.Theme)

	if movedRows == 0 {
		return
	}
	moves, bytes := memory.Moved(v.World)
	y := height - movedRows
	if movedRows > 2 {
		y++
	}
	drawRule(penAt(c, y), v.Theme, fmt.Sprintf("bytes moved by this frame's inserts and removes (%s)", text.Grouped(moves)))
	for _, layout := range memory.Layouts {
		drawMoved(column(layout, y+1, height-y-1), layout, bytes, v.Theme)
	}
}

// drawTotal names a layout, and shows its lines as a figure and as a bar.
func drawTotal(c canvas.Canvas, layout memory.Layout, loop loopOnShow, lines memory.Figures, th *theme.Theme) {
	width, height := c.Size()
	total, ink := lines[layout], layoutInk(layout, th)
	fetched, unit := total, " "+english.Plural(total, "line")
	if loop.isStepping {
		fetched, unit = loop.Lines(layout, loop.done), " of "+text.Grouped(total)
	}
	head := penAt(c, 0).put(ink, layout.String())
	barRow := 1
	if figure := text.Grouped(fetched); height > largeRows && largeWidth(figure)+len(unit) <= width {
		drawLarge(c.Sub(0, 1, width, largeRows), figure, ink)
		penAt(c, largeRows).skip(largeWidth(figure)).put(th.Muted, unit)
		barRow += largeRows
	} else {
		head.right(th.Muted, unit[1:], len(figure)+1).right(th.Strong, figure, 0)
		barRow = max(1, height-2)
	}
	if layout == memory.Tables {
		head.putWhole(th.Faint, " (this engine)")
	}
	most := float64(max(1, slices.Max(lines[:])))
	bar := penAt(c, barRow)
	bar.bar(ink, float64(fetched)/most)
	if loop.isStepping {
		bar.put(th.Border, strings.Repeat("░", max(0, int(float64(width)*float64(total)/most)-bar.x)))
	}
	if total > 0 {
		penAt(c, barRow+1).put(th.Muted, text.Percent(float64(loop.UsedBytes)/float64(total*memory.LineBytes))+" named by the query")
	}
}

func layoutInk(layout memory.Layout, th *theme.Theme) theme.Ink {
	if layout == memory.Tables {
		return th.Key
	}
	return th.Strong
}

func drawMoved(c canvas.Canvas, layout memory.Layout, bytes memory.Figures, th *theme.Theme) {
	_, height := c.Size()
	pen := penAt(c, 0).put(th.Strong, text.Fit(text.Bytes(bytes[layout]), 10))
	if height > 1 {
		pen = penAt(c, 1)
	}
	pen.bar(layoutInk(layout, th), float64(bytes[layout])/float64(max(1, slices.Max(bytes[:]))))
}

func drawRule(pen *pen, th *theme.Theme, title string) {
	pen.put(th.Border, "┄ ").put(th.Muted, title).skip(1)
	pen.put(th.Border, strings.Repeat("┄", max(0, pen.room())))
}

func drawMemoryLegend(pen *pen, loop loopOnShow, from, to int, th *theme.Theme) {
	for i, component := range loop.Components {
		glyph, ink := loop.lookOfByte(memory.Byte{Component: i, Row: -1}, th)
		pen.put(ink, glyph+" "+component.Name).put(th.Muted, " "+text.Bytes(component.Bytes)).skip(2)
	}
	entry := func(b memory.Byte, name string) {
		if glyph, ink := loop.lookOfByte(b, th); pen.room() >= len(name)+2 {
			pen.put(ink, glyph).skip(1).put(th.Muted, name).skip(2)
		}
	}
	entry(memory.Byte{Component: memory.Unused, Row: -1}, "unused")
	entry(memory.Byte{Component: memory.Lookup, Row: -1}, "lookup")
	if loop.isStepping && len(loop.Components) > 0 {
		entry(memory.Byte{Component: 0, Row: loop.done}, "for a later row")
	}
	if to-from < loop.Rows {
		pen.right(th.Text, fmt.Sprintf("only rows %s–%s", text.Grouped(from+1), text.Grouped(to)), -1)
	} else {
		pen.right(th.Faint, "each block is a line of 64 B", -1)
	}
}
