package debug

import (
	"context"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Reload returns a timeline that runs new code. It stands before Startup, with all
// frames and edits as its known future and this timeline's run as its old one. It
// takes over the stops, and the recording under its new origin. ctx is as for [Open].
//
// Each edit follows its entity by its [Identity], or is left out with a warning.
func (t *Timeline) Reload(ctx context.Context, build func() (*ecs.App, error), origin Origin) (*Timeline, error) {
	options, past := t.options, t.history.Past()
	options.Build, options.Origin, options.Recording = build, origin, nil
	past.MarkForeign()
	next, err := open(ctx, options, past)
	if err != nil {
		return nil, err
	}
	next.debugger.Stops.Adopt(t.debugger.Stops)
	next.debugger.Comparing = t.debugger.Comparing
	next.debugger.Futures.Against(t.formerRun())
	t.debugger.Recorder.HandOver(next.debugger.Recorder)
	return next, nil
}

// ReloadKeeping goes on with new code and the same world, from the end of the frame.
// What does not fit the new code's types becomes a warning. The history before stays
// as it was, but a recording ends here. If the code does not load, the old goes on.
func (t *Timeline) ReloadKeeping(ctx context.Context, build func() (*ecs.App, error), origin Origin) error {
	var former compare.FormerRun
	err := t.history.ChangeCode(ctx, build, func() {
		former = t.formerRun()
		former.Parted = t.history.Position()
		t.debugger.Recorder.BeforeCodeChange(origin)
	})
	if err != nil {
		return err
	}
	t.options.Build, t.options.Origin, t.options.Recording = build, origin, nil
	t.debugger.Futures.Against(former)
	return nil
}

func (t *Timeline) formerRun() compare.FormerRun {
	return compare.FormerRun{Build: t.history.FirstBuild(), Journal: t.history.Past().Journal}
}

// ReplayTime estimates how long it takes to get back to the position after [Timeline.Reload].
func (t *Timeline) ReplayTime() time.Duration { return t.history.ReplayTime() }

// An Identity says which entity is meant in a way that outlasts a reload, as an id
// does not. It goes by how the entity was spawned, and by its name.
type Identity struct{ identity replay.Identity }

// Identify describes an entity of the world at the timeline's position.
func (t *Timeline) Identify(e ecs.Entity) Identity { return Identity{t.history.Identify(e)} }

// Find returns the entity at the timeline's position that has an identity, which may
// come from the timeline before a reload. It reports false unless it is sure.
func (t *Timeline) Find(id Identity) (ecs.Entity, bool) { return t.history.Find(id.identity) }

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
//
// Its method Counterpart(ecs.Entity) gives the entity of Old that stands for one of the present world.
type Comparison = compare.Comparison

// Compare runs the future that the latest edit, fork or reload has left, up to the
// timeline's position. It reports false if there is none. The first call runs that
// future from the start, and later ones go on from there, also after being cancelled.
func (t *Timeline) Compare(ctx context.Context) (Comparison, bool, error) {
	return t.debugger.Futures.Compare(ctx)
}

// SpawnedAt returns the position just after the turn that spawned an entity, or that
// of the edit which did. It reports false for one that has long been despawned.
func (t *Timeline) SpawnedAt(e ecs.Entity) (inspect.Position, bool) { return t.history.SpawnedAt(e) }
