package history

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func openAt(t *testing.T, frame int, options Options) *History {
	t.Helper()
	timeline, err := Open(t.Context(), options)
	must(t, err)
	must(t, timeline.Seek(t.Context(), trace.Position{Frame: frame, Turn: replay.EndOfFrame}))
	return timeline
}

func setBangs(n float64) inspect.Edit {
	return inspect.Edit{Op: inspect.Set, Path: inspect.Path{Name: "Tally", Fields: []string{"bangs"}}, Value: value.OfNumber(n)}
}

func TestUnitsLandWhereTheySay(t *testing.T) {
	durations := []time.Duration{time.Millisecond, 40 * time.Millisecond}
	timeline := openAt(t, 0, Options{Build: fuses(nil), Frames: func(frame int) inspect.Frame {
		return inspect.Frame{Duration: durations[(frame-1)%2]}
	}})
	for _, move := range []struct {
		unit Unit
		n    int
		want string
	}{
		{ByFixedStep, 1, "frame 2, FixedPostUpdate, step 1 of 2, after count, before burn"},
		{ByFixedStep, 1, "frame 2, FixedPostUpdate, step 2 of 2, after count, before count#2"},
		{BySystem, 2, "frame 3, First, after light#2, before count#2"},
		{ByFrame, -1, "frame 2, Update, after count#2, end of frame"},
		{ByFixedStep, -2, "frame 2, FixedPostUpdate, step 1 of 2, after count, before burn"},
		{ByFixedStep, -1, "frame 0, Startup, after light, end of frame"},
		{ByFrame, 2, "frame 2, Update, after count#2, end of frame"},
		{ByFrame, -9, "frame 0, Startup, after light, end of frame"},
		{BySystem, -9, "frame 0, Startup, before light"},
	} {
		if move.n < 0 {
			must(t, timeline.Back(t.Context(), move.unit, -move.n))
		} else {
			must(t, timeline.Forward(t.Context(), move.unit, move.n, Stepping, nil))
		}
		if got := timeline.World().Where(); got != move.want {
			t.Fatalf("after %+v: at %q", move, got)
		}
	}
}

// These stand for the wall clock. The real one may show the same time twice.
var fineClock, coarseClock int

func readWallClock(tally ecs.ResMut[Tally])   { fineClock++; tally.Get().Calls = fineClock }
func readCoarseClock(tally ecs.ResMut[Tally]) { tally.Get().Calls = coarseClock }

func TestASimThatDoesNotRepeatIsReportedAndGoesOn(t *testing.T) {
	for name, system := range map[string]any{
		"wall clock":   readWallClock,
		"coarse clock": readCoarseClock,
		"closure":      func(tally ecs.ResMut[Tally]) { readWallClock(tally) },
	} {
		t.Run(name, func(t *testing.T) {
			timeline := openAt(t, 2000, Options{Build: fuses(func() any { return system })})
			coarseClock++
			if err := timeline.Back(&countdown{t.Context(), 3}, ByFrame, 900); !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v", err)
			}
			must(t, timeline.Forward(t.Context(), ByFrame, 1, Playing, nil))
			hash := timeline.World().Hash()
			err := timeline.Seek(t.Context(), trace.Position{Frame: 40, Turn: 2})
			if report, ok := errors.AsType[*UnrepeatableError](err); !ok || !regexp.MustCompile(`extra goes differently in frame \d+ \(Tally.calls was`).MatchString(report.Error()) {
				t.Fatalf("got %v", err)
			}
			if timeline.World().Hash() != hash {
				t.Fatal("the timeline moved")
			}
			must(t, timeline.Forward(t.Context(), ByFrame, 1, Playing, nil))
			if timeline.Position().Frame != 2002 {
				t.Fatalf("went on to %v", timeline.Position())
			}
		})
	}
}

func grumble(log ecs.Log, time ecs.Res[ecs.Time]) error {
	log.Printf("frame %d", time.Get().FrameCount)
	return errors.New("no")
}

func TestGoingOverHistoryAgainRepeatsNoNote(t *testing.T) {
	logged, fresh := 0, 0
	timeline := openAt(t, 100, Options{Build: fuses(func() any { return grumble }), OnNote: func(note trace.Note, repeat bool) {
		if note.Kind == trace.Logged {
			logged++
		} else if note.Kind == trace.Failed && !repeat {
			fresh++
		}
	}})
	must(t, timeline.Back(t.Context(), ByFrame, 60))
	if problems := timeline.Problems(); len(problems) != 1 || problems[0].Count != 40 {
		t.Fatalf("in frame 40 the problems are %+v", problems)
	}
	must(t, timeline.Forward(t.Context(), ByFrame, 61, Stepping, func(replay.Step) bool { return true }))
	if problems := timeline.Problems(); logged != 101 || fresh != 1 || problems[0].Count != 101 {
		t.Fatalf("logged %d lines and %d new errors: %+v", logged, fresh, problems)
	}
}

func TestUndoBringsTheOldFutureBack(t *testing.T) {
	timeline := openAt(t, 50, Options{Build: fuses(nil)})
	old := timeline.World().Hash()
	must(t, timeline.Back(t.Context(), ByFrame, 20))
	if _, err := timeline.Edit(t.Context(), inspect.Edit{Op: inspect.Disable, System: "nobody"}); err == nil || timeline.Length() != 50 {
		t.Fatalf("a wrong edit gave %v and left %d frames", err, timeline.Length())
	}
	_, err := timeline.Edit(t.Context(), setBangs(1000))
	must(t, err)
	if former, parted, _ := timeline.FormerJournal(); timeline.Length() != 30 || len(former.Frames) != 50 || parted.Frame != 30 {
		t.Fatalf("%d frames now, and %d before frame %d", timeline.Length(), len(former.Frames), parted.Frame)
	}
	must(t, timeline.Forward(t.Context(), ByFrame, 20, Stepping, nil))
	if timeline.World().Hash() == old {
		t.Fatal("the edit changed nothing")
	}
	must(t, timeline.Undo(t.Context()))
	must(t, timeline.Forward(t.Context(), ByFrame, 20, Stepping, nil))
	if timeline.World().Hash() != old {
		t.Fatal("the old future did not come back")
	}
}

func TestAJournalKeepsItsEditsAtTheEndOfTheFrameUnderNewCode(t *testing.T) {
	timeline := openAt(t, 5, Options{Build: fuses(nil)})
	_, err := timeline.Edit(t.Context(), setBangs(1000))
	must(t, err)
	again := openAt(t, 5, Options{Build: fuses(countInClosure), Journal: timeline.Journal()})
	if at := again.Edits()[0].At; at != again.EndOf(5) {
		t.Fatalf("the edit was made at %v", at)
	}
}

func TestHistoryStaysWithinItsBudgetAndReachesTheStart(t *testing.T) {
	for _, build := range []func() (*ecs.App, error){fuses(nil), fuses(countInClosure)} {
		timeline := openAt(t, 1, Options{Build: build, Budget: 1 << 20})
		first := timeline.World().Hash()
		for _, frame := range []int{10_000, 5000, 9990, 1} {
			must(t, timeline.Seek(t.Context(), trace.Position{Frame: frame, Turn: replay.EndOfFrame}))
			if used, budget := timeline.Memory(); used > budget || used < budget/2 {
				t.Fatalf("in frame %d history takes %d of %d bytes", frame, used, budget)
			}
		}
		if timeline.World().Hash() != first {
			t.Fatal("frame 1 is not what it was")
		}
	}
}

func TestRecentStepsOfAnOpaqueSimNeedNoFreshApp(t *testing.T) {
	builds := 0
	timeline := openAt(t, 0, Options{Build: func() (*ecs.App, error) { builds++; return fuses(countInClosure)() }})
	for range 2000 {
		must(t, timeline.Forward(t.Context(), ByFrame, 1, Playing, nil))
	}
	for range 400 {
		must(t, timeline.Back(t.Context(), ByFrame, 1))
		_, err := timeline.Activity(t.Context())
		must(t, err)
	}
	must(t, timeline.Forward(t.Context(), ByFrame, 401, Playing, func(replay.Step) bool { return true }))
	if builds != 1 {
		t.Fatalf("the sim was built %d times", builds)
	}
}

func TestACancelledMoveIntoThePastStaysPut(t *testing.T) {
	timeline := openAt(t, 3000, Options{Build: fuses(countInClosure)})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := timeline.Seek(cancelled, trace.Position{Frame: 100, Turn: 1}); !errors.Is(err, context.Canceled) || timeline.InPast() {
		t.Fatalf("got %v at %v", err, timeline.Position())
	}
}

func TestActivityHoldsOneSystemsWork(t *testing.T) {
	timeline := openAt(t, 70, Options{Build: fuses(nil)})
	must(t, timeline.Seek(t.Context(), trace.Position{Frame: 20, Turn: 1}))
	_, err := timeline.Edit(t.Context(), setBangs(1000))
	must(t, err)
	activity, err := timeline.Activity(t.Context())
	must(t, err)
	if len(activity.Notes) != 1 || activity.Notes[0].Kind != trace.Spawned {
		t.Fatalf("the notes are %+v", activity.Notes)
	}
	changes := slices.Collect(inspect.Diff(activity.Before, activity.After))
	if changes[0].Kind != inspect.EntitySpawned || slices.ContainsFunc(changes, func(c inspect.Change) bool { return c.Path.Name == "Tally" }) {
		t.Fatalf("the changes are %+v", changes)
	}
}

func TestFramesTooShortForAFixedStepEndTheSearch(t *testing.T) {
	timeline := openAt(t, 0, Options{
		Build:  func() (*ecs.App, error) { return ecs.NewApp(ecs.Config{}), nil },
		Frames: func(int) inspect.Frame { return inspect.Frame{} },
	})
	if err := timeline.Forward(t.Context(), ByFixedStep, 1, Stepping, nil); err == nil || !strings.Contains(err.Error(), "without a fixed step") {
		t.Fatalf("got %v", err)
	}
}
