package check

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
	"github.com/ecs-sandbox/ecs-sandbox/sims/ecosystem"
	"github.com/ecs-sandbox/ecs-sandbox/sims/fireworks"
	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
	"github.com/ecs-sandbox/ecs-sandbox/sims/layouts"
	"github.com/ecs-sandbox/ecs-sandbox/sims/life"
	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
	"github.com/ecs-sandbox/ecs-sandbox/sims/towers"
)

var goSims = []sims.Sim{
	playground.Sim, bounce.Sim, orbits.Sim, swarm.Sim, boids.Sim, ecosystem.Sim, fireworks.Sim, life.Sim, invaders.Sim, towers.Sim,
	withCount(layouts.Sim, 500),
}

// withCount changes a sim's first parameter, which says how large its world is.
func withCount(sim sims.Sim, count float64) sims.Sim {
	sim.Params = slices.Clone(sim.Params)
	sim.Params[0].Default = count
	return sim
}

func TestBuiltInSimsHaveNoProblem(t *testing.T) {
	for _, sim := range goSims {
		t.Run(sim.Name, func(t *testing.T) {
			t.Parallel()
			report := mustRun(t, sim, journalOf(70, hold{"KeyD", 1, 31}, hold{"KeyW", 20, 50}, hold{"Space", 12, 12}, hold{"Space", 25, 60}))
			for _, f := range report.Findings {
				if f.IsProblem() || f.Kind == Order {
					t.Errorf("%s: %s %q", f.Severity, f.Message, f.Evidence)
				}
			}
			if sim.Name == "bounce" && (len(report.Findings) == 0 || report.Findings[0].Systems[0] != "movePerFrame") {
				t.Errorf("the bug that bounce plants went unnoticed:\n%s", wordsOf(report))
			}
		})
	}
}
