package boids

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// Grid is the resource that says who is near whom. It cuts the sky into squares as
// wide as a bird can see, so a bird's neighbours are all in the nine around it.
//
// It is filled by a counting sort, into slices that it keeps from step to step.
type Grid struct {
	Columns, Rows int
	// Sightings holds the birds square by square, and Starts where each square begins.
	Sightings []Sighting
	Starts    []int32
}

// A Sighting is what other birds can see of a bird.
type Sighting struct{ At, Velocity scene.Vec2 }

func (g *Grid) reset(sky scene.Vec2) {
	g.Columns, g.Rows = int(2*sky.X/sight)+1, int(2*sky.Y/sight)+1
	g.Starts = append(g.Starts[:0], make([]int32, g.Columns*g.Rows+1)...)
}

// reserve counts one more bird in its square.
func (g *Grid) reserve(at scene.Vec3) {
	column, row := g.square(at)
	g.Starts[row*g.Columns+column]++
}

// layOut turns each square's count into the place where it ends.
func (g *Grid) layOut() {
	birds := 0
	for i, count := range g.Starts {
		birds += int(count)
		g.Starts[i] = int32(birds)
	}
	g.Sightings = slices.Grow(g.Sightings[:0], birds)[:birds]
}

// add fills a square from its end, so that its last bird leaves Starts at its start.
func (g *Grid) add(at, velocity scene.Vec3) {
	column, row := g.square(at)
	start := &g.Starts[row*g.Columns+column]
	*start--
	g.Sightings[*start] = Sighting{scene.Vec2{X: at.X, Y: at.Y}, scene.Vec2{X: velocity.X, Y: velocity.Y}}
}

// around returns the birds of the nine squares around a point, as three strips.
func (g *Grid) around(at scene.Vec3) (strips [3][]Sighting) {
	if len(g.Starts) == 0 {
		return strips
	}
	column, row := g.square(at)
	left, right := max(column-1, 0), min(column+2, g.Columns)
	for i := range strips {
		if y := row - 1 + i; 0 <= y && y < g.Rows {
			strips[i] = g.Sightings[g.Starts[y*g.Columns+left]:g.Starts[y*g.Columns+right]]
		}
	}
	return strips
}

// square finds a point's square. A point outside the sky gets the nearest one.
func (g *Grid) square(at scene.Vec3) (column, row int) {
	column, row = int(at.X/sight+float64(g.Columns)/2), int(at.Y/sight+float64(g.Rows)/2)
	return max(0, min(column, g.Columns-1)), max(0, min(row, g.Rows-1))
}
