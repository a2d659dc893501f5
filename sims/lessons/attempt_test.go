package lessons_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// onTask begins the sample's task. do runs a console line some times, with a look after each.
func onTask(t *testing.T) (attempt *lessons.Attempt, do func(line string, times int)) {
	lesson := edited(t, "", "")
	project, err := lesson.Project(1, script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }})
	if err != nil {
		t.Fatal(err)
	}
	attempt = lesson.Attempt(1)
	do = func(line string, times int) {
		t.Helper()
		for range times {
			if _, err := timeline.Exec(t.Context(), line); err != nil {
				t.Fatal(err)
			}
			attempt.Observe(timeline, false)
		}
	}
	do("goto 0", 1)
	return attempt, do
}

func TestAGoalHasToHoldForAllItsFrames(t *testing.T) {
	attempt, do := onTask(t)
	do("insert Rocket Fuel", 1)
	do("step", 8)
	do("remove Rocket Fuel", 1)
	do("insert Rocket Fuel", 1)
	if do("step", 9); attempt.Passed() || attempt.Held != 9 {
		t.Fatalf("after a break and 9 frames: %+v", attempt)
	}
	if do("back", 2); attempt.Held != 7 {
		t.Fatalf("after going back: %+v", attempt)
	}
	if do("step 50", 1); attempt.Passed() {
		t.Fatal("frames that nobody saw were counted")
	}
	if do("step", 2); !attempt.Passed() {
		t.Fatalf("after 10 frames: %+v", attempt)
	}
	if do("remove Rocket Fuel", 1); !attempt.Passed() {
		t.Error("a goal that was reached has been taken away")
	}
}

func TestATrapBlocksTheGoalAndSaysWhy(t *testing.T) {
	attempt, do := onTask(t)
	do("insert Rocket Fuel", 1)
	do("step", 1)
	do("disable climb", 1)
	if do("step", 20); attempt.Passed() || !attempt.Trapped || attempt.Advice == nil {
		t.Fatalf("in the trap: %+v", attempt)
	}
	if do("enable climb", 1); attempt.Trapped || attempt.Advice != nil {
		t.Errorf("out of the trap: %+v", attempt)
	}
}

func TestAGoalWhoseEntityIsGoneIsTrouble(t *testing.T) {
	attempt, do := onTask(t)
	if do("despawn Rocket", 1); attempt.Trouble == nil || attempt.Passed() {
		t.Errorf("got %+v", attempt)
	}
}

func TestOnlyTheRightAnswerPasses(t *testing.T) {
	attempt := edited(t, "", "").Attempt(0)
	for _, answer := range []int{-1, 0, 2, 1} {
		if attempt.Pick(answer); attempt.Passed() != (answer == 1) {
			t.Errorf("answer %d: passed is %v", answer, attempt.Passed())
		}
	}
}
