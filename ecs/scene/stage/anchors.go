package stage

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Estella places a HUD by its UIRect or UINode, and leaves the Transforms at zero. Those
// components are plain data here, but the stage reads their anchors, or else every label
// would be drawn in the middle. The world is not changed.

// anchors holds the types of those components, each nil if the world has never heard of it.
type anchors struct{ rect, node, canvas, image, visual *storage.Type }

func anchorsOf(types *storage.Registry) anchors {
	named := func(name string) *storage.Type { return types.Exact(storage.Component, name) }
	return anchors{named("UIRect"), named("UINode"), named("Canvas"), named("Image"), named("UIVisual")}
}

func (a anchors) in(table *storage.Table) bool { return has(table, a.rect) || has(table, a.node) }

// anchor returns the size of an entity's box, and how far its middle lies from that of
// the box around it. An entity without anchors fills that box.
func (s Stage) anchor(e ecs.Entity, around scene.Vec2) (offset, size scene.Vec2) {
	if canvas, ok := s.plain(e, s.anchors.canvas); ok {
		return scene.Vec2{}, scene.Vec2{X: number(canvas, 1920, "designResolution", "x"), Y: number(canvas, 1080, "designResolution", "y")}
	}
	if rect, ok := s.plain(e, s.anchors.rect); ok {
		offset.X, size.X = rectSpan(rect, "x", around.X)
		offset.Y, size.Y = rectSpan(rect, "y", around.Y)
		return offset, size
	}
	if node, ok := s.plain(e, s.anchors.node); ok {
		offset.X, size.X = nodeSpan(node, "width", "Left", "Right", around.X)
		offset.Y, size.Y = nodeSpan(node, "height", "Bottom", "Top", around.Y)
		return offset, size
	}
	return scene.Vec2{}, around
}

// standIn returns a Sprite for the picture of a HUD element with a box of that size, or nil.
func (s Stage) standIn(e ecs.Entity, box scene.Vec2) *scene.Sprite {
	look, ok := s.plain(e, s.anchors.image)
	if !ok {
		look, _ = s.plain(e, s.anchors.visual)
	}
	texture, _ := look.Field("texture")
	if texture.Text() == "" {
		return nil
	}
	enabled, _ := look.Field("enabled")
	channel := func(name string) float64 { return number(look, 1, "color", name) }
	const aboveTheWorld = 1000
	return &scene.Sprite{
		Size: box, Pivot: scene.Vec2{X: 0.5, Y: 0.5}, Layer: aboveTheWorld, Texture: texture.Text(),
		Color:  scene.Color{R: channel("r"), G: channel("g"), B: channel("b"), A: channel("a")},
		Hidden: enabled.Kind() == value.Bool && !enabled.Bool(),
	}
}

func (s Stage) plain(e ecs.Entity, t *storage.Type) (value.Value, bool) {
	if column, row := s.world.Find(e, t); column != nil {
		return column.Value(row), true
	}
	return value.Value{}, false
}

// rectSpan works out one axis of a UIRect, which hangs from one anchor or stretches between two.
func rectSpan(rect value.Value, axis string, around float64) (middle, size float64) {
	from, to := number(rect, 0.5, "anchorMin", axis), number(rect, 0.5, "anchorMax", axis)
	start := (from-0.5)*around + number(rect, 0, "offsetMin", axis)
	if from == to {
		size = number(rect, 100, "size", axis)
		return start + (0.5-number(rect, 0.5, "pivot", axis))*size, size
	}
	end := (to-0.5)*around + number(rect, 0, "offsetMax", axis)
	return (start + end) / 2, end - start
}

// nodeSpan works out one axis of a UINode, which keeps a distance from either side or both.
func nodeSpan(node value.Value, extent, lowSide, highSide string, around float64) (middle, size float64) {
	gap := func(side string) (float64, bool) {
		inset, set := dimension(node, "inset"+side, around)
		margin, _ := dimension(node, "margin"+side, around)
		return inset + margin, set
	}
	low, fromLow := gap(lowSide)
	high, fromHigh := gap(highSide)
	size, sized := dimension(node, extent, around)
	switch {
	case fromLow == fromHigh && !sized:
		return (low - high) / 2, around - low - high
	case fromLow:
		return low + (size-around)/2, size
	case fromHigh:
		return (around-size)/2 - high, size
	}
	return 0, size
}

// dimension reads a length in units or in percent. One that is left out or automatic is not set.
func dimension(node value.Value, field string, whole float64) (length float64, set bool) {
	const units, percent, automatic = 0, 1, 2
	length = number(node, 0, field, "value")
	switch number(node, automatic, field, "unit") {
	case units:
		return length, true
	case percent:
		return length / 100 * whole, true
	}
	return 0, false
}

func number(data value.Value, otherwise float64, field, part string) float64 {
	data, _ = data.Field(field)
	data, _ = data.Field(part)
	if data.Kind() == value.Number {
		return data.Number()
	}
	return otherwise
}
