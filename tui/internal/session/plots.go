package session

import (
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// A Plot is an expression's value at the ends of the latest frames, oldest first.
type Plot struct {
	Expression string
	Values     []float64
}

// Plotted returns the expressions that are being plotted.
func (s *Session) Plotted() []string { return s.plotted }

// TogglePlot starts or stops plotting an expression.
func (s *Session) TogglePlot(expression string) {
	var at int
	s.enqueue(task{
		doing: "plotting",
		start: func() { at = slices.Index(s.plotted, expression) },
		run: func(_ context.Context, t *debugger.Timeline) Outcome {
			if at >= 0 {
				t.Plots.Remove([]string{expression})
				return Outcome{then: func() { s.plotted = slices.Concat(s.plotted[:at], s.plotted[at+1:]) }}
			}
			t.Plots.Add([]string{expression})
			return Outcome{then: func() { s.plotted = append(slices.Clip(s.plotted), expression) }}
		},
	})
}

// sample has a timeline sample some expressions from now on.
func sample(t *debugger.Timeline, expressions []string) {
	for _, expression := range expressions {
		t.Plots.Add([]string{expression})
	}
}

// fillPlots finds the samples that are missing. Play waits for that, so it gets only the cheap ones.
func fillPlots(ctx context.Context, t *debugger.Timeline, plotted []string, frames int, playing bool) {
	sample(t, plotted) // A reload may have changed the ids in them.
	if playing {
		frames = max(1, t.CheapFrames(frames))
	}
	_ = t.Plots.Fill(ctx, frames) // The plots then show as much as there is.
}

// plots returns what has been sampled up to the position.
func (s *Session) plots() []Plot {
	plots := make([]Plot, len(s.plotted))
	for i, expression := range s.plotted {
		plots[i] = Plot{expression, s.timeline.Plots.Values(expression, s.wanted.PlotFrames)}
	}
	return plots
}
