package search

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Plots samples the expressions that were lately asked for as history is made, so
// that asking again costs nothing.
type Plots struct {
	history *history.History
	series  []*series // the one asked for last comes last
}

type series struct {
	expression *expression.Expression
	byFrame    map[int]float64
}

const (
	maxSeries = 16
	// maxFrames is the length of the longest plot.
	maxFrames = 10_000
)

// NewPlots listens to a timeline.
func NewPlots(h *history.History) *Plots {
	p := &Plots{history: h}
	h.Listen(p)
	return p
}

// Made implements history.Listener.
func (p *Plots) Made(step replay.Step) {
	for _, s := range p.series {
		s.sample(step.World)
	}
}

// Cut implements history.Listener.
func (p *Plots) Cut() {
	for _, s := range p.series {
		maps.DeleteFunc(s.byFrame, func(frame int, _ float64) bool { return frame >= p.history.Position().Frame })
	}
}

func (s *series) sample(w *inspect.World) {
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
	if len(s.byFrame) > 3*maxFrames {
		maps.DeleteFunc(s.byFrame, func(frame int, _ float64) bool { return max(frame-here, here-frame) > maxFrames })
	}
}

// Values returns an expression's value at the ends of the latest frames, oldest
// first. It is NaN where there is none, and where finding it would take long.
func (p *Plots) Values(ctx context.Context, source string, frames int) ([]float64, error) {
	s, err := p.seriesOf(source)
	if err != nil {
		return nil, err
	}
	h := p.history
	s.sample(h.World())
	last := h.Position().Frame
	if !h.World().FrameEnded() {
		last--
	}
	first := max(0, last+1-max(0, min(frames, maxFrames)))
	if err := p.fill(ctx, s, max(first, h.Position().Frame-h.CheapFrames(last+1-first)), last); err != nil {
		return nil, err
	}
	values := make([]float64, last+1-first)
	for i := range values {
		values[i] = math.NaN()
		if s.has(first + i) {
			values[i] = s.byFrame[first+i]
		}
	}
	return values, nil
}

func (s *series) has(frame int) bool {
	_, has := s.byFrame[frame]
	return has
}

func (p *Plots) fill(ctx context.Context, s *series, first, last int) error {
	for first <= last && s.has(first) {
		first++
	}
	for first <= last && s.has(last) {
		last--
	}
	if first > last {
		return nil
	}
	// Samples count only once the scan has agreed with history.
	found := series{s.expression, map[int]float64{}}
	err := p.history.Scan(ctx, p.history.EndOf(first), p.history.EndOf(last), func(step replay.Step) bool {
		found.sample(step.World)
		return true
	})
	if err == nil {
		maps.Copy(s.byFrame, found.byFrame)
	}
	return err
}

func (p *Plots) seriesOf(source string) (*series, error) {
	if at := slices.IndexFunc(p.series, func(s *series) bool { return s.expression.String() == source }); at >= 0 {
		s := p.series[at]
		p.series = append(slices.Delete(p.series, at, at+1), s)
		return s, nil
	}
	compiled, err := expression.Compile(source)
	if err != nil {
		return nil, err
	}
	s := &series{compiled, map[int]float64{}}
	p.series = append(p.series[max(0, len(p.series)+1-maxSeries):], s)
	return s, nil
}
