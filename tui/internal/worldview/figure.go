package worldview

import (
	"hash/crc32"
	"image"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

const (
	// roundTexture is the one texture that a terminal can draw.
	roundTexture = "circle"

	speckSize      = 1.0 / dotsPerPixel // in pixels: anything smaller is one dot
	minAreaWidth   = 0.95               // anything thinner is drawn in dots
	minOutlineSize = 4                  // a smaller picture has no room for an outline

	plainBar     = 10 // cells, for a bar without a sprite
	minBarWidth  = 4
	defaultGlyph = "•"
)

var (
	white = scene.RGB(0xffffff)
	green = scene.RGB(0x7fd46a)

	// tokens stand in for pictures, so that different textures mostly look different.
	tokens = []string{"◆", "▲", "●", "■", "▼", "◈", "◉"}
)

func (r *raster) draw(stage Stage, l lens, arts *artCache) {
	r.reset(l, arts)
	hasLooks := false
	var p fragment
	for f := range stage.Figures() {
		x, y := r.project(f.At.Position.X, f.At.Position.Y)
		hasLooks = hasLooks || f.Sprite != nil || f.Text != nil || f.Bar != nil
		p.owner = f.Entity
		if f.Sprite != nil && (f.Bar == nil || f.Sprite.Glyph != "") {
			r.sprite(f.At, f.Sprite, x, y, &p)
		}
		if f.Text != nil || f.Bar != nil {
			r.caption(f, cellAt(x, y))
		}
	}
	r.widenLooseTiles()
	if hasLooks {
		return
	}
	// A first sim often moves bare Transforms, and an empty panel would look broken.
	for f := range stage.Figures() {
		r.char(cellAt(r.project(f.At.Position.X, f.At.Position.Y)), defaultGlyph, narrow, &fragment{topmost, f.Entity, white})
	}
}

func (r *raster) sprite(at *scene.Transform, sprite *scene.Sprite, x, y float64, p *fragment) {
	if sprite.Hidden || sprite.Color.A <= 0 {
		return
	}
	p.depth, p.color = depthOf(sprite.Layer, at.Position.Z), sprite.Color
	switch width, height := math.Abs(sprite.Size.X*at.Scale.X), math.Abs(sprite.Size.Y*at.Scale.Y); {
	case sprite.Glyph != "":
		art := r.arts.get(sprite.Glyph)
		r.stamp(art, art.corner(cellAt(x, y)), false, p)
		if art.tile != "" {
			r.tile(art.tile, at, sprite, x, y, p)
		}
	case width*r.wideScale() < speckSize && height*r.scale < speckSize || r.samplesLeft < 0:
		r.speck(x, y, p)
	default:
		r.area(r.shapeOf(at, sprite, x, y), sprite.Texture, p)
	}
}

func (r *raster) speck(x, y float64, p *fragment) {
	if x >= 0 && y >= 0 && x < float64(r.size.X) && y < float64(r.size.Y*pixelsPerRow) {
		r.dot(int(x*dotsPerPixel), int(y*dotsPerPixel), p)
	}
}

func (r *raster) area(s shape, texture string, p *fragment) {
	switch {
	case !text.Finite(s.x + s.y):
	case 2*min(s.halfWidth, s.halfHeight) < minAreaWidth:
		r.stipple(s, p)
	case texture == "" || s.round:
		r.fill(s, p)
	default:
		r.picture(s, texture, *p)
	}
}

// picture draws a textured sprite as a token in an outline. Filling it would turn
// a backdrop into a white wall, so one that large is a faint outline alone.
func (r *raster) picture(s shape, texture string, p fragment) {
	if isBackdrop := 2*s.halfHeight > float64(r.size.Y); isBackdrop {
		p.color.A *= 0.35
	} else {
		r.char(cellAt(s.x, s.y), tokens[crc32.ChecksumIEEE([]byte(texture))%uint32(len(tokens))], narrow, &p)
	}
	if 2*min(s.halfWidth, s.halfHeight) >= minOutlineSize {
		for _, edge := range s.edges() {
			r.stipple(edge, &p)
		}
	}
}

// caption draws a figure's bar and text, stacked above its glyph if it has one.
// They cover everything else.
func (r *raster) caption(f stage.Figure, at image.Point) {
	inView := r.contains(at)
	if f.Sprite != nil && f.Sprite.Glyph != "" {
		at.Y = r.arts.get(f.Sprite.Glyph).corner(at).Y - 1
	}
	if f.Bar != nil && (f.Sprite == nil || !f.Sprite.Hidden) {
		r.bar(f, at, inView)
		at.Y--
	}
	if f.Text != nil && f.Text.Color.A > 0 {
		art := r.arts.get(f.Text.Content)
		r.stamp(art, r.keepInView(art.corner(at), art.size, inView), true, &fragment{topmost, f.Entity, f.Text.Color})
	}
}

func (r *raster) bar(f stage.Figure, at image.Point, inView bool) {
	p, width := fragment{topmost - 1, f.Entity, green}, plainBar
	if f.Sprite != nil {
		p.color = f.Sprite.Color
		width = max(floor(math.Abs(f.Sprite.Size.X*f.At.Scale.X)*r.wideScale()+0.5), minBarWidth)
	}
	corner := r.keepInView(at.Sub(image.Pt(width/2, 0)), image.Pt(width, 1), inView)
	steps := len(shades) - 1 // in one cell
	filled := int(math.Ceil(clamp(f.Bar.Value, 0, 1)*float64(width*steps) - 1e-6))
	for x := max(corner.X, 0); x < min(corner.X+width, r.size.X); x++ {
		r.char(image.Pt(x, corner.Y), shades[max(0, min(filled-steps*(x-corner.X), steps))], narrow, &p)
	}
}

// keepInView moves a caption whose entity is in view until all of it is: characters
// do not shrink with the panel as the world does.
func (r *raster) keepInView(corner, size image.Point, inView bool) image.Point {
	if !inView || size.X > r.size.X || size.Y > r.size.Y {
		return corner
	}
	return image.Pt(max(0, min(corner.X, r.size.X-size.X)), max(0, min(corner.Y, r.size.Y-size.Y)))
}
