package check

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestAGameThatWaitsForAKeyIsToldToGetSome(t *testing.T) {
	sim := goSim(func(app *ecs.App) {
		app.AddSystem(func(ecs.Res[ecs.Input], points) {}, ecs.Named("steer"))
	})
	findings := mustRun(t, sim, journalOf(5)).Findings
	if len(findings) != 1 || !strings.Contains(findings[0].Remedy, "--keys") {
		t.Errorf("the findings are %+v, want one whose remedy names --keys", findings)
	}
}
