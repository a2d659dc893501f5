// Package worldview draws the World panel.
//
// Figures go, in any order, onto a [raster] that keeps the nearest thing at each
// place, so they need no sorting and a million specks cost one pass. The raster is
// then painted on the canvas, and stays behind to answer the mouse.
package worldview

import (
	"image"
	"iter"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A Stage is a world to draw, such as a [stage.Stage].
type Stage interface {
	Figures() iter.Seq[stage.Figure]
	Place(ecs.Entity) (scene.Transform, bool)
	Camera() (scene.Camera, scene.Vec3)
}

// Marks says what should stand out. Every field is optional.
type Marks struct {
	// Selected is put in [brackets], or pointed at if it is out of view.
	Selected ecs.Entity
	// Lit entities are put in (parentheses), and the rest are dimmed.
	Lit func(ecs.Entity) bool
	// Touched entities are underlined, and get a star*.
	Touched func(ecs.Entity) bool
	// InHand holds the entities of the row that a system is at. They stand between » and «,
	// and the rest are dimmed.
	InHand []ecs.Entity
	// Links and Gizmos are drawn over areas, and under glyphs.
	Links  []Link
	Gizmos []trace.Gizmo
	// System is the label of the one whose gizmos are not dimmed. If it is empty, none is.
	System string
	// Ghosts is another world, which shows faintly where it differs.
	Ghosts Stage
	// GhostOf gives an entity's id in that world. Without it, the ids are the same in both.
	GhostOf func(ecs.Entity) ecs.Entity
}

// A View is the user's way of looking at a world: zoom, pan and what to follow.
// The zero value shows what the sim's camera does.
//
// Only Draw reads the world. The other methods go by what was last drawn, and
// take cells of the whole screen, as the mouse reports them.
type View struct {
	// Lent is the columns and rows that another panel has taken from it for a while. They
	// count towards the scale, so the picture is cropped and does not shrink.
	Lent image.Point
	// IsStrip is set while it has only a few rows above the code. The picture is then as wide as it would be with
	// more, since glyphs do not shrink and would run into each other.
	IsStrip bool

	zoom     int
	pan      scene.Vec2 // from the sim's camera
	followed ecs.Entity

	area          image.Rectangle
	lens          lens
	world, ghosts raster
	arts          artCache
}

const (
	notchesToDouble = 2
	maxZoom         = 20 * notchesToDouble
)

// Draw fills c with the stage.
func (v *View) Draw(c canvas.Canvas, th *theme.Theme, stage Stage, marks Marks) {
	v.area = c.Bounds()
	v.aim(stage)
	v.world.draw(stage, v.lens, &v.arts)
	p := painter{canvas: c, theme: th, marks: marks, world: &v.world}
	if marks.Ghosts != nil {
		v.ghosts.draw(marks.Ghosts, v.lens, &v.arts)
		p.ghosts = &v.ghosts
	}
	if len(marks.InHand) > 0 {
		p.inHand = map[ecs.Entity]bool{}
		for _, e := range marks.InHand {
			p.inHand[e] = true
		}
	}
	p.paint()
	if len(marks.Gizmos)+len(marks.Links) > 0 {
		o := newOverlay(&p)
		o.drawGizmos()
		o.drawLinks(stage)
	}
	p.flag()
	if at, placed := stage.Place(marks.Selected); marks.Selected != 0 && placed {
		p.bracket(v.lens.project(at.Position.X, at.Position.Y))
	}
}

func (v *View) aim(stage Stage) {
	camera, at := stage.Camera()
	if !reachable(at) {
		at = scene.Vec3{}
	}
	if v.followed != 0 {
		if target, placed := stage.Place(v.followed); placed && reachable(target.Position) {
			v.pan = scene.Vec2{X: target.Position.X - at.X, Y: target.Position.Y - at.Y}
		}
	}
	v.lens = fit(camera, v.area.Size().Add(v.Lent))
	if usualRows := 8; v.IsStrip && v.area.Dy() < usualRows && v.lens.scale > 0 {
		v.lens.stretch = fit(camera, image.Pt(v.area.Dx(), usualRows)).scale / v.lens.scale
	}
	v.lens.size = v.area.Size()
	v.lens.center = scene.Vec2{X: at.X + v.pan.X, Y: at.Y + v.pan.Y}
	v.lens.scale *= v.Magnification()
}

// reachable reports whether the view can go to a point and still measure from it.
func reachable(at scene.Vec3) bool { return math.Abs(at.X)+math.Abs(at.Y) < 1e100 }

// Magnification is 1 until the user zooms.
func (v *View) Magnification() float64 { return math.Exp2(float64(v.zoom) / notchesToDouble) }

// Zoom moves in by some notches, or out by a negative number.
func (v *View) Zoom(notches int) {
	before := v.Magnification()
	v.zoom = max(-maxZoom, min(v.zoom+notches, maxZoom))
	v.lens.scale *= v.Magnification() / before
}

// ZoomAt zooms so that what is at a cell stays there, unless an entity is being followed.
func (v *View) ZoomAt(notches, x, y int) {
	fromX, fromY := v.ToWorld(x, y)
	v.Zoom(notches)
	if toX, toY := v.ToWorld(x, y); v.followed == 0 {
		v.move(fromX-toX, fromY-toY)
	}
}

// Pan looks some cells further right and down, and stops following.
func (v *View) Pan(columns, rows int) {
	v.followed = 0
	if v.lens.scale > 0 {
		v.move(float64(columns)/v.lens.wideScale(), -float64(rows)*pixelsPerRow/v.lens.scale)
	}
}

func (v *View) move(x, y float64) {
	v.pan = scene.Vec2{X: v.pan.X + x, Y: v.pan.Y + y}
	v.lens.center = scene.Vec2{X: v.lens.center.X + x, Y: v.lens.center.Y + y}
}

// Follow keeps an entity in the middle. Zero stops following, and stays put.
func (v *View) Follow(e ecs.Entity) { v.followed = e }

// Following returns the entity being followed, or zero.
func (v *View) Following() ecs.Entity { return v.followed }

// Moved reports whether the view differs from the sim's camera.
func (v *View) Moved() bool { return v.zoom != 0 || v.pan != scene.Vec2{} || v.followed != 0 }

// Reset goes back to the sim's camera.
func (v *View) Reset() { v.zoom, v.pan, v.followed = 0, scene.Vec2{}, 0 }

// ToWorld returns the middle of a cell in world units.
func (v *View) ToWorld(x, y int) (worldX, worldY float64) {
	if v.lens.scale == 0 {
		return 0, 0
	}
	return v.lens.unproject(float64(x-v.area.Min.X)+0.5, (float64(y-v.area.Min.Y)+0.5)*pixelsPerRow)
}

// Pick returns the entity at a cell, or zero. A glyph or a speck close by wins
// over an area, because it is the harder one to hit.
func (v *View) Pick(x, y int) ecs.Entity {
	at := image.Pt(x, y).Sub(v.area.Min)
	if !v.world.contains(at) {
		return 0
	}
	var area ecs.Entity
	for _, near := range nearestFirst {
		if !v.world.contains(at.Add(near)) {
			continue
		}
		switch cell := v.world.cell(at.Add(near)); {
		case cell.showsSign():
			return cell.sign.owner
		case area == 0:
			area = cell.owner()
		}
	}
	return area
}

var nearestFirst = []image.Point{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-2, 0}, {2, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// Next returns the visible entity that follows e in order of ids, going round to
// the first. It returns zero if none is visible.
func (v *View) Next(e ecs.Entity) ecs.Entity {
	var first, next ecs.Entity
	for i := range v.world.cells {
		owner := v.world.cells[i].owner()
		if owner != 0 && (first == 0 || owner < first) {
			first = owner
		}
		if owner > e && (next == 0 || owner < next) {
			next = owner
		}
	}
	if next == 0 {
		return first
	}
	return next
}
