package tui

import (
	"fmt"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
)

func simItems(launcher launch.Launcher, shape launch.Spec) []menu.Item {
	var items []menu.Item
	for _, sim := range launcher.Sims {
		// The rest of a spec suits only one sim.
		spec := launch.Spec{Sim: sim.Name, Seed: shape.Seed, MaxFixedSteps: shape.MaxFixedSteps, Durations: shape.Durations}
		items = append(items, menu.Item{
			Group: "Sims", Name: sim.Name, Description: sim.Description,
			Load: func() (*launch.Run, error) { return launcher.Load(spec) },
		})
	}
	return items
}

func keptRuns(launcher launch.Launcher) []kept.Run {
	if launcher.Store == nil {
		return nil
	}
	return launcher.Store.List()
}

// earlierRunItems ends with the latest run, so that one key leads there. It leaves
// out the runs that are open, here or in another window.
func earlierRunItems(launcher launch.Launcher) []menu.Item {
	var items []menu.Item
	for _, run := range slices.Backward(keptRuns(launcher)) {
		if run.Open {
			continue
		}
		items = append(items, menu.Item{
			Group: "Earlier runs", Name: run.Name + " @" + fmt.Sprint(run.Frame),
			Description: "It opens paused where you left it, with its edits and all of its past.",
			Note:        fmt.Sprintf("%s\n\n%s", english.Safe(run.Source), run.Summary(time.Now())),
			Load:        func() (*launch.Run, error) { return launcher.Resume(run) },
		})
	}
	return items
}

func resume(launcher launch.Launcher, number int) (*launch.Run, error) {
	runs := keptRuns(launcher)
	if number > len(runs) {
		return nil, fmt.Errorf("there is no kept run %d", number)
	}
	return launcher.Resume(runs[number-1])
}
