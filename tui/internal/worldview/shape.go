package worldview

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A shape is a turned rectangle, or the ellipse inside it, in pixels.
type shape struct {
	x, y                  float64 // its middle
	halfWidth, halfHeight float64
	cos, sin              float64 // the direction of its width
	round                 bool
}

// shapeOf places a sprite whose position is at pixel x, y.
func (l *lens) shapeOf(at *scene.Transform, sprite *scene.Sprite, x, y float64) shape {
	s := shape{cos: 1, round: sprite.Texture == roundTexture}
	if right := at.Rotation.Rotate(scene.Vec3{X: 1}); right.Y != 0 || right.X < 0 {
		if length := math.Hypot(right.X, right.Y); length > 0 && text.Finite(length) {
			s.cos, s.sin = right.X/length, -right.Y/length
		}
	}
	width, height := sprite.Size.X*at.Scale.X*l.scale, sprite.Size.Y*at.Scale.Y*l.scale
	if l.stretch != 1 {
		// A stretched rectangle that is turned would be slanted. Its sides keep their lengths here, and stay square.
		along, across := math.Hypot(s.cos*l.stretch, s.sin), math.Hypot(s.sin*l.stretch, s.cos)
		width, height, s.cos, s.sin = width*along, height*across, s.cos*l.stretch/along, s.sin/along
	}
	width, height = extent(width), extent(height)
	s.halfWidth, s.halfHeight = math.Abs(width)/2, math.Abs(height)/2
	s.x, s.y = x, y
	s.x, s.y = s.at(extent((0.5-sprite.Pivot.X)*width), extent((sprite.Pivot.Y-0.5)*height))
	return s
}

// extent makes a signed length safe to compute with.
func extent(length float64) float64 {
	if math.IsNaN(length) {
		return 0
	}
	return clamp(length, -far, far)
}

// at returns the point that lies along its width and down its height from its middle.
func (s shape) at(along, down float64) (x, y float64) {
	return s.x + along*s.cos - down*s.sin, s.y + along*s.sin + down*s.cos
}

// edges returns the four sides, as shapes without thickness.
func (s shape) edges() (edges [4]shape) {
	for i, side := range [4][2]float64{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		edges[i] = s
		edges[i].x, edges[i].y = s.at(side[0]*s.halfWidth, side[1]*s.halfHeight)
		edges[i].halfWidth *= math.Abs(side[1])
		edges[i].halfHeight *= math.Abs(side[0])
	}
	return edges
}

func (r *raster) fill(s shape, p *fragment)    { r.scan(s, 1, p, (*raster).pixel) }
func (r *raster) stipple(s shape, p *fragment) { r.scan(s, dotsPerPixel, p, (*raster).dot) }

// scan plots every sample whose middle lies in the shape, at the given number of
// samples to a pixel. A shape is at least one sample thick, so that it never vanishes.
func (r *raster) scan(s shape, density float64, p *fragment, plot func(*raster, int, int, *fragment)) {
	columns, rows := float64(r.size.X)*density, float64(r.size.Y*pixelsPerRow)*density
	minHalfWidth := max(math.Abs(s.cos), math.Abs(s.sin)) / 2
	x, y := s.x*density, s.y*density
	a, b := max(s.halfWidth*density, minHalfWidth), max(s.halfHeight*density, minHalfWidth)

	reach := math.Abs(a*s.sin) + math.Abs(b*s.cos)
	for row, end := sample(y-reach, rows), sample(y+reach, rows); row < end; row++ {
		dy := float64(row) + 0.5 - y
		from, to := within(s.cos, dy*s.sin, a)
		fromAcross, toAcross := within(-s.sin, dy*s.cos, b)
		first, last := sample(x+max(from, fromAcross), columns), sample(x+min(to, toAcross), columns)
		r.samplesLeft -= 1 + max(last-first, 0)
		for column := first; column < last; column++ {
			if s.round && min(a, b) > 1 {
				dx := float64(column) + 0.5 - x
				if along, down := (dx*s.cos+dy*s.sin)/a, (dy*s.cos-dx*s.sin)/b; along*along+down*down > 1 {
					continue
				}
			}
			plot(r, column, row, p)
		}
	}
}

// sample returns the first of count samples whose middle lies beyond x. Two shapes often
// meet just at a middle, and work out that edge with different rounding errors. The nudge
// puts both on the same side of it, so that no gap opens between them.
func sample(x, count float64) int {
	const nudge = 1e-7
	return int(clamp(x+0.5+nudge, 0, count))
}

// within solves |slope×t + offset| ≤ limit for t. A level slope rules nothing
// out, since the rows were chosen to lie in the shape.
func within(slope, offset, limit float64) (from, to float64) {
	if math.Abs(slope) < 1e-9 {
		return math.Inf(-1), math.Inf(1)
	}
	from, to = (-limit-offset)/slope, (limit-offset)/slope
	return min(from, to), max(from, to)
}
