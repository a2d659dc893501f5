package panel

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// charts lays out the plots. Each gets a chart and a vertical axis of its own, one above the other.
// Without the rows for that they share one chart. If one scale would flatten some of them, they
// are overlaid: each keeps its scale, and the one axis is that of the current plot.
type charts struct {
	canvas   canvas.Canvas
	plots    [][]curve
	current  int
	overlaid bool
	// rows is the height of one chart, and frameRows that of the frame axis.
	rows, frameRows int
}

// minChartRows is the least in which a chart shows a shape.
const minChartRows = 3

func newCharts(c canvas.Canvas, plots [][]curve, current int) charts {
	_, height := c.Size()
	// A row stays empty between two charts.
	rowsOfEach := func(count, frameRows int) int { return (height-frameRows+1)/count - 1 }
	ch := charts{canvas: c, plots: plots, current: current}
	count := len(plots)
	if count > 1 && rowsOfEach(count, 1) < minChartRows {
		ch.overlaid, count = !fitOneScale(plots), 1
		if !ch.overlaid {
			ch.plots, ch.current = [][]curve{slices.Concat(plots...)}, 0
		}
	}
	switch {
	case height >= 10 && rowsOfEach(count, 2) >= minChartRows:
		ch.frameRows = 2
	case rowsOfEach(count, 1) >= minChartRows:
		ch.frameRows = 1
	}
	ch.rows = rowsOfEach(count, ch.frameRows)
	return ch
}

// fitOneScale reports whether the changes of every plot would still show beside the others.
func fitOneScale(plots [][]curve) bool {
	const leastShare = 1.0 / 30
	low, high := extent(valuesOf(slices.Concat(plots...)))
	return !slices.ContainsFunc(plots, func(plot []curve) bool {
		ownLow, ownHigh := extent(valuesOf(plot))
		return ownHigh > ownLow && ownHigh-ownLow < leastShare*(high-low)
	})
}

func valuesOf(curves []curve) (values []float64) {
	for _, curve := range curves {
		values = append(values, curve.values...)
	}
	return values
}

// draw also tells the frame axis where it lies. The chosen curve is drawn over the others.
func (ch charts) draw(th *theme.Theme, frames *frameAxis, chosen curve) {
	width, height := ch.canvas.Size()
	scales, left := ch.scales()
	all := slices.Concat(ch.plots...)
	// The numbers of the lines stand at the right.
	lineWidth := width - left - widthOfEnds(len(all), len(all), ch.rows)
	if lineWidth < 2 || ch.rows < 1 {
		return
	}
	bottom := height - ch.frameRows
	frames.area = ch.canvas.Sub(left, 0, lineWidth, bottom).Bounds()
	frames.draw(ch.canvas.Sub(0, bottom, width, ch.frameRows), th)
	if ch.overlaid {
		drawValueAxis(ch.canvas.Sub(0, 0, left, ch.rows), scales[ch.current], chosen.ink, chosen.ink)
		drawCurves(ch.canvas.Sub(left, 0, width-left, ch.rows), *frames, ch.plots, scales, chosen)
		return
	}
	for i := range ch.plots {
		// Rows that are left over go between the charts, so the last one stands on the frame axis.
		top := i * (bottom - ch.rows) / max(1, len(ch.plots)-1)
		drawValueAxis(ch.canvas.Sub(0, top, left, ch.rows), scales[i], th.Faint, th.Muted)
		drawGrid(ch.canvas.Sub(left, top, lineWidth, ch.rows), scales[i], th)
		drawCurves(ch.canvas.Sub(left, top, width-left, ch.rows), *frames, ch.plots[i:i+1], scales[i:i+1], chosen)
	}
}

// scales returns that of each plot, and the width that the widest of their axes needs.
func (ch charts) scales() (scales []scale, axisWidth int) {
	axisWidth = 1
	if ch.frameRows > 1 {
		axisWidth += len(frameCaption)
	}
	for _, plot := range ch.plots {
		s := newScale(valuesOf(plot), ch.rows)
		for _, tick := range s.ticks {
			axisWidth = max(axisWidth, len(tick.label)+2)
		}
		scales = append(scales, s)
	}
	return scales, axisWidth
}

func drawValueAxis(c canvas.Canvas, s scale, line, labels theme.Ink) {
	width, rows := c.Size()
	c.Sub(width-1, 0, 1, rows).Fill("│", line.Style)
	for _, tick := range s.ticks {
		c.Print(width-2-len(tick.label), rows-1-tick.row, tick.label, labels.Style)
		c.Set(width-1, rows-1-tick.row, "┤", line.Style)
	}
}

// drawGrid leads the eye from each tick across a tall chart. Without colour it would look like the lines.
func drawGrid(c canvas.Canvas, s scale, th *theme.Theme) {
	width, rows := c.Size()
	if rows < 9 || th.Colorless {
		return
	}
	ink := canvas.Style{FG: th.Border.FG.Mix(th.Background, 0.5)}
	for _, tick := range s.ticks {
		c.Sub(0, rows-1-tick.row, width, 1).Fill("─", ink)
	}
}
