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

const filedScene = `{"folders": ["Sky", "Sky/Far"], "textureMetadata": {"a.png": {"type": "texture"}}, "generator": "editor", "entities": [
	{"id": 1, "name": "Sun", "folder": "Sky", "metadata": {"locked": true}},
	{"id": 2, "name": "Loose"},
	{"id": 3, "folder": "Sky/Far", "prefab": "star.esprefab", "overrides": [
		{"type": "metadata_set", "metadataKey": "tint", "value": {"g": 1}},
		{"type": "metadata_set", "metadataKey": "Tint", "value": 2},
		{"type": "metadata_removed", "prefabEntityId": "ray", "metadataKey": "old"}]}]}`

var starFiles = files{"star.esprefab": `{"entities": [
	{"prefabEntityId": "star", "name": "Star", "metadata": {"tint": {"r": 1}}},
	{"prefabEntityId": "ray", "name": "Ray", "parent": "star", "metadata": {"old": 1, "new": 2}}]}`}

func TestDiffSeesAChangeToOneOfEstellasOwnFields(t *testing.T) {
	view := func(text string) *inspect.World { return inspect.View(load(t, newApp(nil), label("", text, "", ""))) }
	before, after := view(`"fontSize": 28`), view(`"content": "Hi", "fontSize": 30`)
	var changed []string
	for change := range inspect.Diff(before, after) {
		changed = append(changed, after.Spell(change.Path)+" = "+change.New.String())
	}
	equal(t, strings.Join(changed, ", "), `Label.Text.content = "Hi", Label.Text.fontSize = 30`)
}

func TestTheEditorsFieldsLastThroughLoadAndSave(t *testing.T) {
	app := newApp(starFiles)
	told := warnings(app)
	load(t, app, filedScene)
	equal(t, len(*told), 0)
	saved := save(app)
	for _, fields := range []string{
		`"folders": ["Sky","Sky/Far"],`, `"textureMetadata": {"a.png":{"type":"texture"}},`,
		`true, "folder": "Sky", "metadata": {"locked":true}, "components"`,
		`"Loose", "parent": null, "children": [], "visible": true, "components"`,
		`true, "folder": "Sky/Far", "metadata": {"tint":{"g":1},"Tint":2}, "components"`,
		`true, "metadata": {"new":2}, "components"`,
	} {
		if !strings.Contains(saved, fields) {
			t.Errorf("%s lacks %s", saved, fields)
		}
	}
	again := newApp(nil)
	load(t, again, saved)
	equal(t, save(again), saved)
}

func TestTheEditorsFieldsAreNoPartOfTheState(t *testing.T) {
	filed := load(t, newApp(nil), `{"folders": ["A"], "entities": [{"name": "a", "folder": "A"}, {"name": "b"}]}`)
	bare := load(t, newApp(nil), `{"entities": [{"name": "a"}, {"name": "b"}]}`)
	equal(t, inspect.View(filed).Hash(), inspect.View(bare).Hash())
	equal(t, strings.Contains(string(scene.Save(inspect.View(filed).Snapshot(nil), "past")), `"folder": "A"`), true)

	filed.Despawn(named(t, filed, "a"))
	filed.Spawn()
	equal(t, strings.Contains(string(scene.Save(filed, "later")), `"folder": `), false)
}
