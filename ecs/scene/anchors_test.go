package scene_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
)

func TestALabelIsDrawnAtItsAnchors(t *testing.T) {
	const origin, corner = `{"type": "Transform"}`, `{"type": "UIRect", "data": {"anchorMin": {"x": 0, "y": 1},
		"anchorMax": {"x": 0, "y": 1}, "offsetMin": {"x": 10, "y": -10}, "size": {"x": 80, "y": 20}, "pivot": {"x": 0, "y": 1}}}`
	for name, c := range map[string]struct {
		components string
		want       scene.Vec3
	}{
		"a rect in a corner":    {origin + "," + corner, scene.Vec3{X: -150, Y: 80}},
		"a position of its own": {`{"type": "Transform", "data": {"position": {"x": 7}}},` + corner, scene.Vec3{X: 7}},
		"a stretched rect": {origin + `, {"type": "UIRect", "data": {"anchorMin": {"x": 0.5, "y": 0},
			"anchorMax": {"x": 1, "y": 0.5}, "offsetMax": {"x": -20}}}`, scene.Vec3{X: 90, Y: -50}},
		"a node from the top left": {origin + `, {"type": "UINode", "data": {"width": {"value": 80, "unit": 0},
			"insetLeft": {"value": 25, "unit": 1}, "marginLeft": {"value": 5, "unit": 0}, "insetTop": {"value": 10, "unit": 0}}}`, scene.Vec3{X: -55, Y: 90}},
		"a node between two sides": {origin + `, {"type": "UINode", "data": {"insetLeft": {"value": 100, "unit": 0},
			"insetRight": {"value": 0, "unit": 0}}}`, scene.Vec3{X: 50}},
		"data that is no layout": {origin + `, {"type": "UINode", "data": {"width": "wide", "insetTop": [1]}}`, scene.Vec3{}},
	} {
		t.Run(name, func(t *testing.T) {
			w := load(t, newApp(nil), `{"version": 1, "entities": [
				{"id": 1, "components": [{"type": "Canvas", "data": {"designResolution": {"x": 400, "y": 200}}}]},
				{"id": 2, "name": "Label", "parent": 1, "components": [`+c.components+`]}]}`)
			near(t, figures(w)[named(t, w, "Label")].Position, c.want)
		})
	}
}

func TestAnImageOfTheHUDGetsAStandIn(t *testing.T) {
	w := load(t, newApp(nil), entities(`
		{"name": "Old", "components": [{"type": "Transform"}, {"type": "UIRect", "data": {"size": {"x": 24, "y": 24}}},
			{"type": "Image", "data": {"texture": "heart", "color": {"g": 0}}}]},
		{"name": "New", "components": [{"type": "Transform"}, {"type": "UINode"}, {"type": "UIVisual", "data": {"texture": "heart", "enabled": false}}]},
		{"name": "Panel", "components": [{"type": "Transform"}, {"type": "UINode"}, {"type": "UIVisual"}]}`))
	sprites := map[ecs.Entity]*scene.Sprite{}
	for figure := range stage.Of(inspect.View(w)).Figures() {
		sprites[figure.Entity] = figure.Sprite
	}
	old := sprites[named(t, w, "Old")]
	equal(t, old.Size, scene.Vec2{X: 24, Y: 24})
	equal(t, old.Color, scene.Color{R: 1, B: 1, A: 1})
	equal(t, sprites[named(t, w, "New")].Hidden, true)
	equal(t, sprites[named(t, w, "Panel")], nil)
}
