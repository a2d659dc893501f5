package scene_test

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

func label(transform, text, sprite, camera string) string {
	return `{"folders": ["UI"], "entities": [{"name": "Label", "folder": "UI", "components": [{"type": "Transform", "data": {` + transform + `}},
		{"type": "Text", "data": {` + text + `}}, {"type": "Sprite", "data": {` + sprite + `}}, {"type": "Camera", "data": {` + camera + `}}]}]}`
}

func TestEstellasOwnFieldsAreKeptWithoutAWordAndOutsideTheHash(t *testing.T) {
	app, bare := newApp(nil), newApp(nil)
	told := warnings(app)
	w := load(t, app, label(`"worldScale": {"x": 2}`, `"FontSize": 28, "enabled": false`, `"uvScale": {"x": 2, "y": 3}`, `"fov": 60`))
	plain := inspect.View(load(t, bare, label("", "", "", "")))
	equal(t, len(*told), 0)
	equal(t, inspect.View(w).Hash(), plain.Hash())
	equal(t, inspect.View(w).Digest() == plain.Digest(), false)

	e := named(t, w, "Label")
	_, err := inspect.Drive(app).Apply(inspect.Edit{
		Op: inspect.Set, Path: inspect.Path{Entity: e, Name: "Sprite", Fields: []string{"uvScale", "x"}}, Value: inspect.OfNumber(5),
	})
	ok(t, err)
	for _, field := range []string{`"fontSize":28`, `"enabled":false,"color"`, `"uvScale":{"x":5,"y":3}`, `"fov":60`} {
		equal(t, strings.Contains(save(app), field), true)
	}
	equal(t, strings.Contains(save(bare), `{"content":"","color"`), true)

	equal(t, ecs.Get[scene.Text](w, e).Hidden, true)
	for figure := range scene.StageOf(inspect.View(w)).Figures() {
		equal(t, figure.Text, nil)
	}
}

// Badge has built-ins inside it, with numbers on either side of them.
type Badge struct {
	Before float64
	Text   scene.Text
	Middle float64
	Camera scene.Camera
	After  float64
}

func TestABuiltInInsideAComponentHashesAsInTheFirstRelease(t *testing.T) {
	type Text struct {
		Content string
		Color   scene.Color
	}
	type Camera struct {
		OrthoSize   float64
		Inactive    bool
		AspectRatio float64
	}
	now := ecs.NewApp(ecs.Config{}).World()
	now.Spawn(Badge{1, scene.Text{Content: "a", Hidden: true, Color: scene.RGB(1)}, 2, scene.Camera{OrthoSize: 3, AspectRatio: 4}, 5})

	type Badge struct {
		Before float64
		Text   Text
		Middle float64
		Camera Camera
		After  float64
	}
	then := ecs.NewApp(ecs.Config{}).World()
	then.Spawn(Badge{1, Text{"a", scene.RGB(1)}, 2, Camera{3, false, 4}, 5})
	equal(t, inspect.View(now).Hash(), inspect.View(then).Hash())
}
