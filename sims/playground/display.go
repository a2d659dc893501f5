package playground

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

type newHealth struct {
	ecs.Query1[Health]
	_ ecs.With[Player]
	_ ecs.Changed[Health]
}

// showHealth has work to do only when the Player's Health has been written. The
// World reaches any entity, here by its name.
func showHealth(changed newHealth, world *ecs.World) {
	for _, row := range changed.All() {
		if bar, ok := world.FindEntityByName("HealthBar"); ok {
			ecs.Set(world, bar, scene.ProgressBar{Value: row.Get().Value / row.Get().Max})
		}
	}
}

// showScore copies the resource to a Text, when it differs from what is shown.
func showScore(score ecs.Res[Score], shown ecs.Local[int], texts ecs.Query1[ecs.Mut[scene.Text]]) {
	if *shown.Get() == score.Get().Value {
		return
	}
	*shown.Get() = score.Get().Value
	for _, row := range texts.All() {
		row.Get().Content = fmt.Sprint("score ", score.Get().Value)
	}
}
