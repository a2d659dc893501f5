package debugger_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// runaways counts the turns that runAway has been stopped in, so that each gets to another value.
var runaways int

func runAway(time ecs.Res[ecs.Time], ripples ecs.ResMut[Ripple]) error {
	if time.Get().FrameCount != 60 {
		return nil
	}
	runaways++
	ripples.Get().Count += 1000 * runaways
	return &trace.Failure{Err: errors.New("stopped for time"), Code: trace.Overran, Source: trace.Source{File: "main.ts", Line: 3}}
}

func TestASystemThatIsStoppedEndsTheMoveAndIsNeverRunAgain(t *testing.T) {
	for _, name := range []string{"plain", "opaque"} {
		t.Run(name, func(t *testing.T) {
			runaways = 0
			build := pondWith(func(app *ecs.App) {
				app.AddSystem(runAway, ecs.Named("oops"))
				if calls := 0; name == "opaque" {
					app.AddSystem(func() { calls++ })
				}
			})
			s := sitBy(t, build)
			reply, err := s.Exec(t.Context(), "goto 900")
			noError(t, err)
			if !strings.HasPrefix(reply.News, "oops (main.ts:3) in frame 60: stopped for time\nframe 60, Update, after oops") {
				t.Errorf("the move says %q", reply.News)
			}
			count := s.say("goto 900", "print Ripple.count")
			same(t, "before it", s.say("goto 59", "hash"), sitBy(t, build, "goto 59").say("hash"))

			// Only a keyframe leads past it.
			if err := s.Goto(t.Context(), 70); name == "opaque" {
				failsWith(t, err, "oops (main.ts:3) was stopped in frame 60")
			} else {
				noError(t, err)
				same(t, "after it", s.say("goto 900", "print Ripple.count"), count)
				if why := s.say("why Freddy.Frog"); !strings.Contains(why, "fillPond") {
					t.Error(why)
				}
			}
			same(t, "a future without it", s.say("goto 40", "disable oops", "goto 70", "print Ripple.count"), "3")
			same(t, "the times that it ran away", runaways, 1)
		})
	}
}

func TestAMoveCanPassASystemThatIsStopped(t *testing.T) {
	s := sitWith(t, debugger.Options{Build: pondWith(func(app *ecs.App) { app.AddSystem(runAway) }), PassOverruns: true}, "goto 70")
	same(t, "frame", s.World().Position().Frame, 70)
}

func TestAnAssertionHasItsVerdictEvenIfItsPastCannotBeRunAgain(t *testing.T) {
	s := sitWith(t, debugger.Options{Budget: -1, PassOverruns: true, Build: pondWith(func(app *ecs.App) { app.AddSystem(runAway) })}, "goto 70")
	_, err := s.Exec(t.Context(), "assert Freddy.Frog.stride == 3")
	failsWith(t, err, "the assertion is false")
}
