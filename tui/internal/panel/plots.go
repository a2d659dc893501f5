package panel

import (
	"image"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Plots shows numbers over the latest frames. Each line has its own scale.
type Plots struct {
	// Frames is how far back they reach.
	Frames int

	list
	// chart spans so many frames, up to the newest.
	chart        image.Rectangle
	span, newest int
}

// NewPlots returns a panel that reaches back a few seconds or, for the slow trends that a sim plots itself, a minute.
func NewPlots(trends bool) *Plots {
	if trends {
		return &Plots{Frames: 3600}
	}
	return &Plots{Frames: 240}
}

const minPlotted, maxPlotted = 60, 7680

// Draw implements [Panel].
func (p *Plots) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	sampled := 0
	for _, plot := range v.Plots {
		sampled = max(sampled, len(p.shown(plot)))
	}
	p.span, p.newest = max(minPlotted, sampled), v.LastPlotted
	inside := th.Frame(c, "Plots", th.Muted.Render("last "+text.Count(sampled, "frame")), focused)
	width, height := inside.Size()
	if len(v.Plots) == 0 {
		drawEmpty(inside, th, "In the Inspector, "+v.Keys.Key("inspector.plot")+" plots a number.")
	}
	// The legend stands beside the chart if there is room for both, and else below it.
	rows := min(len(v.Plots), height/2)
	chart, legend := inside.Sub(1, 0, width-2, height-rows), inside.Sub(0, height-rows, width, rows)
	if width >= 72 {
		const legendWidth = 38
		chart, legend = inside.Sub(1, 0, width-legendWidth-3, height), inside.Sub(width-legendWidth, 0, legendWidth, height)
	}
	p.chart = chart.Bounds()
	p.drawChart(chart, v)
	p.draw(legend, th, len(v.Plots), focused, func(pen *pen, i int) {
		plot := v.Plots[i]
		values := p.shown(plot)
		if low, high := extent(values); low <= high {
			pen.right(th.Faint, formatNumber(low)+"…"+formatNumber(high), len(plot.Expression)+8)
			pen.right(th.Strong, formatNumber(values[len(values)-1]), 0)
		}
		pen.put(th.Series(i), number(i+1)+" "+tail(plot.Expression, pen.room()-2))
	})
}

func (p *Plots) shown(plot session.Plot) []float64 {
	return plot.Values[max(0, len(plot.Values)-p.Frames):]
}

func formatNumber(n float64) string { return value.OfNumber(n).String() }

// tail keeps the end of a path, which says more than its beginning.
func tail(s string, width int) string {
	if runes := []rune(s); len(runes) > width && width > 1 {
		return "…" + string(runes[len(runes)-width+1:])
	}
	return s
}

func extent(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, n := range values {
		if text.Finite(n) {
			low, high = min(low, n), max(high, n)
		}
	}
	return low, high
}

// drawChart draws the lines in braille, the newest frame at the right, each ending in its number.
func (p *Plots) drawChart(c canvas.Canvas, v *View) {
	width, height := c.Size()
	if width < 2 || height < 1 {
		return
	}
	dots := make([]canvas.Dots, width*height)
	for i, plot := range v.Plots {
		style := v.Theme.Series(i).Style
		end := traceCurve(p.shown(plot), p.span, 2*(width-1), 4*height, func(x, y int) {
			cell := &dots[y/4*width+x/2]
			*cell |= canvas.Dot(x, y)
			c.Set(x/2, y/4, cell.String(), style)
		})
		c.Print(width-1, end/4, number(i+1), style)
	}
}

// traceCurve visits the dots of a line through the values, which are the last of a span. A column
// that stands for several frames reaches from their lowest value to their highest, so that no peak
// is left out. It returns the height at which the line ends.
func traceCurve(values []float64, span, width, height int, dot func(x, y int)) (end int) {
	low, high := extent(values)
	heightOf := func(n float64) int {
		share := 0.5
		if high > low {
			share = (high/2 - n/2) / (high/2 - low/2) // halves, so that the widest range stays finite
		}
		return max(0, min(int(math.Round(share*float64(height-1))), height-1))
	}
	joined, next := false, 0
	for x := range width {
		i := (x*(span-1)+(width-1)/2)/(width-1) - (span - len(values))
		if i < 0 {
			continue
		}
		for _, n := range values[min(next, i) : i+1] {
			if !text.Finite(n) {
				joined = false
				continue
			}
			y := heightOf(n)
			if !joined {
				end = y
			}
			for between := min(y, end+1); between <= max(y, end-1); between++ {
				dot(x, between)
			}
			end, joined = y, true
		}
		next = i + 1
	}
	return end
}

// Act implements [Panel].
func (p *Plots) Act(action string, v *View) Request {
	p.move(action, len(v.Plots))
	switch {
	case action == "list.collapse":
		p.Frames = min(2*p.Frames, maxPlotted)
	case action == "list.expand":
		p.Frames = max(p.span/2, minPlotted)
	case action == "plots.add":
		return Request{Ask: &Question{Label: "plot", Answer: func(expression string) Request { return Request{Plot: expression} }}}
	case action == "plots.remove" && len(v.Plots) > 0:
		return Request{Plot: v.Plots[p.cursor].Expression}
	}
	return Request{}
}

// Click implements [Panel]: a point of the chart leads to its frame.
func (p *Plots) Click(at image.Point, v *View) Request {
	if frame := p.newest - (p.chart.Max.X-1-at.X)*(p.span-1)/max(1, p.chart.Dx()-1); at.In(p.chart) && frame >= 0 {
		return Request{Command: command.Goto{Frame: frame}}
	}
	p.click(at, len(v.Plots))
	return Request{}
}

// Hints implements [Panel].
func (p *Plots) Hints() []Hint {
	return []Hint{{"plots.add", "add"}, {"plots.remove", "remove"}, {"list.collapse", "longer"}, {"list.expand", "shorter"}}
}
