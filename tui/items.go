package tui

import (
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
)

func simItems(launcher launch.Launcher, shape Spec) []menu.Item {
	var items []menu.Item
	for _, sim := range launcher.Sims {
		// The rest of a spec suits only one sim.
		spec := Spec{Sim: sim.Name, Seed: shape.Seed, MaxFixedSteps: shape.MaxFixedSteps, Durations: shape.Durations}
		items = append(items, menu.Item{
			Group: "Sims", Name: sim.Name, Description: sim.Description,
			Load: func() (*launch.Run, error) { return launcher.Load(spec) },
		})
	}
	return items
}
