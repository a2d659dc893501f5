package debugger_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

func TestAMissingNameIsNotAliveForAGaugeOrAStop(t *testing.T) {
	for _, source := range []string{"!alive(Kay)", `!alive(entity("Kay"))`} {
		s := sitBy(t, joust, "goto 1", "break when Time.frameCount > 2 && "+source, "despawn Kay", "continue 5")
		same(t, "the hits of "+source, len(s.Stops.All()[0].Frames), 1)
		gauge, err := debugger.NewCondition(source)
		noError(t, err)
		same(t, source, gauge.Read(s.World()).Bool(), true)
	}
}
