package sandbox

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

func TestAConstraintOfASetIsSaidOnce(t *testing.T) {
	u := open(t, sims.Sim{Name: "sets", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSet(ecs.Update, "intent").AddSystem(walk)
		physics := app.AddSet(ecs.Update, "physics", ecs.Chain(), ecs.RunAfter("intent"))
		physics.AddSystem(fall)
		physics.AddSystem(land, ecs.RunBefore("tally"))
		app.AddSystem(tally)
		return nil
	}}, 140, 40).sees("▾ physics after intent", "land before tally")
	if said := strings.Count(u.screen.String(), "after intent"); said != 1 {
		t.Errorf("it is said %d times:\n%s", said, u.screen)
	}
}

func TestTheKeysOfASystemWorkOnASet(t *testing.T) {
	u := siege(t, 140, 40).press("tab down d").sees("⊘ aim off", "⊘ shoot")
	u.press("down d up d").sees("⊘ aim off", "⊘ shoot").press("d").misses("⊘")
	u.press("b").sees("●│✓ aim", "●│– shoot").press("b").misses("●│")
}
