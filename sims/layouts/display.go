package layouts

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

const (
	samples               = 24
	halfWidth, halfHeight = 120, 160 // of a box
)

// A Sample shows one particle of one layout. The particles themselves are not entities.
type Sample struct {
	Layout string
	ID     int32
}

// setup makes a box for each layout, and puts the same few particles in each.
func setup(rules ecs.Res[Rules], commands ecs.Commands) {
	r := rules.Get()
	shown := min(samples, r.Count)
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: 250, AspectRatio: 1.7})
	commands.SpawnNamed("Legend").Insert(
		scene.At(0, -225), scene.Text{Content: fmt.Sprintf("%d of %d shown, ◆ has the tag", shown, r.Count), Color: scene.RGB(0x8a94ad)},
	)
	for i, layout := range []string{"objects", "tables", "sparse"} {
		box := commands.SpawnNamed("Box").Insert(
			scene.At(float64(i-1)*285, 0),
			scene.Sprite{Size: scene.Vec2{X: 2*halfWidth + 15, Y: 2*halfHeight + 30}, Color: scene.RGB(0x1f2640), Layer: -1},
		).ID()
		commands.SpawnNamed("Title").SetParent(box).Insert(scene.At(0, 215), scene.Text{Content: layout, Color: scene.RGB(0x5fd7ff)})
		for id := range int32(shown) {
			commands.SpawnNamed("Sample").SetParent(box).Insert(Sample{layout, id}, scene.At(0, 0), scene.Sprite{Glyph: "•"})
		}
	}
}

// show reads each sample from its own layout, so the boxes agree only if the layouts do.
func show(
	objects ecs.Res[ObjectStore], tables ecs.Res[TableStore], sparse ecs.Res[SparseStore],
	samples ecs.Query3[Sample, ecs.Mut[scene.Transform], ecs.Mut[scene.Sprite]],
) {
	o, t, s := objects.Get(), tables.Get(), sparse.Get()
	read := map[string]func(int32) Particle{"objects": o.Particle, "tables": t.Particle, "sparse": s.Particle}
	for _, row := range samples.All() {
		sample, transform, sprite := row.Get()
		particle := read[sample.Layout](sample.ID)
		transform.Position = scene.Vec3{X: particle.Position.X * halfWidth, Y: particle.Position.Y * halfHeight}
		sprite.Glyph, sprite.Color = "•", scene.RGB(0x87afff)
		if particle.Tagged {
			sprite.Glyph, sprite.Color = "◆", scene.RGB(0xffd75f)
		}
	}
}
