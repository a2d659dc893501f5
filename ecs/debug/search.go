package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Write is a change to one value.
//
//	struct {
//		Found    bool
//		At       inspect.Position   // just after it
//		By       string             // the label of a system or an observer, "an edit" or "the engine"
//		Kind     inspect.ChangeKind // whether the value came or went with its component or entity
//		Old, New inspect.Value
//		SetOffBy string // who set the observer off, or who asked for a state to change
//	}
type Write = search.Write

// Writers returns the last change to each path, as far as a quick search of the
// latest frames finds one. The console's "why" searches all of history.
func (t *Timeline) Writers(ctx context.Context, paths []inspect.Path) ([]Write, error) {
	return search.QuickWrites(ctx, t.history, paths)
}

// Plot returns an expression's value at the ends of up to that many frames, the
// last of which is the latest to have ended. It is NaN where there is no number,
// and where finding it would take long. Asking again after each frame is cheap.
func (t *Timeline) Plot(ctx context.Context, expression string, frames int) ([]float64, error) {
	return t.debugger.Plots.Values(ctx, expression, frames)
}
