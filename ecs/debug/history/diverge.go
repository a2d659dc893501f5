package history

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A divergence is a run that agreed with history at one moment, but not at a later snapshot.
type divergence struct {
	agreed moment
	with   snapshot
}

func (d *divergence) Error() string {
	return fmt.Sprintf("frames %d to %d went differently when run again", d.agreed.Frame, d.with.at.Frame)
}

// An UnrepeatableError says that even a fresh run with the same input went
// differently, so the past cannot be shown.
type UnrepeatableError struct{ difference string }

func (e *UnrepeatableError) Error() string {
	return fmt.Sprintf("this sim does not repeat itself, so its past cannot be shown: %s. %s", e.difference, replay.UnrepeatableAdvice)
}

// explain finds the system to blame for a divergence. rerun is the world in which it was seen.
func (d *divergence) explain(ctx context.Context, runs *runContext, rerun *inspect.World) error {
	found, err := replay.CompareFreshRuns(ctx, runs.build, runs.build, runs.track.journal, d.agreed.Frame, d.with.at.Frame)
	if found == nil && err == nil {
		found, err = d.blameWriter(ctx, runs, rerun)
	}
	if err != nil {
		return err
	}
	return &UnrepeatableError{found.String()}
}

// blameWriter is for runs that agree with each other but not with history, as when
// a system reads a clock that ticks in seconds. It names the last system to have
// written the first value that differs.
func (d *divergence) blameWriter(ctx context.Context, runs *runContext, rerun *inspect.World) (*replay.Difference, error) {
	found := &replay.Difference{At: d.with.at.Position, Was: d.with.world, Is: rerun}
	change, known := found.Change()
	if !known {
		return found, nil
	}
	r, err := runs.newRunner()
	var last value.Value
	for err == nil && r.Moment().Before(d.with.at) {
		w := r.advance().World
		if now, _ := w.Read(change.Path); !now.Equal(last) {
			turn, _ := w.LastTurn()
			last, found.System, found.At = now, turn.System, w.Position()
		}
		err = ctx.Err()
	}
	return found, err
}
