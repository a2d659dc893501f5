package towers

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

var (
	gold  = scene.RGB(0xffd75f)
	green = scene.RGB(0x5fd787)
	ice   = scene.RGB(0x5fd7ff)
	red   = scene.RGB(0xff5f87)
)

func flat(v scene.Vec3) scene.Vec2 { return scene.Vec2{X: v.X, Y: v.Y} }

// drawRanges spawns nothing. A gizmo is not an entity, and is drawn again in each frame.
func drawRanges(towers ecs.Query3[Tower, scene.Transform, scene.Sprite], gizmos scene.Gizmos) {
	for _, row := range towers.All() {
		tower, site, sprite := row.Get()
		sprite.Color.A = 0.35
		gizmos.Circle(flat(site.Position), tower.Range, sprite.Color)
	}
}

func drawBeams(beams ecs.Query1[Beam], towers ecs.Query2[scene.Transform, scene.Sprite], owners ecs.Relations[OwnedBy], gizmos scene.Gizmos) {
	for entity, beam := range beams.All() {
		owner, _ := owners.Target(entity)
		if row, ok := towers.Get(owner); ok {
			site, sprite := row.Get()
			gizmos.Line(flat(site.Position), flat(beam.Get().To), sprite.Color)
		}
	}
}

// showCreeps empties a creep's disc as its health goes.
func showCreeps(creeps ecs.Query3[Health, ecs.Optional[Frozen], ecs.Mut[scene.Sprite]]) {
	discs := []string{"◔", "◑", "◕", "●"}
	for _, row := range creeps.All() {
		health, frozen, sprite := row.Get()
		quarters := int(4 * health.Value / health.Max)
		sprite.Glyph, sprite.Color = discs[max(0, min(quarters, 3))], red
		if frozen != nil {
			sprite.Color = ice
		}
	}
}

func showScore(score ecs.Res[Score], siege ecs.Res[Siege], builders ecs.Query1[Builder], boards ecs.Query2[Scoreboard, ecs.Mut[scene.Text]]) {
	for _, builder := range builders.All() {
		kind := builder.Get().Kind
		planned, _ := design(kind)
		for _, row := range boards.All() {
			_, text := row.Get()
			text.Content = fmt.Sprintf("wave %d  ♥ %d  $ %d  %s costs %d", siege.Get().Wave, max(0, score.Get().Lives), score.Get().Gold, kind, planned.Cost)
		}
	}
}
