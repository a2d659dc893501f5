package session

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// A Series is an expression's value at the ends of the latest frames, oldest first.
type Series struct {
	Expression string
	// Plot counts from 0. The series of one plot share a scale, and stand next to each other in a list.
	Plot   int
	Values []float64
}

// fillPlots finds the samples that are missing. Play waits for that, so it gets only the cheap ones.
func fillPlots(ctx context.Context, t *debugger.Timeline, frames int, playing bool) {
	if playing {
		frames = max(1, t.CheapFrames(frames))
	}
	_ = t.Plots.Fill(ctx, frames) // The plots then show as much as there is.
}

// series returns what has been sampled up to the position.
func (s *Session) series() (all []Series) {
	for plot, expressions := range s.timeline.Plots.All() {
		for _, expression := range expressions {
			all = append(all, Series{expression, plot, s.timeline.Plots.Values(expression, s.wanted.PlotFrames)})
		}
	}
	return all
}
