package history

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

type (
	Fuse   struct{ Left int }
	Lit    struct{}
	Bang   struct{ Of ecs.Entity }
	Tally  struct{ Bangs, Calls, Keys int }
	Ledger struct{ Seen []ecs.Entity }
)

func light(commands ecs.Commands, random ecs.ResMut[ecs.Rand], input ecs.Res[ecs.Input], tally ecs.ResMut[Tally]) {
	commands.Spawn().Insert(Fuse{1 + random.Get().IntN(9)}).ID()
	if input.Get().IsKeyPressed(ecs.Space) {
		tally.Get().Keys++
	}
}

func burn(commands ecs.Commands, fuses ecs.Query1[ecs.Mut[Fuse]], bangs ecs.EventWriter[Bang]) {
	for e, row := range fuses.All() {
		if row.Get().Left--; row.Get().Left <= 0 {
			commands.Despawn(e)
			bangs.Send(Bang{e})
		} else if row.Get().Left == 3 {
			commands.Entity(e).Insert(Lit{})
		}
	}
}

func count(bangs ecs.EventReader[Bang], gone ecs.Removed[Fuse], tally ecs.ResMut[Tally], ledger ecs.Local[Ledger]) {
	tally.Get().Bangs += bangs.Count()
	ledger.Get().Seen = slices.Collect(gone.All())
}

// fuses builds a small sim that uses most kinds of state, with one more system if it is given.
func fuses(extra func() any) func() (*ecs.App, error) {
	return func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		app.AddStartupSystem(light)
		app.AddSystemToSchedule(ecs.First, light)
		app.AddSystemToSchedule(ecs.FixedUpdate, burn)
		app.AddSystemToSchedule(ecs.FixedPostUpdate, count)
		app.AddSystem(count)
		if extra != nil {
			app.AddSystem(extra(), ecs.Named("extra"))
		}
		return app, nil
	}
}

func countInClosure() any {
	calls := 0
	return func(tally ecs.ResMut[Tally]) { calls++; tally.Get().Calls = calls }
}

var globalCalls int

func countInGlobal(tally ecs.ResMut[Tally]) { globalCalls++; tally.Get().Calls = globalCalls }

func resetGlobal() any { globalCalls = 0; return countInGlobal }

func unevenFrames(random *rand.Rand) func(int) inspect.Frame {
	return func(int) inspect.Frame {
		event := ecs.InputEvent{Kind: ecs.Press + ecs.InputKind(random.IntN(2)), Key: ecs.Space}
		return inspect.Frame{Duration: time.Duration(random.IntN(50)) * time.Millisecond, Input: []ecs.InputEvent{event}}
	}
}

// straightRun is the plain model: it follows a journal from the start, with no history.
func straightRun(t *testing.T, build func() (*ecs.App, error), journal replay.Journal, to trace.Position, edits int) *inspect.World {
	t.Helper()
	built, _ := build()
	app := inspect.Drive(built)
	must(t, app.Start(t.Context()))
	frames := append(slices.Clip(journal.Frames), inspect.Frame{})
	for w, made := app.World(), 0; ; {
		for ; made < edits && journal.Edits[made].At == w.Position(); made++ {
			_, err := app.Apply(journal.Edits[made].Edit)
			must(t, err)
		}
		if w.Position().Compare(to) >= 0 {
			return w
		}
		app.Step(frames[w.Position().Frame])
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A countdown is cancelled once it has been asked so many times, which ends a move at an exact step.
type countdown struct {
	context.Context
	asks int
}

func (i *countdown) Err() error {
	if i.asks--; i.asks < 0 {
		return context.Canceled
	}
	return nil
}

func randomMove(ctx context.Context, t *testing.T, timeline *History, random *rand.Rand) error {
	unit, n := Unit(random.IntN(3)), 1+random.IntN(4)
	switch random.IntN(12) {
	case 0, 1:
		return timeline.Forward(ctx, unit, n, Stepping, nil)
	case 2:
		return timeline.Forward(ctx, ByFrame, 10*n, Playing, func(replay.Step) bool { return random.IntN(60) > 0 })
	case 3, 4, 5:
		return timeline.Back(ctx, unit, n)
	case 6, 7:
		return timeline.Seek(ctx, trace.Position{Frame: random.IntN(150), Turn: random.IntN(12)})
	case 8:
		edit := inspect.Edit{Op: inspect.Set, Path: inspect.Path{Name: "Tally", Fields: []string{"bangs"}}, Value: value.OfNumber(float64(n))}
		_, err := timeline.Edit(ctx, edit)
		return err
	case 9:
		return timeline.Fork(ctx)
	case 10:
		if len(timeline.cuts) > 0 {
			return timeline.Undo(ctx)
		}
	}
	for _, stretch := range timeline.Stretches(timeline.now.Frame - 10*n) {
		at := stretch.From
		err := timeline.Scan(ctx, stretch.From, stretch.To, func(step replay.Step) bool {
			if !step.First && step.Edit == nil && timeline.Before(step.World.Position()) != at {
				t.Fatalf("the scan jumped from %v to %v", at, step.World.Position())
			}
			at = step.World.Position()
			return true
		})
		if err != nil {
			return err
		}
		if at != stretch.To {
			t.Fatalf("the scan of %v ended at %v", stretch, at)
		}
	}
	return nil
}

func TestRandomWalksMatchStraightRuns(t *testing.T) {
	for _, sim := range []struct {
		name         string
		build, model func() (*ecs.App, error)
	}{
		{"plain", fuses(nil), fuses(nil)},
		{"closure", fuses(countInClosure), fuses(countInClosure)},
		{"global", fuses(resetGlobal), fuses(countInClosure)},
	} {
		for seed, budget := range []int{0, 0, 200_000, 60_000, 20_000, 1, -1} {
			t.Run(sim.name, func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(seed), 1))
				timeline, err := Open(t.Context(), Options{Build: sim.build, Frames: unevenFrames(random), Budget: budget})
				must(t, err)
				must(t, timeline.Forward(t.Context(), ByFrame, 40, Playing, nil))
				for move := range 60 {
					ctx := t.Context()
					if move%2 == 1 {
						ctx = &countdown{ctx, random.IntN(1 << random.IntN(9))}
					}
					if err := randomMove(ctx, t, timeline, random); !errors.Is(err, context.Canceled) {
						must(t, err)
					}
					agrees := func(w *inspect.World, at moment) {
						t.Helper()
						if want := straightRun(t, sim.model, timeline.journal, at.Position, at.Edits); w.Hash() != want.Hash() {
							t.Fatalf("budget %d, move %d: the world at %v differs from a straight run", budget, move, at)
						}
					}
					agrees(timeline.World(), timeline.now)
					if move%3 == 0 && timeline.Position() != (trace.Position{}) {
						activity, err := timeline.Activity(t.Context())
						must(t, err)
						agrees(activity.After, timeline.arrivalAt(timeline.Position()))
						agrees(activity.Before, timeline.previous(timeline.arrivalAt(timeline.Position())))
						agrees(timeline.World(), timeline.now)
					}
				}
			})
		}
	}
}
