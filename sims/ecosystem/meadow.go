package ecosystem

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// The meadow is a grid of patches, each with room for one tuft.
const (
	columns, rows, patchSize = 32, 20, 25
	halfWidth, halfHeight    = columns * patchSize / 2, rows * patchSize / 2
)

// Meadow is the resource that finds the tuft at a place without a search. A bare
// patch holds zero, which is never an entity.
type Meadow struct{ Tufts [columns * rows]ecs.Entity }

func (m *Meadow) plant(commands ecs.Commands, rand *ecs.Rand, patch int) {
	if m.Tufts[patch] != 0 {
		return
	}
	x := (float64(patch%columns)+0.5)*patchSize - halfWidth
	y := (float64(patch/columns)+0.5)*patchSize - halfHeight
	m.Tufts[patch] = commands.SpawnNamed("Grass").Insert(Grass{}, scene.At(x, y), scene.Sprite{
		Size:  scene.Vec2{X: patchSize, Y: patchSize},
		Color: scene.Color{R: rand.Range(0, 0.1), G: rand.Range(0.36, 0.42), B: 0.04, A: 1},
	}).ID()
}

func sow(meadow ecs.ResMut[Meadow], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	for range columns * rows * 2 / 3 {
		meadow.Get().plant(commands, rand.Get(), rand.Get().IntN(columns*rows))
	}
}

// grow drops seeds at random. Only those that land on a bare patch come up.
func grow(
	time ecs.Res[ecs.Time], rules ecs.Res[Rules], seeds ecs.Local[float64],
	meadow ecs.ResMut[Meadow], rand ecs.ResMut[ecs.Rand], commands ecs.Commands,
) {
	const seedsPerSecond = 40
	due := seeds.Get()
	for *due += seedsPerSecond * rules.Get().Growth * time.Get().Delta; *due >= 1; *due-- {
		meadow.Get().plant(commands, rand.Get(), rand.Get().IntN(columns*rows))
	}
}

// graze clears the patch at once, so that a second sheep on it finds nothing.
func graze(grazers ecs.Query3[scene.Transform, Grazes, ecs.Mut[Energy]], meadow ecs.ResMut[Meadow], commands ecs.Commands) {
	for _, row := range grazers.All() {
		transform, grazes, energy := row.Get()
		if tuft := &meadow.Get().Tufts[patchAt(transform.Position)]; *tuft != 0 {
			commands.Despawn(*tuft)
			*tuft = 0
			energy.Value += grazes.Gain
		}
	}
}

func patchAt(at scene.Vec3) int {
	column, row := int((at.X+halfWidth)/patchSize), int((at.Y+halfHeight)/patchSize)
	return max(0, min(row, rows-1))*columns + max(0, min(column, columns-1))
}

func anywhere(rand *ecs.Rand) scene.Vec3 {
	return scene.Vec3{X: rand.Range(-halfWidth, halfWidth), Y: rand.Range(-halfHeight, halfHeight)}
}

func anyHeading(rand *ecs.Rand) float64 { return rand.Range(0, 2*math.Pi) }
