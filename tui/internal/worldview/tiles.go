package worldview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// A glyph that repeats one character, such as "--" or "██", is a tile: a piece of a ledge
// or a wall. Characters do not grow with the scale, so a tile's character is repeated out to
// the tile's edges. Tiles that touch in the world then touch on the screen.

var defaultSize = scene.Sprite{}.Defaults().Size

// A looseTile is one that was given no size. Its neighbours tell how wide it is.
type looseTile struct {
	char string
	x, y float64 // in world units
	fragment
}

func (r *raster) tile(char string, at *scene.Transform, sprite *scene.Sprite, x, y float64, p *fragment) {
	if sprite.Size == defaultSize {
		r.looseTiles = append(r.looseTiles, looseTile{char, at.Position.X, at.Position.Y, *p})
	} else {
		r.repeat(char, r.shapeOf(at, sprite, x, y), p)
	}
}

// repeat fills a shape with a character. Other characters at the same depth stay.
func (r *raster) repeat(char string, s shape, p *fragment) {
	if r.samplesLeft < 0 {
		return
	}
	r.scan(s, 1, p, func(r *raster, x, y int, p *fragment) {
		if at := image.Pt(x, y/pixelsPerRow); p.depth > r.cell(at).sign.depth {
			r.char(at, char, narrow, p)
		}
	})
}

// widenLooseTiles makes the tiles of each character as wide as the grid that they stand on.
func (r *raster) widenLooseTiles() {
	tiles := r.looseTiles
	slices.SortFunc(tiles, func(a, b looseTile) int {
		return cmp.Or(cmp.Compare(a.char, b.char), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
	})
	for len(tiles) > 0 {
		count := 1
		for count < len(tiles) && tiles[count].char == tiles[0].char {
			count++
		}
		if step, found := gridStep(tiles[:count]); found {
			for i := range count {
				x, y := r.project(tiles[i].x, tiles[i].y)
				r.repeat(tiles[i].char, shape{x: x, y: y, halfWidth: step * r.wideScale() / 2, cos: 1}, &tiles[i].fragment)
			}
		}
		tiles = tiles[count:]
	}
}

// gridStep returns the least step at which three sorted tiles stand in a row, if sprites of
// the default size touch at that step. Two tiles are no grid: they may be lifts that meet.
func gridStep(tiles []looseTile) (step float64, found bool) {
	step = math.Inf(1)
	for i := 2; i < len(tiles); i++ {
		a, b, c := &tiles[i-2], &tiles[i-1], &tiles[i]
		if first, second := b.x-a.x, c.x-b.x; a.y == c.y && math.Abs(first-second) < first*1e-6 {
			step = min(step, first)
		}
	}
	return step, step <= defaultSize.X
}
