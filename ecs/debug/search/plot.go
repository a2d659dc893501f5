package search

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Plots holds the plots of a timeline, and samples their expressions at the end of each new
// frame. Only a plot that is added later needs the past to be run again.
type Plots struct {
	history *history.History
	// plots holds the expressions of each plot, which share one scale. None is in two plots.
	plots [][]string
	// series holds one for each expression, by its source.
	series map[string]series
}

type series struct {
	expression *expression.Expression
	byFrame    map[int]float64
}

// MaxPlotted is the length of the longest plot, which has room for the frames 0 to 10,000.
const MaxPlotted = 10_001

// NewPlots listens to a timeline.
func NewPlots(h *history.History) *Plots {
	p := &Plots{history: h, series: map[string]series{}}
	h.Signals.Made.Listen(p.sample)
	h.Signals.FutureChanged.Listen(p.forgetFrom)
	return p
}

// All returns the expressions of each plot, in the order in which the plots were added.
func (p *Plots) All() [][]string { return p.plots }

// Texts returns each plot as it is written, such as "Census.s, Census.i".
func (p *Plots) Texts() []string { return english.Words(p.plots, plotText) }

func plotText(expressions []string) string { return strings.Join(expressions, ", ") }

// Set replaces the plots with those that some texts describe.
func (p *Plots) Set(texts []string) { p.become(plotsOf(texts)) }

// Are reports whether the plots are those that some texts describe.
func (p *Plots) Are(texts []string) bool {
	return slices.EqualFunc(p.plots, plotsOf(texts), slices.Equal)
}

func plotsOf(texts []string) (plots [][]string) {
	for _, text := range texts {
		plots = plotsWith(plots, syntax.SplitPlot(text))
	}
	return plots
}

// Add adds a plot, and returns its text. An expression that is in another plot moves to this one.
func (p *Plots) Add(expressions []string) string {
	p.become(plotsWith(p.plots, expressions))
	return plotText(distinct(expressions))
}

// Remove takes some expressions out of their plots.
func (p *Plots) Remove(expressions []string) { p.become(plotsWithout(p.plots, expressions)) }

func plotsWith(plots [][]string, expressions []string) [][]string {
	if len(expressions) == 0 {
		return plots
	}
	return append(plotsWithout(plots, expressions), distinct(expressions))
}

// plotsWithout leaves out a plot that becomes empty.
func plotsWithout(plots [][]string, expressions []string) (left [][]string) {
	for _, plot := range plots {
		if plot = without(plot, expressions); len(plot) > 0 {
			left = append(left, plot)
		}
	}
	return left
}

func distinct(expressions []string) (kept []string) {
	for _, source := range expressions {
		if !slices.Contains(kept, source) {
			kept = append(kept, source)
		}
	}
	return kept
}

// become goes over to other plots. An expression that stays keeps its samples.
func (p *Plots) become(plots [][]string) {
	p.plots = plots
	sources := slices.Concat(plots...)
	maps.DeleteFunc(p.series, func(source string, _ series) bool { return !slices.Contains(sources, source) })
	for _, source := range sources {
		if _, sampled := p.series[source]; sampled {
			continue
		}
		// One that does not compile has its name in the legend, and no line.
		if compiled, err := expression.Compile(source); err == nil {
			p.series[source] = series{compiled, map[int]float64{}}
			p.series[source].sample(p.history.World())
		}
	}
}

func (p *Plots) sample(step replay.Step) {
	for _, s := range p.series {
		s.sample(step.World)
	}
}

func (p *Plots) forgetFrom(at trace.Position) {
	for _, s := range p.series {
		maps.DeleteFunc(s.byFrame, func(frame int, _ float64) bool { return frame >= at.Frame })
		s.sample(p.history.World())
	}
}

func (s series) sample(w *inspect.World) {
	if !w.FrameEnded() {
		return
	}
	number, here := math.NaN(), w.Position().Frame
	switch v, _ := s.expression.Peek(w); {
	case v.Kind() == value.Number:
		number = v.Number()
	case v.Bool():
		number = 1
	case v.Kind() == value.Bool:
		number = 0
	}
	s.byFrame[here] = number
	if len(s.byFrame) > 3*MaxPlotted {
		maps.DeleteFunc(s.byFrame, func(frame int, _ float64) bool { return max(frame-here, here-frame) > MaxPlotted })
	}
}

// lacks reports whether any frame from first to last has no sample.
func (s series) lacks(first, last int) bool {
	for frame := first; frame <= last; frame++ {
		if _, has := s.byFrame[frame]; !has {
			return true
		}
	}
	return false
}

// LastFrame returns the frame at which the plots end: the latest that has ended at the timeline's position.
func (p *Plots) LastFrame() int {
	if p.history.World().FrameEnded() {
		return p.history.Position().Frame
	}
	return p.history.Position().Frame - 1
}

// Values returns an expression's value at the ends of the latest frames, oldest first. They
// reach back only as far as every frame has a sample. A value that is no number is NaN.
func (p *Plots) Values(source string, frames int) []float64 {
	var values []float64
	samples := p.series[source].byFrame
	for frame := p.LastFrame(); len(values) < min(frames, MaxPlotted); frame-- {
		number, has := samples[frame]
		if !has {
			break
		}
		values = append(values, number)
	}
	slices.Reverse(values)
	return values
}

// Fill finds the samples that the latest frames lack, in one pass for all plots. It begins
// with the newest, and what it has found stays if ctx ends. It never runs a sim
// again from the start, so the plots of a sim without keyframes can stay short.
func (p *Plots) Fill(ctx context.Context, frames int) error {
	first := p.LastFrame() + 1 - min(frames, MaxPlotted)
	if h := p.history; !h.CanRewind() {
		first = max(first, h.Position().Frame-h.CheapFrames(frames))
	}
	return p.fillFrom(ctx, first)
}

// FillAll is Fill for the longest plots, even if the sim has to run again from the start.
func (p *Plots) FillAll(ctx context.Context) error {
	return p.fillFrom(ctx, p.LastFrame()+1-MaxPlotted)
}

func (p *Plots) fillFrom(ctx context.Context, first int) error {
	h, first, last := p.history, max(0, first), p.LastFrame()
	for _, s := range p.lacking(last, last) {
		s.sample(h.World())
	}
	if len(p.lacking(first, last)) == 0 {
		return nil
	}
	for _, stretch := range h.Stretches(first) {
		if err := p.fillStretch(ctx, stretch); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plots) lacking(first, last int) []series {
	return slices.DeleteFunc(slices.Collect(maps.Values(p.series)), func(s series) bool { return !s.lacks(first, last) })
}

func (p *Plots) fillStretch(ctx context.Context, stretch history.Stretch) error {
	last := stretch.To.Frame
	if stretch.To != p.history.EndOf(last) {
		last--
	}
	lacking := p.lacking(stretch.From.Frame, last)
	if len(lacking) == 0 {
		return nil
	}
	// Samples count only once the scan has agreed with history.
	found := make([]series, len(lacking))
	for i, s := range lacking {
		found[i] = series{s.expression, map[int]float64{}}
	}
	err := p.history.Scan(ctx, stretch.From, stretch.To, func(step replay.Step) bool {
		for _, s := range found {
			s.sample(step.World)
		}
		return true
	})
	if err != nil {
		return err
	}
	for i, s := range lacking {
		maps.Copy(s.byFrame, found[i].byFrame)
	}
	return nil
}
