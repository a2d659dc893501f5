package worldview

import (
	"image"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// A depth orders what is drawn: the greater covers the lesser. Zero is nothing.
type depth uint64

const topmost depth = math.MaxUint64

// depthOf orders by layer, and within a layer by z.
func depthOf(layer int, z float64) depth {
	const reach = 1 << 30
	return depth(max(-reach, min(layer, reach))+reach+1)<<32 | depth(clamp(z*1024, -reach, reach)+reach)
}

// A fragment is what a figure leaves wherever it is drawn.
type fragment struct {
	depth depth
	owner ecs.Entity
	color scene.Color
}

// A cell holds two pixels of area, and over them one sign: a character or some dots.
type cell struct {
	kind   signKind
	sign   fragment
	char   string
	pixels [pixelsPerRow]fragment
}

type signKind uint8

const (
	dotted signKind = iota
	narrow
	wide
	spill // the right half of a wide character
)

func (c *cell) showsSign() bool {
	return c.sign.depth > 0 && c.sign.depth >= max(c.pixels[0].depth, c.pixels[1].depth)
}

func (c *cell) owner() ecs.Entity {
	switch {
	case c.showsSign():
		return c.sign.owner
	case c.pixels[0].depth >= c.pixels[1].depth:
		return c.pixels[0].owner
	}
	return c.pixels[1].owner
}

// A summary is the small part of a cell that drawing a dot needs. Summaries lie in their own
// slice, because that fits in the processor's cache and the cells do not.
type summary struct {
	depth depth  // of the cell's sign
	lot   uint32 // of the sign's owner
	dots  canvas.Dots
}

// lotOf scrambles an entity's index, so that no two living entities have the same lot.
// Where several want one cell, the highest lot gets it. Each has the same chance, whatever
// the order of drawing, so a crowd shows its colours in proportion and does not flicker.
func lotOf(e ecs.Entity) uint32 {
	const odd = 0x9e3779b1
	lot := e.Index() * odd
	lot = (lot ^ lot>>15) * odd
	return (lot ^ lot>>13) * odd
}

// A raster holds the nearest thing at each place in the panel.
type raster struct {
	lens
	cells     []cell
	summaries []summary
	arts      *artCache
	// looseTiles wait until all figures have been seen.
	looseTiles []looseTile
	// samplesLeft counts down the samples left for shapes. Past it they are specks, so
	// that zooming into a crowd cannot freeze the screen.
	samplesLeft int
}

const maxSamples = 4_000_000

func (r *raster) reset(l lens, arts *artCache) {
	count := l.size.X * l.size.Y
	r.lens, r.arts, r.looseTiles, r.samplesLeft = l, arts, r.looseTiles[:0], maxSamples
	r.cells, r.summaries = slices.Grow(r.cells[:0], count)[:count], slices.Grow(r.summaries[:0], count)[:count]
	clear(r.cells)
	clear(r.summaries)
}

func (r *raster) contains(at image.Point) bool {
	return uint(at.X) < uint(r.size.X) && uint(at.Y) < uint(r.size.Y)
}

func (r *raster) index(at image.Point) int  { return at.Y*r.size.X + at.X }
func (r *raster) cell(at image.Point) *cell { return &r.cells[r.index(at)] }

// dot and pixel take a place that is known to be inside.
func (r *raster) dot(x, y int, p *fragment) {
	i := (y>>2)*r.size.X + x>>1
	s := &r.summaries[i]
	s.dots |= canvas.Dot(x, y)
	if lot := lotOf(p.owner); p.depth > s.depth || p.depth == s.depth && lot > s.lot && r.cells[i].kind == dotted {
		s.depth, s.lot, r.cells[i].sign, r.cells[i].kind = p.depth, lot, *p, dotted
	}
}

func (r *raster) pixel(x, y int, p *fragment) {
	if pixel := &r.cells[(y>>1)*r.size.X+x].pixels[y&1]; p.depth >= pixel.depth {
		*pixel = *p
	}
}

// char covers what is at the same depth, unless that is the same character with a higher lot.
func (r *raster) char(at image.Point, char string, kind signKind, p *fragment) {
	if !r.contains(at) {
		return
	}
	s, c, lot := &r.summaries[r.index(at)], r.cell(at), lotOf(p.owner)
	if p.depth > s.depth || p.depth == s.depth && (lot >= s.lot || c.kind == dotted || c.char != char) {
		s.depth, s.lot, c.sign, c.char, c.kind = p.depth, lot, *p, char, kind
	}
}
