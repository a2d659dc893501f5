package debugger_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

type runners struct{ Hare, Shadow, Tortoise float64 }

func leap(r ecs.ResMut[runners])   { r.Get().Hare += 2 }
func shadow(r ecs.ResMut[runners]) { r.Get().Shadow = r.Get().Hare }
func plod(r ecs.ResMut[runners], time ecs.Res[ecs.Time]) {
	r.Get().Tortoise += time.Get().Delta
}

func buildRace() (*ecs.App, error) {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(leap)
	app.AddSystem(shadow)
	app.AddSystem(plod, ecs.RunAfter("shadow"))
	return app, nil
}

// A check waits for the next second, which takes no time on the clock of synctest.
func TestCheckInTheConsole(t *testing.T) { synctest.Test(t, checkInTheConsole) }

func checkInTheConsole(t *testing.T) {
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: buildRace})
	if err != nil {
		t.Fatal(err)
	}
	expectPairs := func(want string) {
		t.Helper()
		if got := fmt.Sprint(timeline.Checks.Pairs()); got != want {
			t.Errorf("the pairs are %s, want %s", got, want)
		}
	}
	expectPairs("[{leap shadow [runners] untested} {leap plod [runners] untested}]")
	for _, step := range [][2]string{
		{"check show 1", "there is no finding 1"},
		{"check 60", "1 problem and 1 note in 60 frames"},
		{"check show 2", `add ecs.RunAfter("leap") to shadow`},
		{"where", "frame 1, Update, after shadow"},
		{"compare", "frame 1: runners.shadow is 2, and 0 with leap and shadow swapped"},
		{"goto 1 after leap", ""},
		{"compare", "nothing differs up to here with leap and shadow swapped"},
		{"goto 9", ""},
		{"compare swap shadow leap", "with leap and shadow swapped"},
		{"compare swap plod shadow", "nothing differs up to here with shadow and plod swapped"},
		{"compare swap leap leap", "cannot swap leap with itself"},
		{"compare swap leap", "a system is missing"},
		{"compare 31fps", `Did you mean "30fps"?`},
		{"compare 120fps", "frame 2: runners.hare is 4, and 8 at 120 fps"},
		{"check show 1", "60 at 30 frames a second"},
	} {
		reply, err := timeline.Exec(t.Context(), step[0])
		if got := fmt.Sprint(reply.Answer, " ", err); !strings.Contains(got, step[1]) {
			t.Errorf("%s gives %q, want %q", step[0], got, step[1])
		}
	}
	expectPairs("[{leap shadow [runners] matters} {leap plod [runners] harmless}]")

	other, ok, err := timeline.Futures.Compare(t.Context())
	if !ok || other.Variant != "at 30 fps" || other.Old.Position().Frame != 30 || timeline.World().Position().Frame != 60 {
		t.Errorf("the ghosts are %+v, %v", other, err)
	}
	if _, err := timeline.Exec(t.Context(), "set runners.hare = 0"); err != nil {
		t.Fatal(err)
	}
	if other, ok, _ := timeline.Futures.Compare(t.Context()); !ok || other.Variant != "" {
		t.Errorf("after an edit the ghosts are still those %s", other.Variant)
	}
}

func glide(r ecs.ResMut[runners], time ecs.Res[ecs.Time]) { r.Get().Hare += 100 * time.Get().Delta }
func tally(r ecs.ResMut[runners])                         { r.Get().Shadow += r.Get().Hare }

func TestAFindingCanBeShownInAFrameWithoutAFixedStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sitWith(t, debugger.Options{
			Frames: func(int) inspect.Frame { return inspect.Frame{Duration: 3 * time.Millisecond} },
			Build: func() (*ecs.App, error) {
				app := ecs.NewApp(ecs.Config{})
				app.AddSystem(glide)
				app.AddSystemToSchedule(ecs.FixedUpdate, tally)
				return app, nil
			},
		}, "goto 200", "check 200")
		findings := s.Checks.Findings()
		if len(findings) != 1 || !strings.Contains(findings[0].Message, "which tally writes, drifts") {
			t.Fatalf("the findings are %v", findings)
		}
		s.say("check show 1")
		s.say(findings[0].Lines...)
	})
}
