package worldview

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// An overlay draws lines and words over the painted world. It never covers a glyph, so
// the entities stay visible under any number of lines.
type overlay struct {
	*painter
	// dots holds the braille that each cell has so far.
	dots []canvas.Dots
	// dotsLeft bounds the work, so that a million lines cannot freeze the screen.
	dotsLeft int
}

func newOverlay(p *painter) *overlay {
	const maxDots = 1_000_000
	return &overlay{painter: p, dots: make([]canvas.Dots, len(p.world.cells)), dotsLeft: maxDots}
}

// A point is in pixels.
type point struct{ x, y float64 }

func (o *overlay) project(worldX, worldY float64) point {
	x, y := o.world.project(worldX, worldY)
	return point{clamp(x, -far, far), clamp(y, -far, far)}
}

// isFree reports whether a cell is in view and shows no character.
func (o *overlay) isFree(at image.Point) bool {
	return o.world.contains(at) && (!o.world.cell(at).showsSign() || o.world.cell(at).kind == dotted)
}

// trace yields the dots of the part of a line that is in view.
func (o *overlay) trace(from, to point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		size := o.world.size
		dx, dy := to.x-from.x, to.y-from.y
		startX, endX := between(from.x, dx, float64(size.X))
		startY, endY := between(from.y, dy, float64(size.Y*pixelsPerRow))
		start, end := max(0, startX, startY), min(1, endX, endY)
		o.dotsLeft--
		if start > end || o.dotsLeft <= 0 {
			return
		}
		steps := 1 + int(max(math.Abs(dx), math.Abs(dy))*(end-start)*dotsPerPixel)
		o.dotsLeft -= steps
		for i := 0; i <= steps; i++ {
			t := start + (end-start)*float64(i)/float64(steps)
			if !yield(image.Pt(floor((from.x+t*dx)*dotsPerPixel), floor((from.y+t*dy)*dotsPerPixel))) {
				return
			}
		}
	}
}

// between solves 0 ≤ origin + slope×t ≤ limit for t. With no solution, start is greater than end.
func between(origin, slope, limit float64) (start, end float64) {
	switch {
	case slope != 0:
		start, end = -origin/slope, (limit-origin)/slope
		return min(start, end), max(start, end)
	case origin < 0 || origin > limit:
		return 1, 0
	}
	return 0, 1
}

func cellOfDot(dot image.Point) image.Point { return image.Pt(dot.X>>1, dot.Y>>2) }

func (o *overlay) line(from, to point, style canvas.Style) {
	for dot := range o.trace(from, to) {
		if at := cellOfDot(dot); o.isFree(at) {
			dots := &o.dots[o.world.index(at)]
			*dots |= canvas.Dot(dot.X, dot.Y)
			o.over(at.X, at.Y, dots.String(), style)
		}
	}
}

// arrow puts its head in the last free cell, so that it points at a glyph and does not hide it.
func (o *overlay) arrow(from, to point, style canvas.Style) {
	o.line(from, to, style)
	if from == to {
		return
	}
	heads := [...]string{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"}
	eighth := int(math.Round(math.Atan2(to.y-from.y, to.x-from.x)/(math.Pi/4))) + len(heads)
	for dot := range o.trace(to, from) {
		if at := cellOfDot(dot); o.isFree(at) && !o.isBesideSelected(at) {
			o.over(at.X, at.Y, heads[eighth%len(heads)], style)
			return
		}
	}
}

// isBesideSelected reports whether a cell may be needed for the selected entity's brackets.
func (o *overlay) isBesideSelected(at image.Point) bool {
	return o.marks.Selected != 0 && slices.ContainsFunc([]image.Point{at.Add(image.Pt(1, 0)), at.Sub(image.Pt(1, 0))}, func(near image.Point) bool {
		return o.world.contains(near) && o.world.cell(near).showsSign() && o.world.cell(near).owner() == o.marks.Selected
	})
}

func (o *overlay) polygon(corners []point, style canvas.Style) {
	for i, corner := range corners {
		o.line(corner, corners[(i+1)%len(corners)], style)
	}
}

// circle has more sides the larger it is, so that it stays round when the user zooms in.
func (o *overlay) circle(centre point, radius float64, style canvas.Style) {
	radius = clamp(math.Abs(radius), 0, far)
	corners := make([]point, int(clamp(8*math.Sqrt(radius), 8, 512)))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = point{centre.x + radius*cos*o.world.stretch, centre.y + radius*sin}
	}
	o.polygon(corners, style)
}

// words writes a line of text with its middle at a point.
func (o *overlay) words(middle point, words string, style canvas.Style) {
	a := o.world.arts.get(words)
	corner := a.corner(cellAt(middle.x, middle.y))
	for _, char := range a.chars {
		if at := corner.Add(char.at); o.isFree(at) && char.kind != spill {
			style.BG = o.behind(o.world.cell(at))
			o.canvas.Print(at.X, at.Y, char.text, style)
		}
	}
}
