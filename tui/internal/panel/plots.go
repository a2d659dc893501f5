package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Plots shows numbers over the latest frames. The lines of one plot share a scale.
type Plots struct {
	// Frames is how far back they reach.
	Frames int

	// The list is the legend, with a row for each line.
	list
	isFigure bool
	// frames is the horizontal axis of the latest picture.
	frames frameAxis
}

// NewPlots returns a panel that reaches back a few seconds or, for the slow trends that a sim plots itself, a minute.
func NewPlots(trends bool) *Plots {
	if trends {
		return &Plots{Frames: 3600}
	}
	return &Plots{Frames: 240}
}

// BecomeFigure makes the panel fit for a slide: the whole run fills it, and it has no cursor.
func (p *Plots) BecomeFigure() { p.Frames, p.isFigure = search.MaxPlotted, true }

// minPlotted keeps the axis still during a run's first second.
const minPlotted = 61

// A curve is one line of a plot.
type curve struct {
	name string
	// number counts from 1 through all plots. It stands in the legend, and at the end of the line.
	number int
	ink    theme.Ink
	values []float64
}

// curves returns those of each plot, and the number of frames in the longest.
func (p *Plots) curves(v *View) (plots [][]curve, frames int) {
	for i, series := range v.Series {
		if series.Plot == len(plots) {
			plots = append(plots, nil)
		}
		values := series.Values[max(0, len(series.Values)-p.Frames):]
		plots[series.Plot] = append(plots[series.Plot], curve{series.Expression, i + 1, v.Theme.Series(i), values})
		frames = max(frames, len(values))
	}
	return plots, frames
}

// Draw implements [Panel].
func (p *Plots) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	plots, sampled := p.curves(v)
	if len(plots) == 0 {
		p.frames = frameAxis{}
		drawEmpty(th.Frame(c, "Plots", "", focused), th, "In the Inspector, "+v.Keys.Key("inspector.plot")+" plots a number. So does `plot EXPR` in the console.")
		return
	}
	focused = focused && !p.isFigure
	if p.isFigure {
		p.frames = newFrameAxis(v.LastPlotted, sampled)
	} else {
		p.frames = newFrameAxis(v.LastPlotted, max(sampled, minPlotted))
	}
	curves := slices.Concat(plots...)
	p.cursor = min(p.cursor, len(curves)-1)
	width, height := c.Size()
	legend := newLegend(curves)
	forCharts, forLegend := legend.divide(c.Sub(1, 1, width-2, height-2))
	charts := newCharts(forCharts, plots, v.Series[p.cursor].Plot)
	th.Frame(c, "Plots", p.note(charts, th, width-len("Plots")-8), focused)
	charts.draw(th, &p.frames, curves[p.cursor])
	p.draw(forLegend, th, len(curves), focused, func(pen *pen, i int) { legend.drawRow(pen, th, i, charts.overlaid) })
}

// note names the frames and, where one axis stands beside lines of other scales, the lines that it measures.
func (p *Plots) note(charts charts, th *theme.Theme, room int) string {
	frames := "frames " + number(p.frames.first) + "–" + number(max(0, p.frames.newest))
	if !charts.overlaid {
		return th.Muted.Render(frames)
	}
	owners := "axis of " + strings.Join(english.Words(charts.plots[charts.current], func(c curve) string { return number(c.number) }), ",")
	if both := owners + " · " + frames; text.Width(both) <= room {
		return th.Muted.Render(both)
	}
	return th.Muted.Render(owners)
}

// Act implements [Panel].
func (p *Plots) Act(action string, v *View) Request {
	p.move(action, len(v.Series))
	switch {
	case action == "list.collapse":
		p.Frames = min(2*p.Frames, search.MaxPlotted)
	case action == "list.expand":
		p.Frames = max(p.frames.span/2, minPlotted)
	case action == "plots.add":
		return Request{Ask: &Question{Label: "plot", Answer: func(expressions string) Request {
			if strings.TrimSpace(expressions) == "" {
				return Request{}
			}
			return Request{Command: command.Plot{Expressions: expressions}}
		}}}
	case action == "plots.remove" && len(v.Series) > 0:
		return Request{Command: command.Plot{Expressions: v.Series[p.cursor].Expression, Off: true}}
	}
	return Request{}
}

// Click implements [Panel]: a point of a chart leads to its frame.
func (p *Plots) Click(at image.Point, v *View) Request {
	if frame, ok := p.frames.frameAt(at); ok {
		return Request{Command: command.Goto{Frame: frame}}
	}
	p.click(at, len(v.Series))
	return Request{}
}

// Hints implements [Panel].
func (p *Plots) Hints() []Hint {
	return []Hint{{"plots.add", "add"}, {"plots.remove", "remove"}, {"list.collapse", "longer"}, {"list.expand", "shorter"}}
}
