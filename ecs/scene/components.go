package scene

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// Sprite, Text and Camera each have a field extras. It keeps what an Estella file gives
// and a terminal cannot show, so that saving the scene loses nothing.

// A Color has red, green, blue and alpha from 0 to 1. A lower alpha draws dimmer.
type Color struct{ R, G, B, A float64 }

// RGB returns an opaque colour from its hexadecimal code, such as 0xff8800.
func RGB(code uint32) Color {
	return Color{float64(code>>16&0xff) / 255, float64(code>>8&0xff) / 255, float64(code&0xff) / 255, 1}
}

var white = Color{1, 1, 1, 1}

// A Sprite makes an entity with a Transform visible. With a glyph it draws as
// that. Without one it fills its size, and if that is less than a cell it is a dot.
type Sprite struct {
	// Size is in world units.
	Size  Vec2
	Color Color
	// Pivot is the point of the sprite, from 0 to 1 each way, that lies at its position.
	Pivot Vec2
	// Higher layers cover lower ones.
	Layer        int
	FlipX, FlipY bool
	// Hidden is what scripts, files and the console know as enabled, inverted.
	Hidden bool `ecs:"enabled,inverted"`
	// Texture is only a name here. The one that means something is "circle", which fills a disc.
	Texture string
	// Glyph is one character, or several, or several lines of them.
	Glyph string

	extras value.Extras `keeps:"uvOffset uvScale lit tileSize tileSpacing parallax material"` //nolint:unused // The engine reads it by its tag.
}

// Defaults gives a white square of 100 units, centred on its position.
func (Sprite) Defaults() Sprite {
	return Sprite{Size: Vec2{100, 100}, Color: white, Pivot: Vec2{0.5, 0.5}}
}

// Text writes words, centred on an entity with a Transform.
type Text struct {
	Content string
	extras  value.Extras `keeps:"i18nKey font fontFamily fontSize align verticalAlign wordWrap overflow lineHeight bold italic strokeColor strokeWidth shadowColor shadowBlur shadowOffsetX shadowOffsetY richText renderMode layer"` //nolint:unused // The engine reads it by its tag.
	// Hidden is what scripts, files and the console know as enabled, inverted.
	Hidden bool `ecs:"enabled,inverted"`
	Color  Color
}

// Defaults gives white.
func (Text) Defaults() Text { return Text{Color: white} }

// A ProgressBar draws a bar at an entity with a Transform. If the entity has a
// Sprite too, the bar takes its width and colour.
type ProgressBar struct {
	// Value is how full it is, from 0 to 1.
	Value float64
}

// A Camera says what the World panel shows: the view is centred on its entity.
// As a resource it is the view while no entity has one, and gives its AspectRatio
// to those that have none.
type Camera struct {
	// OrthoSize is half the visible height.
	OrthoSize float64
	// Inactive is what scripts, files and the console know as isActive, inverted.
	Inactive bool         `ecs:"isActive,inverted"`
	extras   value.Extras `keeps:"projectionType fov nearPlane farPlane priority viewport clearFlags pixelPerfect cullingMask showFrustum"` //nolint:unused // The engine reads it by its tag.
	// AspectRatio, if not zero, is the width over the height of what must stay in
	// view. In a narrower panel the camera draws back.
	AspectRatio float64
}

// Defaults gives a view 1080 units high.
func (Camera) Defaults() Camera { return Camera{OrthoSize: 540} }

// Invisible is the tag that hides an entity and its descendants. Files write it as
// "visible": false.
type Invisible struct{}
