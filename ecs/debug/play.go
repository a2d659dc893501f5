package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
)

// Play goes n units forwards, as cheaply as it can, and ends early at a stop.
// Then it returns a line that says which.
func (t *Timeline) Play(ctx context.Context, unit Unit, n int) (stop string, err error) {
	return "", t.history.Forward(ctx, unit, n, history.Playing, nil)
}
