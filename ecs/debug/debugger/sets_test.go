package debugger_test

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func (s sitting) news(line string) string {
	s.t.Helper()
	reply, err := s.Exec(s.t.Context(), line)
	noError(s.t, err)
	return reply.News
}

func TestASetStandsForItsMembers(t *testing.T) {
	s := sitBy(t, joust, "goto 2")
	same(t, "disable", s.news("disable combat"), "disable guard\ndisable batter")
	same(t, "while disabled", s.say("goto 6", "print Kay.Health.value"), "10")
	s.say("enable guard")
	same(t, "enable", s.news("enable Combat"), "guard is enabled already\nenable batter")
	same(t, "while enabled", s.say("step", "print Kay.Health.value"), "7")
	same(t, "break", s.say("break combat when Kay.Health.value < 9", "breaks"),
		"1  break guard when Kay.Health.value < 9\n2  break batter when Kay.Health.value < 9")
	same(t, "completions", strings.Join(append(s.Complete("disable com"), s.Complete("break com")...), ", "), "disable combat, break combat")
}

func TestANameStandsForASetOnlyIfNoSystemHasIt(t *testing.T) {
	s := sitBy(t, func() (*ecs.App, error) {
		app, err := joust()
		app.AddSystem(func() {}, ecs.Named("combat"))
		return app, err
	}, "goto 2")
	same(t, "disable", s.news("disable combat"), "disable combat")
}
