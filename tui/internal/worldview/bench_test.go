package worldview

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

const benchWidth, benchHeight = 200, 50

func crowd(count int, sprite scene.Sprite) stage.Stage {
	world, random := newWorld(), rand.New(rand.NewPCG(1, 2))
	for i := range count {
		sprite.Color = scene.RGB([]uint32{0xff7585, 0x97dd7a, 0x74a8ff}[i%3])
		world.Spawn(scene.At(random.Float64()*1500-750, random.Float64()*1080-540), sprite)
	}
	return stage.Of(inspect.View(world))
}

func BenchmarkSpecks(b *testing.B) {
	for _, count := range []int{100, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			stage, th, c := crowd(count, scene.Sprite{Size: size(1, 1)}), theme.New(theme.Dark, 0), canvas.New(benchWidth, benchHeight)
			var view View
			for b.Loop() {
				view.Draw(c, th, stage, Marks{})
			}
		})
	}
}
