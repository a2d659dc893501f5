package scene_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// entities wraps the items of "entities", which then begin at line 2, column 1.
func entities(items string) string { return "{\"version\": 1, \"entities\": [\n" + items + "\n]}" }

// component makes a scene of one component, whose data begins at line 3, column 1.
func component(name, data string) string {
	return entities(fmt.Sprintf("{\"id\": 1, \"components\": [{\"type\": %q, \"data\":\n%s}]}", name, data))
}

func TestLoadLaysPartialDataOverTheDefaults(t *testing.T) {
	w := load(t, newApp(nil), sample(t, "v1.esscene"))
	ship, flag := named(t, w, "Ship"), named(t, w, "Flag")
	sprite := scene.Sprite{}.Defaults()
	sprite.Glyph, sprite.Color.B = "▲", 0.25
	equal(t, ecs.Get[scene.Sprite](w, ship), sprite)
	equal(t, ecs.Get[scene.Transform](w, ship), scene.At(-120, 40))
	equal(t, data(w, ship, "Cargo"), `{"tons":12.5,"goods":["tea","salt"]}`)
	equal(t, ecs.Get[ecs.Parent](w, flag).Entity, ship)
	equal(t, ecs.Has[scene.Invisible](w, flag), true)
	equal(t, ecs.Has[scene.Invisible](w, ship), false)
}

func TestLoadTakesZerosLiterally(t *testing.T) {
	w := load(t, newApp(nil), component("Sprite", `{"size": {"x": 0, "y": 0}, "enabled": false}`))
	sprite := ecs.Get[scene.Sprite](w, inspect.View(w).ByIndex(1))
	equal(t, sprite.Size, scene.Vec2{})
	equal(t, sprite.Hidden, true)
}

func TestLoadReadsFilesAsPeopleSaveThem(t *testing.T) {
	clean := sample(t, "v1.esscene")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		ok(t, err)
		return text
	}
	want := newApp(nil)
	load(t, want, clean)
	for name, text := range (files{
		"BOM":         "\ufeff" + clean,
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16 LE":   utf16(unicode.LittleEndian),
		"UTF-16 BE":   utf16(unicode.BigEndian),
		"no spaces":   strings.Join(strings.Fields(clean), ""),
		"more spaces": strings.NewReplacer(":", "\t:\n", ",", " , ", `"Sprite"`, `" Sprite "`, `"name"`, `"name "`).Replace(clean),
		"letter case": strings.NewReplacer("entities", "Entities", "Transform", "transform", "position", "POSITION", `"id"`, `"ID"`).Replace(clean),
		"ids as text": strings.NewReplacer(`"id": 1`, `"id": "1"`, `"parent": 1`, `"parent": 1.0`, `[2]`, `["2"]`).Replace(clean),
		"escapes":     strings.NewReplacer("▲", `\u25b2`, `"type"`, `"\u0074ype"`).Replace(clean),
		"version 1.0": strings.Replace(clean, `"version": 1`, `"version": "1.0"`, 1),
		"no version":  strings.Replace(clean, `"version": 1,`, "", 1),
	}) {
		t.Run(name, func(t *testing.T) {
			app := newApp(nil)
			load(t, app, text)
			equal(t, save(app), save(want))
		})
	}
}

func TestLoadGivesOneNoticeOfEachKindEvenToALateObserver(t *testing.T) {
	app := newApp(nil)
	item := `{"layer": 1, "components": [{"type": "Wobble"}, {"type": "WorldTransform"}, {"type": "Text", "data": {"fontSize": 9, "contnet": "", "glow": 1}}]}`
	load(t, app, entities(item+","+item))
	told := warnings(app)
	ok(t, inspect.Drive(app).Start(context.Background()))
	frame(t, app)
	equal(t, strings.Join(*told, "\n"), "main.esscene: kept as plain data, because nothing defines them: Wobble\n"+
		"main.esscene: ignored, because they mean nothing here: layer, WorldTransform, Text.contnet (Did you mean \"content\"?), Text.glow")
}

func TestEitherSideMayGiveALink(t *testing.T) {
	w := load(t, newApp(nil), entities(`
		{"id": 1, "name": "c", "parent": 0},
		{"id": 2, "name": "b", "parent": null},
		{"id": 3, "name": "a", "parent": 0},
		{"id": 0, "name": "top", "children": [3, 2, 3]}`))
	got := ecs.Get[ecs.Children](w, named(t, w, "top")).Entities
	if want := []ecs.Entity{named(t, w, "a"), named(t, w, "b"), named(t, w, "c")}; !slices.Equal(got, want) {
		t.Errorf("children are %v, want %v", got, want)
	}
}

func TestReferencesGoByTheFilesIDs(t *testing.T) {
	w := load(t, newApp(nil), entities(`
		{"id": 5, "name": "a", "components": [{"type": "Squad", "data": {"members": ["b", 5, null, 0], "ranks": {"b": 2}}}]},
		{"id": "b", "name": "b", "components": [{"type": "Stock", "data": {"count": 5}}]}`))
	a, b := named(t, w, "a"), named(t, w, "b")
	equal(t, data(w, a, "Squad"), fmt.Sprintf(`{"members":[%d,%d,0,0],"ranks":{"%[1]d":2},"serial":0}`, b, a))
	equal(t, data(w, b, "Stock"), `{"count":5}`)
}

func TestScriptComponentsGetTheirDefaults(t *testing.T) {
	app := newApp(nil)
	define(t, app, "Health", `{"value": 3, "range": {"low": 0, "high": 9}}`)
	w := load(t, app, component("Health", `{"range": {"high": 5}}`))
	equal(t, data(w, inspect.View(w).ByIndex(1), "Health"), `{"value":3,"range":{"low":0,"high":5}}`)
}

var mistakes = []struct{ text, want string }{
	{" \n", "1:1: the file is empty"},
	{"[]", "1:1: a scene or prefab must be an object"},
	{`{"entites": []}`, `1:1: "entities" is missing`},
	{`{"entities": {}}`, `1:14: "entities" must be a list, not an object`},
	{`{"entities": [], "Entities": []}`, `1:18: "Entities" is given twice`},
	{`{"entities": 7, "version": "2.0"}`, `1:28: version "2.0" is newer`},
	{`{"version": 3, "rootEntityId": 0}`, "1:13: version 3 is newer than this ecs-sandbox, which reads up to 2"},
	{`{"version": "one"}`, `1:13: "one" is not a version`},
	{"{\"entities\": [\n{\n", "2:2: the file ends too early"},
	{`{"entities": []}}`, "1:17: there is more after the end"},
	{`{"name": "é" "entities": []}`, `1:14: found '"' where a comma`},
	{`{"name" 1}`, "1:9: found '1' where a colon"},
	{`{name: 1}`, "1:2: found 'n' where a name in double quotes"},
	{`{"name": NaN}`, "1:10: found 'N' where a value belongs"},
	{`{"name": “a”}`, "1:10: JSON puts text in straight double quotes"},
	{`{"name": "C:\games"}`, "1:14: text cannot hold 'g' here"},
	{"{\"name\": \"caf\xe9\"}", "1:14: this is not UTF-8"},
	{"{\x00}\x00", "1:2: this is a zero byte"},
	{entities("{},"), "2:3: JSON allows no comma before ']'"},
	{entities("// none"), "2:1: JSON has no comments"},
	{entities("7"), "2:1: an entity must be an object"},
	{entities(`{"visible": "no"}`), `2:13: "visible" must be true or false, not text`},
	{entities(`{"id": 1},` + "\n" + `{"id": "1"}`), "3:8: the entity at line 2 has the id 1 too"},
	{entities(`{"parent": 9}`), "2:12: the parent 9 is not in this file"},
	{entities(`{"children": [{}]}`), "2:15: the child must be given by its id"},
	{entities(`{"id": 1, "parent": 1}`), "2:21: the parents form a cycle: entity 1 → entity 1"},
	{entities(`{"parent": 1},{"id": 1, "name": "hen", "children": [2]},{"id": 2, "name": "egg", "children": [1]}`), `2:15: the parents form a cycle: "hen" → "egg" → "hen"`},
	{entities(`{"id": 3, "parent": 2},{"id": 1, "children": [3]},{"id": 2}`), "2:21: this makes entity 3 a child of entity 2, but entity 1 at line 2 has it"},
	{entities(`{"components": [{"data": {}}]}`), `2:17: this component has no "type"`},
	{entities(`{"components": [{"type": "New"}, {"type": "New"}]}`), "2:43: the entity at line 2 has two of New"},
	{entities(`{"components": [{"type": "\u001b[2J"}, {"type": "\u001b[2J"}]}`), `2:49: the entity at line 2 has two of \x1b[2J`},
	{component("Parent", "{}"), `2:35: Parent is not listed among the components. Give the entity "parent"`},
	{component("Follow", `{"sped": 1}`), `3:2: Follow.sped does not exist. Did you mean "speed"?`},
	{component("Health", `{"vaule": 1}`), `3:2: Health.vaule does not exist. Did you mean "value"?`},
	{component("Health", `7`), "3:1: Health must be an object, not 7"},
	{component("Follow", `{"speed": 1, "speed": 2}`), `3:14: "speed" is given twice`},
	{component("Squad", `{"members": [1, 8]}`), "3:17: Squad.members.1 must be null or the id of an entity in this file, not 8"},
	{component("Transform", `{"position": {"x": "3"}}`), `3:20: Transform.position.x must be a number, not "3"`},
	{component("Sprite", `{"layer": 0.5}`), "3:11: Sprite.layer must be a whole number"},
}

func TestAMistakeIsPointedAtAndChangesNothing(t *testing.T) {
	for _, mistake := range mistakes {
		t.Run(mistake.want, func(t *testing.T) {
			app := newApp(nil)
			define(t, app, "Health", `{"value": 3}`)
			refused(t, app, "main.esscene:"+mistake.want, func() error {
				return scene.Load(app.World(), "main.esscene", []byte(mistake.text))
			})
		})
	}
}

func repeated(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func TestLimits(t *testing.T) {
	kind := func(i int) string { return fmt.Sprintf(`{"type": "K%d"}`, i) }
	for want, text := range (files{
		"limit of 100 levels":       strings.Repeat("[", 1e6),
		"limit of 2000000 entities": entities(strings.Repeat("{},", 2e6) + "{}"),
		"limit of 250 components":   entities(`{"components": [` + repeated(251, kind) + "]}"),
		"limit of 1000 kinds":       entities(repeated(1001, func(i int) string { return `{"components": [` + kind(i) + "]}" })),
		"limit of 1000000 values":   component("Big", "["+strings.Repeat("0,", 1e6)+"0]"),
		"limit of 10000 ancestors":  entities(`{"id": 0},` + repeated(10_001, func(i int) string { return fmt.Sprintf(`{"id": %d, "parent": %d}`, i+1, i) })),
		"holds at most 2 entities":  entities(`{"components": [{"type": "New"}]}, {}, {}`),
	}) {
		app := plainApp(ecs.Config{MaxEntities: 2}, nil)
		refused(t, app, want, func() error { return scene.Load(app.World(), "main.esscene", []byte(text)) })
	}
}

func TestLoadNeedsAnInstalledAppAndNoRunningSystem(t *testing.T) {
	bare := ecs.NewApp(ecs.Config{})
	refused(t, bare, "Call scene.Install", func() error { return scene.Load(bare.World(), "a", []byte(entities("{}"))) })

	app := newApp(nil)
	app.AddSystem(func(w *ecs.World) error { return scene.Load(w, "a", []byte(entities("{}"))) })
	if err := app.Update(0); err == nil || !strings.Contains(err.Error(), "a system cannot load a scene") {
		t.Errorf("got %v", err)
	}
}

// FuzzLoad holds that a file either fails cleanly, or loads into a world that survives a save.
func FuzzLoad(f *testing.F) {
	for _, name := range []string{"v1.esscene", "saved.esscene", "v1.esprefab", "v2.esprefab"} {
		f.Add(sample(f, name))
	}
	for _, mistake := range mistakes {
		f.Add(mistake.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		app := newApp(files{"f": text})
		if err := scene.Load(app.World(), "f", []byte(text)); err != nil {
			refused(t, app, "f:", func() error {
				_, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate("f")
				return err
			})
			equal(t, inspect.View(app.World()).Count(), 0)
			if strings.ContainsAny(err.Error(), "\x00\x1b\n\r") {
				t.Errorf("%q holds a control code", err)
			}
			return
		}
		_, _ = inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate("f") // a good scene need not have a root
		again := newApp(nil)
		load(t, again, save(app))
		equal(t, inspect.View(again.World()).Count(), inspect.View(app.World()).Count())
	})
}

func TestATextureThatIsNoNameIsNone(t *testing.T) {
	for _, texture := range []string{"0", "12", "null"} {
		w := load(t, newApp(nil), `{"version": 1, "entities": [{"id": 1, "name": "Box",
			"components": [{"type": "Sprite", "data": {"texture": `+texture+`, "layer": 2}}]}]}`)
		sprite := ecs.Get[scene.Sprite](w, named(t, w, "Box"))
		equal(t, sprite.Texture, "")
		equal(t, sprite.Layer, 2)
	}
}

func TestAFileCannotMakeTablesWithoutEnd(t *testing.T) {
	var entities []string
	for i := range 150 {
		var components []string
		for j := range 150 {
			components = append(components, fmt.Sprintf(`{"type": "C%d"}`, i+j))
		}
		entities = append(entities, fmt.Sprintf(`{"id": %d, "components": [%s]}`, i, strings.Join(components, ",")))
	}
	app := newApp(nil)
	refused(t, app, "more than the limit of 20000 sets of components", func() error {
		return scene.Load(app.World(), "main.esscene", []byte(`{"version": 1, "entities": [`+strings.Join(entities, ",")+`]}`))
	})
}
