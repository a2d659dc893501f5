package panel

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A legend has a row for each curve: its number and name, its latest value, and its range.
type legend struct {
	curves    []curve
	nameWidth int
	// latest and ranges are empty for a curve without a value.
	latest, ranges []string
}

func newLegend(curves []curve) legend {
	l := legend{curves: curves, latest: make([]string, len(curves)), ranges: make([]string, len(curves))}
	for i, c := range curves {
		l.nameWidth = max(l.nameWidth, text.Width(c.name))
		if low, high := extent(c.values); low <= high {
			// An ellipsis would become a decimal point in ASCII.
			l.latest[i], l.ranges[i] = formatNumber(c.values[len(c.values)-1]), formatNumber(low)+".."+formatNumber(high)
		}
	}
	return l
}

func formatNumber(n float64) string { return value.OfNumber(n).String() }

// divide puts the legend beside the charts in a panel that is wide and low, and else below them.
// Its width does not depend on the values, so the charts stand still while those change.
func (l legend) divide(c canvas.Canvas) (charts, legend canvas.Canvas) {
	const forValues, widestBeside, tallCharts, spaciousCharts = 24, 38, 13, 22
	width, height := c.Size()
	wanted := l.nameWidth + forValues
	if beside := min(wanted, widestBeside); width >= 72 && height-len(l.curves) < tallCharts {
		return c.Sub(1, 0, width-beside-4, height), c.Sub(width-beside, 0, beside, height)
	}
	rows, gap := min(len(l.curves), (height+1)/2), 0
	if height-rows >= spaciousCharts {
		gap = 1
	}
	return padded(c.Sub(0, 0, width, height-rows-gap)), c.Sub(0, height-rows, min(width, wanted+forValues/2), rows)
}

func widest(texts []string) (width int) {
	for _, s := range texts {
		width = max(width, text.Width(s))
	}
	return width
}

// drawRow leaves out the ranges rather than cut a name, unless they stand in for axes that are not shown.
func (l legend) drawRow(pen *pen, th *theme.Theme, i int, overlaid bool) {
	c, forName := l.curves[i], l.nameWidth
	if overlaid {
		forName = min(forName, 8)
	}
	pen.put(c.ink, number(c.number)+" ")
	pen.right(th.Faint, text.Fit(l.ranges[i], widest(l.ranges)), forName+widest(l.latest))
	pen.right(th.Strong, l.latest[i], 0)
	pen.put(c.ink, text.TruncateLeft(english.Safe(c.name), pen.room()))
}
