package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func TestAnEditFollowsAnUnnamedSystemToItsNewLine(t *testing.T) {
	const (
		tally  = "const Tally = defineResource({ ones: 0, tens: 0 }, 'Tally');\n"
		ones   = "addSystem(defineSystem([ResMut(Tally)], (t) => { t.get().ones++; }));\n"
		tens   = "addSystem(defineSystem([ResMut(Tally)], (t) => { t.get().tens += 10; }));\n"
		idle   = "addSystem(defineSystem([], () => {}));\n"
		unsure = "{ones: 3, tens: 30} with 1 warning"
	)
	builder := func(source string) func() (*ecs.App, error) {
		project := compile(t, patient, source)
		return func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for source, want := range map[string]string{tally + "\n" + ones + tens: "{ones: 3, tens: 0} with 0 warning", tally + idle + ones + tens: unsure} {
		for _, keep := range []bool{false, true} {
			timeline, err := debugger.Open(t.Context(), debugger.Options{Build: builder(tally + ones + tens)})
			must(err)
			must(timeline.Goto(t.Context(), 0))
			var labels []string
			for _, system := range timeline.World().Systems() {
				if strings.HasPrefix(system.Label, "main.ts") {
					labels = append(labels, system.Label)
				}
			}
			_, err = timeline.Edit(t.Context(), inspect.Edit{Op: inspect.Disable, System: labels[1]})
			must(err)
			must(timeline.Goto(t.Context(), 0))
			if keep {
				err = timeline.ReloadKeeping(t.Context(), builder(source), recording.Origin{})
			} else {
				timeline, err = timeline.Reload(t.Context(), builder(source), recording.Origin{})
			}
			must(err)
			must(timeline.Goto(t.Context(), 3))
			counted, _ := timeline.World().Read(inspect.Path{Name: "Tally"})
			if got := fmt.Sprintf("%s with %d warning", counted, len(timeline.Problems())); got != want {
				t.Errorf("with keep %v, got %s, want %s: %v", keep, got, want, timeline.Problems())
			}
		}
	}
}
