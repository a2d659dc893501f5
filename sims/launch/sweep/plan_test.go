package sweep

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A plan that takes two sweeps makes each combination once, and labels each run with the values that it really has.
func FuzzSweeps(f *testing.F) {
	f.Add("beta=1,2.5,-4", "count=0,10", uint8(2))
	f.Add(" Beta = 1e-9, 0x1p4,1e300", "BETA=3", uint8(0))
	f.Add("beta=1,1.0", "count=1.5,", uint8(1))
	f.Add("beta=0,-0,NaN", "fixed=2", uint8(3))
	sim := sims.Sim{Name: "flu", Params: []sims.Param{{Name: "beta"}, {Name: "count", Max: 10, Whole: true}, {Name: "fixed"}}}
	base, err := launch.Launcher{Sims: []sims.Sim{sim}}.Load(launch.Spec{Sim: sim.Name, Set: []string{"Fixed=7"}})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, first, second string, seeds uint8) {
		plan, runs := &Plan{Base: base, Seeds: int(seeds % 4)}, max(1, int(seeds%4))
		for _, text := range []string{first, second} {
			if plan.AddSweep(text) == nil {
				runs *= strings.Count(text, ",") + 1
			}
		}
		if plan.Runs() != runs {
			t.Fatalf("there are %d runs, want %d", plan.Runs(), runs)
		}
		seen := map[string]bool{}
		for i := range runs {
			variant := plan.variant(i)
			run, err := base.Vary(variant.set, variant.seed)
			if err != nil {
				t.Fatal(err)
			}
			var cells []string
			for _, s := range plan.sweeps {
				cells = append(cells, cell(value.OfNumber(run.Params[s.name])))
			}
			if plan.Seeds > 0 {
				cells = append(cells, fmt.Sprint(run.Sim.Config.Seed))
			}
			if !slices.Equal(variant.cells, cells) || seen[fmt.Sprint(cells)] || run.Params["fixed"] != 7 {
				t.Fatalf("run %d has %v, and is labelled %q", i, run.Params, variant.cells)
			}
			seen[fmt.Sprint(cells)] = true
		}
	})
}
