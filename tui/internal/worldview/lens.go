package worldview

import (
	"image"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// A cell is twice as high as it is wide, so it holds two square pixels, drawn
// with half blocks, and each pixel holds two by two braille dots.
const (
	pixelsPerRow = 2
	dotsPerPixel = 2

	// far is a distance in pixels beyond any screen, yet safe to compute with.
	far = 1e8
)

// A lens maps world units, with y up, to pixels, with y down.
type lens struct {
	size   image.Point // in cells
	center scene.Vec2
	scale  float64 // pixels in a world unit
	// stretch widens the picture by that factor. It is usually 1.
	stretch float64
}

// wideScale is the pixels in a world unit from left to right.
func (l *lens) wideScale() float64 { return l.scale * l.stretch }

// fit returns the lens that shows all that a camera asks for.
func fit(camera scene.Camera, size image.Point) lens {
	if !(camera.OrthoSize > 1e-100 && camera.OrthoSize < 1e100) {
		camera.OrthoSize = camera.Defaults().OrthoSize
	}
	height := float64(size.Y * pixelsPerRow)
	if camera.AspectRatio > 0 && camera.AspectRatio < far {
		height = min(height, float64(size.X)/camera.AspectRatio)
	}
	return lens{size: size, scale: height / (2 * camera.OrthoSize), stretch: 1}
}

func (l *lens) project(worldX, worldY float64) (x, y float64) {
	return (worldX-l.center.X)*l.wideScale() + float64(l.size.X)/2, (l.center.Y-worldY)*l.scale + float64(l.size.Y)
}

func (l *lens) unproject(x, y float64) (worldX, worldY float64) {
	return l.center.X + (x-float64(l.size.X)/2)/l.wideScale(), l.center.Y - (y-float64(l.size.Y))/l.scale
}

// cellAt returns the cell that holds a pixel.
func cellAt(x, y float64) image.Point { return image.Pt(floor(x), floor(y/pixelsPerRow)) }

// floor is safe for any number: what is out of range, or NaN, lands far away.
func floor(x float64) int { return int(math.Floor(clamp(x, -far, far))) }

// clamp returns low for NaN.
func clamp(x, low, high float64) float64 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}
