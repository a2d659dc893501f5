package towers

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// The field is made of square tiles, and reaches this many of them from its middle.
const tile, tilesAcross, tilesUp = 60, 7, 3

func tileAt(column, row float64) scene.Vec3 { return scene.Vec3{X: column * tile, Y: row * tile} }

func isInField(at scene.Vec3) bool {
	return math.Abs(at.X) <= tilesAcross*tile && math.Abs(at.Y) <= tilesUp*tile
}

// road lists its corners, from the gate to the keep.
var road = []scene.Vec3{
	tileAt(-7, 2), tileAt(-4, 2), tileAt(-4, -2), tileAt(0, -2), tileAt(0, 2), tileAt(4, 2), tileAt(4, -2), tileAt(7, -2),
}

func layRoad(commands ecs.Commands) {
	commands.SpawnNamed("Camera").Insert(scene.At(0, 20), scene.Camera{OrthoSize: 260, AspectRatio: 1.8})
	commands.SpawnNamed("Scoreboard").Insert(scene.At(0, 255), scene.Text{Color: scene.RGB(0xa8b4d0)}, Scoreboard{})
	for i, to := range road[1:] {
		from := road[i]
		size := scene.Vec2{X: math.Abs(to.X-from.X) + 0.7*tile, Y: math.Abs(to.Y-from.Y) + 0.7*tile}
		commands.SpawnNamed("Road").Insert(
			scene.Transform{Position: from.Add(to).Scale(0.5)},
			scene.Sprite{Size: size, Color: scene.RGB(0x4a4238), Layer: -1},
		)
	}
	commands.SpawnNamed("Keep").Insert(scene.Transform{Position: road[len(road)-1]}, scene.Sprite{Glyph: "♜", Color: scene.RGB(0xffffff)})
}

// alongRoad returns the point at a distance from the gate, and false beyond the keep.
func alongRoad(distance float64) (scene.Vec3, bool) {
	for i, to := range road[1:] {
		leg := to.Sub(road[i])
		if distance <= leg.Length() {
			return road[i].Add(leg.Normalize().Scale(distance)), true
		}
		distance -= leg.Length()
	}
	return road[len(road)-1], false
}

func isOnRoad(at scene.Vec3) bool {
	for i, to := range road[1:] {
		from := road[i]
		if min(from.X, to.X) <= at.X && at.X <= max(from.X, to.X) && min(from.Y, to.Y) <= at.Y && at.Y <= max(from.Y, to.Y) {
			return true
		}
	}
	return false
}

func distance(a, b scene.Transform) float64 { return a.Position.Sub(b.Position).Length() }
