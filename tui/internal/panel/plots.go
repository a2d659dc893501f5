package panel

import (
	"image"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Plots shows numbers over the latest frames, a frame to a dot. Each line has its own scale.
type Plots struct {
	list
	chart  image.Rectangle
	newest int
}

// Frames returns how many frames the last Draw had room for.
func (p *Plots) Frames() int { return 2 * p.chart.Dx() }

// Draw implements [Panel].
func (p *Plots) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	inside := th.Frame(c, "Plots", th.Muted.Render("last "+number(p.Frames())+" frames"), focused)
	width, height := inside.Size()
	if len(v.Plots) == 0 {
		remark(inside, th, "In the Inspector, "+v.Keys.Key("inspector.plot")+" plots a number.")
	}
	// The legend stands beside the chart if there is room for both, and else below it.
	rows := min(len(v.Plots), height/2)
	chart, legend := inside.Sub(1, 0, width-2, height-rows), inside.Sub(0, height-rows, width, rows)
	if width >= 72 {
		const legendWidth = 38
		chart, legend = inside.Sub(1, 0, width-legendWidth-1, height), inside.Sub(width-legendWidth, 0, legendWidth, height)
	}
	p.chart, p.newest = chart.Bounds(), v.World.Position().Frame
	for i, plot := range v.Plots {
		drawLine(chart, p.shown(plot), th.Series(i))
	}
	p.draw(legend, th, len(v.Plots), focused, func(pen *pen, i int) {
		plot := v.Plots[i]
		values := p.shown(plot)
		if low, high := extent(values); low <= high {
			pen.right(th.Faint, figure(low)+"…"+figure(high), len(plot.Expression)+8)
			pen.right(th.Strong, figure(values[len(values)-1]), 0)
		}
		pen.put(th.Series(i), "● "+tail(plot.Expression, pen.room()-2))
	})
}

func (p *Plots) shown(plot session.Plot) []float64 {
	return plot.Values[max(0, len(plot.Values)-p.Frames()):]
}

func figure(n float64) string { return inspect.OfNumber(n).String() }

// tail keeps the end of a path, which says more than its beginning.
func tail(s string, width int) string {
	if runes := []rune(s); len(runes) > width && width > 1 {
		return "…" + string(runes[len(runes)-width+1:])
	}
	return s
}

func finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func extent(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, n := range values {
		if finite(n) {
			low, high = min(low, n), max(high, n)
		}
	}
	return low, high
}

// drawLine joins the values with braille dots, the newest at the right edge.
func drawLine(c canvas.Canvas, values []float64, ink theme.Ink) {
	width, height := c.Size()
	low, high := extent(values)
	dots := make([]canvas.Dots, width*height)
	previous := -1
	for i, n := range values {
		if !finite(n) || height == 0 {
			previous = -1
			continue
		}
		share := 0.5
		if high > low {
			share = (high/2 - n/2) / (high/2 - low/2) // halves, so that the widest range stays finite
		}
		x, y := 2*width-len(values)+i, max(0, min(int(math.Round(share*float64(4*height-1))), 4*height-1))
		if previous < 0 {
			previous = y
		}
		for between := min(y, previous+1); between <= max(y, previous-1); between++ {
			dots[between/4*width+x/2] |= canvas.Dot(x, between)
		}
		previous = y
	}
	for at, cell := range dots {
		if cell != 0 {
			c.Set(at%width, at/width, cell.String(), ink.Style)
		}
	}
}

// Act implements [Panel].
func (p *Plots) Act(action string, v *View) Request {
	p.move(action, len(v.Plots))
	switch {
	case action == "plots.add":
		return Request{Ask: &Question{Label: "plot", Answer: func(expression string) Request { return Request{Plot: expression} }}}
	case action == "plots.remove" && len(v.Plots) > 0:
		return Request{Plot: v.Plots[p.cursor].Expression}
	}
	return Request{}
}

// Click implements [Panel]: a point of the chart leads to its frame.
func (p *Plots) Click(at image.Point, v *View) Request {
	if frame := p.newest - 2*(p.chart.Max.X-1-at.X); at.In(p.chart) && frame >= 0 {
		return Request{Line: "goto " + number(frame)}
	}
	p.click(at, len(v.Plots))
	return Request{}
}

// Hints implements [Panel].
func (p *Plots) Hints() []Hint {
	return []Hint{{"plots.add", "add"}, {"plots.remove", "remove"}, {"maximise", "fill screen"}}
}
