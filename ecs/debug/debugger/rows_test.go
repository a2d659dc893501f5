package debugger_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func (s sitting) stepRows(n int) {
	s.t.Helper()
	noError(s.t, s.Step(s.t.Context(), history.ByRow, n))
}

func TestARowShowsTheWorldPartWayThroughASystem(t *testing.T) {
	for name, build := range bothPonds {
		t.Run(name, func(t *testing.T) {
			s := sitBy(t, build, "goto 7 before age")
			s.say("step rows 4", "back row")
			same(t, "where", s.World().Where(), "frame 7, Update, in age, row 3 of 20: Midge 5v1")
			same(t, "the row in hand", s.say(`print entity("5v1").Fly.framesLeft`), "0")
			same(t, "the next row", s.say(`print entity("6v1").Fly.framesLeft`), "1")
			row, _ := s.World().Point()
			same(t, "the queue", fmt.Sprint(row.QueuedCount, row.Queued), "3 [despawn Midge 3v1 despawn Midge 4v1 despawn Midge 5v1]")
			activity, err := s.Activity(t.Context())
			noError(t, err)
			changes := slices.Collect(inspect.Diff(activity.Before, activity.After))
			if len(changes) != 1 || changes[0].Path.Entity != row.Entities[0] {
				t.Errorf("the row changed %v", changes)
			}

			// No answer comes from a row that is still to come.
			writes, err := search.QuickWrites(t.Context(), s.History, []inspect.Path{
				{Entity: row.Entities[0], Name: "Fly"}, {Entity: row.Entities[0] + 1, Name: "Fly"},
			})
			noError(t, err)
			same(t, "frames of the writes", [2]int{writes[0].At.Frame, writes[1].At.Frame}, [2]int{7, 6})

			s.stepRows(-1)
			same(t, "back a row", s.say(`print entity("5v1").Fly.framesLeft`), "1")
			s.say("set Ripple.count = 50")
			same(t, "after an edit", s.World().Where(), "frame 7, Update, after age, before ripple")
			same(t, "flies", s.say(`print count("Fly")`), "0")
		})
	}
}

func TestOnlyOutermostLoopsHaveRows(t *testing.T) {
	type flies = ecs.Query1[Fly]
	for want, system := range map[string]any{
		"0 single": func(q flies) { q.Single() },
		"20 nested": func(q flies) {
			for range q.All() {
				for range q.All() {
					continue
				}
			}
		},
		"21 left early, and again": func(q flies) {
			for range q.All() {
				break
			}
			for range q.All() {
				continue
			}
		},
		"1 panics": func(q flies) {
			for range q.All() {
				panic("no")
			}
		},
		"1 batches": func(q flies) {
			for range q.Batches() {
				continue
			}
		},
		"1 parallel": func(q flies) { q.Parallel(func(ecs.Batch) {}) },
	} {
		s := sitBy(t, pondWith(func(app *ecs.App) { app.AddSystem(system, ecs.Named("look")) }), "goto 6 before look")
		s.stepRows(1)
		row, _ := s.World().Point()
		var count int
		_, _ = fmt.Sscan(want, &count)
		same(t, want, row.Rows, count)
	}
}

func TestWalksByRowsMeetTheSameWorldsEachWay(t *testing.T) {
	crowd := func(app *ecs.App) {
		app.AddStartupSystem(func(commands ecs.Commands) {
			for range 700 { // more than are captured at once
				commands.Spawn().Insert(Fly{FramesLeft: 2})
			}
		})
	}
	for _, build := range []func() (*ecs.App, error){pond, opaquePond, pondWith(crowd)} {
		// The model is one walk forwards, a row at a time.
		straight := sitBy(t, build)
		var places []string
		place := func(s sitting) string { return s.World().Where() + s.World().Hash() }
		for ; straight.World().Position().Frame < 8; straight.stepRows(1) {
			places = append(places, place(straight))
		}
		straight.say("goto 9")
		same(t, "the hash after all rows", straight.say("hash"), sitBy(t, build, "goto 9").say("hash"))

		s, at, random := sitBy(t, build), 0, rand.New(rand.NewPCG(1, 2))
		for range 60 {
			reach := min(len(places), 1<<random.IntN(11))
			to := max(0, min(len(places)-1, at+random.IntN(2*reach+1)-reach))
			s.stepRows(to - at)
			same(t, fmt.Sprintf("from step %d to %d", at, to), place(s), places[to])
			at = to
		}
	}
}

func TestLongerStepsFinishTheSystemFirst(t *testing.T) {
	for line, want := range map[string]string{
		"step system": "frame 6, Update, after age, before ripple",
		"back system": "frame 6, Update, after hatch, before age",
		"step":        "frame 6, PostUpdate, after propagateTransforms, end of frame",
		"back":        "frame 5, PostUpdate, after propagateTransforms, end of frame",
	} {
		s := sitBy(t, pond, "goto 6 before age")
		s.stepRows(2)
		s.say(line)
		same(t, line, s.World().Where(), want)
	}
}

func TestPlayingByRowsEndsAtStops(t *testing.T) {
	s := sitBy(t, pond, "goto 6 before age", "break ripple")
	steps := 0
	for stop := ""; stop == "" && steps < 100; steps++ {
		var err error
		stop, err = s.Play(t.Context(), history.ByRow, 1)
		noError(t, err)
	}
	same(t, "steps", steps, 21)
	same(t, "where", s.World().Where(), "frame 6, Update, after age, before ripple")
}

func TestWhatFailsLeavesTheTimelineAtItsRow(t *testing.T) {
	s := sitBy(t, pond, "goto 7 before age", "step rows 3")
	where := s.World().Where()

	for line, refusal := range map[string]string{"goto 3 after starve": "has no turn", "remove Freddy Fly": "has no component"} {
		_, err := s.Exec(t.Context(), line)
		failsWith(t, err, refusal)
		same(t, "after "+line, s.World().Where(), where)
	}
	failsWith(t, s.ReloadKeeping(t.Context(), func() (*ecs.App, error) { return nil, errors.New("a typo") }, pondOrigin), "a typo")
	same(t, "after code that does not load", s.World().Where(), where)
}
