package scene_test

import (
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func label(transform, text, sprite, camera string) string {
	return `{"folders": ["UI"], "entities": [{"name": "Label", "folder": "UI", "components": [{"type": "Transform", "data": {` + transform + `}},
		{"type": "Text", "data": {` + text + `}}, {"type": "Sprite", "data": {` + sprite + `}}, {"type": "Camera", "data": {` + camera + `}}]}]}`
}

func TestEstellasOwnFieldsAreKeptWithoutAWord(t *testing.T) {
	app, bare := newApp(nil), newApp(nil)
	told := warnings(app)
	w := load(t, app, label(`"worldScale": {"x": 2}`, `"FontSize": 28, "enabled": false`, `"uvScale": {"x": 2, "y": 3}`, `"fov": 60`))
	plain := inspect.View(load(t, bare, label("", "", "", "")))
	equal(t, len(*told), 0)
	equal(t, inspect.View(w).Hash() == plain.Hash(), false)

	e := named(t, w, "Label")
	_, err := inspect.Drive(app).Apply(inspect.Edit{
		Op: inspect.Set, Path: inspect.Path{Entity: e, Name: "Sprite", Fields: []string{"uvScale", "x"}}, Value: value.OfNumber(5),
	})
	ok(t, err)
	for _, field := range []string{`"fontSize":28`, `"enabled":false,"color"`, `"uvScale":{"x":5,"y":3}`, `"fov":60`} {
		equal(t, strings.Contains(save(app), field), true)
	}
	equal(t, strings.Contains(save(bare), `{"content":"","enabled":true,"color"`), true)

	equal(t, ecs.Get[scene.Text](w, e).Hidden, true)
	for figure := range stage.Of(inspect.View(w)).Figures() {
		equal(t, figure.Text, nil)
	}
}
