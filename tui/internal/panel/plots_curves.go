package panel

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// This file draws the lines of a chart in braille, and the number at the end of each.

// A curveEnd is where a curve's last value lies.
type curveEnd struct {
	curve
	height float64
}

// drawCurves draws each plot on its scale. A cell has one colour, so the chosen curve keeps its cells.
func drawCurves(c canvas.Canvas, frames frameAxis, plots [][]curve, scales []scale, chosen curve) {
	width, rows := c.Size()
	cells := make([]struct {
		dots   canvas.Dots
		chosen bool
	}, width*rows)
	var ends []curveEnd
	for i, plot := range plots {
		for _, curve := range plot {
			traceCurve(curve.values, frames, scales[i], rows, func(x, y int) {
				cell, style := &cells[y/4*width+x/2], curve.ink.Style
				cell.dots |= canvas.Dot(x, y)
				if cell.chosen = cell.chosen || curve.number == chosen.number; cell.chosen {
					style = chosen.ink.Style
				}
				c.Set(x/2, y/4, cell.dots.String(), style)
			})
			for _, n := range slices.Backward(curve.values) {
				if text.Finite(n) {
					ends = append(ends, curveEnd{curve, scales[i].height(n)})
					break
				}
			}
		}
	}
	left := frames.dotOf(max(frames.first, frames.newest))/2 + 1
	drawEnds(c.Sub(left, 0, width-left, rows), ends)
}

// traceCurve visits the dots of a line through every value, so that no peak is left out.
// The last value is that of the newest frame. One that is not finite leaves a gap.
func traceCurve(values []float64, frames frameAxis, s scale, rows int, dot func(x, y int)) {
	var from image.Point
	joined := false
	for i, n := range values {
		if !text.Finite(n) {
			joined = false
			continue
		}
		to := image.Pt(frames.dotOf(frames.newest+1-len(values)+i), dotRow(s.height(n), rows))
		if !joined {
			dot(to.X, to.Y)
			from, joined = to, true
		}
		way := to.Sub(from)
		steps := max(way.X, way.Y, -way.Y)
		for step := 1; step <= steps; step++ {
			share := float64(step) / float64(steps)
			dot(from.X+int(math.Round(share*float64(way.X))), from.Y+int(math.Round(share*float64(way.Y))))
		}
		from = to
	}
}

// dotRow returns the row of dots at a height, counted from the top.
func dotRow(height float64, rows int) int {
	return int(max(0, min(math.Round(4*(float64(rows-1)+overhang-height)), float64(4*rows-1))))
}

// widthOfEnds is the room for the numbers of some curves: a column of them, or more if there are too few rows.
func widthOfEnds(curves, highestNumber, rows int) int {
	return (curves + rows - 1) / max(1, rows) * (len(number(highestNumber)) + 1)
}

// drawEnds writes each number beside its line. Numbers that would meet move apart, and keep the order of their lines.
func drawEnds(c canvas.Canvas, ends []curveEnd) {
	if len(ends) == 0 {
		return
	}
	_, rows := c.Size()
	columns, each := (len(ends)+rows-1)/rows, len(number(ends[len(ends)-1].number))+1
	slices.SortStableFunc(ends, func(a, b curveEnd) int { return cmp.Compare(b.height, a.height) })
	// The places are counted row by row. Each number leaves enough of them for those below it.
	place := -1
	for i, end := range ends {
		place = min(max(dotRow(end.height, rows)/4*columns, place+1), rows*columns-(len(ends)-i))
		c.Print(1+place%columns*each, place/columns, number(end.number), end.ink.Style)
	}
}
