package worldview

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// maxFlags is how many entities can be flagged before the flags would hide the scene.
const maxFlags = 60

// flag puts characters beside marked entities, so that no mark rests on colour.
func (p *painter) flag() {
	for _, box := range p.boxes(p.marks.Touched) {
		p.beside(box.Max.X, box.Min.Y, "*", p.theme.Warning.Style)
	}
	for _, box := range p.boxes(p.marks.Lit) {
		middle := box.Min.Y + box.Dy()/2
		p.beside(box.Min.X-1, middle, "(", p.theme.System.Style)
		p.beside(box.Max.X, middle, ")", p.theme.System.Style)
	}
	if p.inHand == nil {
		return
	}
	// These stand one cell further out, to leave room for the others, and may hide a neighbour.
	for _, box := range p.boxes(func(e ecs.Entity) bool { return p.inHand[e] }) {
		middle := box.Min.Y + box.Dy()/2
		p.over(box.Min.X-2, middle, "»", p.theme.Key.Style)
		p.over(box.Max.X+1, middle, "«", p.theme.Key.Style)
	}
}

// boxes returns the cells in which each marked entity shows, or nothing if there are too many.
func (p *painter) boxes(marked func(ecs.Entity) bool) []image.Rectangle {
	if marked == nil {
		return nil
	}
	boxes := map[ecs.Entity]image.Rectangle{}
	for i := range p.world.cells {
		if owner := p.world.cells[i].owner(); owner != 0 && marked(owner) {
			x, y := i%p.world.size.X, i/p.world.size.X
			boxes[owner] = boxes[owner].Union(image.Rect(x, y, x+1, y+1))
			if len(boxes) > maxFlags {
				return nil
			}
		}
	}
	var ordered []image.Rectangle
	for _, e := range slices.Sorted(maps.Keys(boxes)) {
		ordered = append(ordered, boxes[e])
	}
	return ordered
}

// beside writes a flag, unless it would hide a sign.
func (p *painter) beside(x, y int, char string, style canvas.Style) {
	if at := image.Pt(x, y); p.world.contains(at) && !p.world.cell(at).showsSign() {
		p.over(x, y, char, style)
	}
}

func (p *painter) over(x, y int, char string, style canvas.Style) {
	if at := image.Pt(x, y); p.world.contains(at) {
		style.BG = p.behind(p.world.cell(at))
		p.canvas.Set(x, y, char, style)
	}
}

// arrows point out of the panel, by row and column.
var arrows = [3][3]string{{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}}

// bracket marks the selected entity, whose position is at pixel x, y.
func (p *painter) bracket(x, y float64) {
	ink, at, size := p.theme.Key.Style, cellAt(x, y), p.world.size
	boxes := p.boxes(func(e ecs.Entity) bool { return e == p.marks.Selected })
	switch {
	case len(boxes) > 0:
	case p.world.contains(at): // it is covered, or has no looks
		p.beside(at.X, at.Y, "+", ink)
		boxes = append(boxes, image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	case text.Finite(x + y):
		edge := image.Pt(max(0, min(at.X, size.X-1)), max(0, min(at.Y, size.Y-1)))
		p.over(edge.X, edge.Y, arrows[1+cmp.Compare(at.Y, edge.Y)][1+cmp.Compare(at.X, edge.X)], ink)
		return
	default:
		return
	}

	box := boxes[0]
	left, right, top, bottom := box.Min.X-1, box.Max.X, box.Min.Y, box.Max.Y-1
	if box.Dx() > 2 {
		left, right = max(left, 0), min(right, size.X-1)
	}
	if top == bottom {
		p.over(left, top, "[", ink)
		p.over(right, top, "]", ink)
		return
	}
	p.over(left, top, "┌", ink)
	p.over(right, top, "┐", ink)
	p.over(left, bottom, "└", ink)
	p.over(right, bottom, "┘", ink)
}
