package debugger_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// A fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	asks int
}

func (f *fuse) Err() error {
	if f.asks--; f.asks < 0 {
		return context.Canceled
	}
	return nil
}

type question func(context.Context, sitting) string

func asking(line string) question {
	return func(ctx context.Context, s sitting) string {
		reply, err := s.Exec(ctx, line)
		return fmt.Sprintln(line, reply.Answer, err)
	}
}

var questions = []question{
	asking("why Freddy.Hunger.value"), asking("why Ripple.count"), asking("story Midge"), asking("diff"), asking("compare"),
	func(ctx context.Context, s sitting) string {
		activity, err := s.Activity(ctx)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintln(activity.Before.Hash(), activity.After.Hash(), len(activity.Notes))
	},
}

const plotted = "Ripple.count + Freddy.Hunger.value"

// samePlots allows for a plot that is short, because it would have to look far.
func samePlots(t *testing.T, one, other sitting) {
	t.Helper()
	got, err := one.plot(t.Context(), plotted, 40)
	noError(t, err)
	want, err := other.plot(t.Context(), plotted, 40)
	noError(t, err)
	shared := min(len(got), len(want))
	if !slices.EqualFunc(got[len(got)-shared:], want[len(want)-shared:], func(a, b float64) bool { return a == b || math.IsNaN(a+b) }) {
		t.Errorf("the plot is %v, want %v", got, want)
	}
}

// TestInterruptedQuestionsChangeNoAnswer makes the same moves on two timelines. One
// is asked questions all the time, which are given up halfway, as the sandbox's are.
func TestInterruptedQuestionsChangeNoAnswer(t *testing.T) {
	moves := []string{
		"step 7", "step 30", "back 4", "back 25", "step system 3", "back system 5", "goto 2", "goto 70", "continue 40", "reverse 40",
		"set Ripple.count = Ripple.count + 1", "disable hatch", "enable hatch", "move hop after freeze", "undo",
	}
	for name, build := range bothPonds {
		for seed, budget := range []int{0, 0, 0, 300_000, 30_000, -1} {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				random, options := rand.New(rand.NewPCG(uint64(seed), 0)), debugger.Options{Build: build, Frames: pondFrames, Budget: budget}
				calm, restless := sitWith(t, options, "break event Splash"), sitWith(t, options, "break event Splash")
				short := func() context.Context { return &fuse{t.Context(), random.IntN(1 << random.IntN(10))} }
				for range 50 {
					move := asking(moves[random.IntN(len(moves))])
					same(t, "move", move(t.Context(), restless), move(t.Context(), calm))
					for range 3 {
						questions[random.IntN(len(questions))](short(), restless)
					}
					_, _ = restless.plot(short(), plotted, 40)
					samePlots(t, restless, calm)
					for _, ask := range []question{asking("where"), asking("hash"), questions[random.IntN(len(questions))]} {
						same(t, "answer", ask(t.Context(), restless), ask(t.Context(), calm))
					}
					if t.Failed() {
						return
					}
				}
			})
		}
	}
}
