package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/compare"
)

// Reload returns a timeline that runs new code. It stands before Startup, with all
// frames and edits as its known future and this timeline's run as its old one. It
// takes over the stops, and the recording under its new origin. ctx is as for [Open].
func (t *Timeline) Reload(ctx context.Context, build func() (*ecs.App, error), origin Origin) (*Timeline, error) {
	options, journal := t.options, t.history.Journal()
	options.Build, options.Origin, options.Recording = build, origin, nil
	next, err := open(ctx, options, journal)
	if err != nil {
		return nil, err
	}
	next.console.Stops.Adopt(t.console.Stops)
	next.console.Futures.Against(compare.Rival{Build: t.options.Build, Journal: journal})
	if err := t.console.Recorder.HandOver(ctx, next.console.Recorder); err != nil {
		next.history.Warn("the recording ends at the reload: " + err.Error())
	}
	return next, nil
}

// A Comparison sets the old future beside the timeline's position.
//
//	struct {
//		Old    *inspect.World   // the old future's world at the same position
//		Parted inspect.Position // where the two futures begin
//		First  string           // the first value that differs, and where; empty if none does yet
//		// Variant is set after the console's "compare swap" or "compare 30fps". It says how
//		// the run of Old differs, which is then no old future: "at 30 fps".
//		Variant string
//	}
type Comparison = compare.Comparison

// Compare runs the future that the latest edit, fork or reload has left, up to the
// timeline's position. It reports false if there is none. The first call runs that
// future from the start, and later ones go on from there, also after being cancelled.
func (t *Timeline) Compare(ctx context.Context) (Comparison, bool, error) {
	return t.console.Futures.Compare(ctx)
}
