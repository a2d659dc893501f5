package debugger

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
)

// Reload returns a timeline that runs new code. It stands before Startup, with all
// frames and edits as its known future and this timeline's run as its old one. It
// takes over the stops, and the recording under its new origin. ctx is as for [Open].
//
// Each edit follows its entity by how it was spawned, or is left out with a warning.
func (t *Timeline) Reload(ctx context.Context, build func() (*ecs.App, error), origin recording.Origin) (*Timeline, error) {
	options, past := t.options, t.Past()
	options.Build, options.Origin, options.Recording = build, origin, nil
	past.MarkForeign()
	next, err := open(ctx, options, past)
	if err != nil {
		return nil, err
	}
	next.Stops.Adopt(t.Stops)
	next.Plots.Set(t.Plots.Texts())
	next.Comparing = t.Comparing
	next.Futures.Against(t.formerRun())
	t.Recorder.HandOver(next.Recorder)
	return next, nil
}

// Abandon takes back a [Timeline.Reload], so that this timeline goes on with its files.
func (t *Timeline) Abandon(ctx context.Context, reloaded *Timeline) error {
	return t.Recorder.TakeBack(ctx, reloaded.Recorder)
}

// ReloadKeeping goes on with new code and the same world, from the end of the frame.
// What does not fit the new code's types becomes a warning. The history before stays
// as it was, but a recording ends here. After an error the old code goes on: see [CannotKeep].
func (t *Timeline) ReloadKeeping(ctx context.Context, build func() (*ecs.App, error), origin recording.Origin) error {
	code := &replay.Code{Build: build, Source: origin.Source()}
	if latest := t.LatestCode(); latest != nil {
		code.First = latest.First
	} else {
		code.First = &replay.Code{Build: t.options.Build, Source: t.options.Origin.Source()}
	}
	var former compare.FormerRun
	err := t.ChangeCode(ctx, code, func() {
		former = t.formerRun()
		former.Parted = t.Position()
		t.Recorder.BeforeCodeChange(origin)
	})
	if err != nil {
		return err
	}
	t.options.Build, t.options.Origin, t.options.Recording = build, origin, nil
	t.Futures.Against(former)
	t.Stops.FollowLines()
	return nil
}

// CannotKeep reports whether an error of ReloadKeeping is about the world, and not about the new code.
func CannotKeep(err error) bool {
	_, refused := errors.AsType[*replay.CannotKeepError](err)
	return refused
}

func (t *Timeline) formerRun() compare.FormerRun {
	return compare.FormerRun{Build: t.FirstBuild(), Journal: t.Past().Journal}
}

// Follow rewrites the ids in an expression, which meant entities at the position of the
// timeline before a reload, to mean the same ones here. It reports false unless it is sure of all.
func (t *Timeline) Follow(old *Timeline, source string) (string, bool) {
	ids := map[ecs.Entity]ecs.Entity{}
	for _, e := range expression.IDs(source) {
		found, sure := t.Find(old.Identify(e))
		if !sure {
			return "", false
		}
		ids[e] = found
	}
	return expression.ReplaceIDs(source, ids), true
}
