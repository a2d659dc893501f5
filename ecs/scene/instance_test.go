package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

var coins = files{
	"assets/coin.esprefab": `{"version": "2", "rootEntityId": "r", "entities": [
		{"prefabEntityId": "r", "name": "Coin", "components": [{"type": "Transform", "data": {"position": {"y": 4}}}, {"type": "Follow", "data": {"target": "k"}}]},
		{"prefabEntityId": "k", "name": "Glint", "parent": "r", "components": [{"type": "Follow", "data": {"target": "r", "speed": 1}}]},
		{"prefabEntityId": "s", "name": "Spark", "parent": "k"}]}`,
	"assets/coin.esprefab.meta": `{"uuid": "AB-12"}`,
	"assets/box.esprefab": `{"entities": [{"prefabEntityId": "b", "name": "Box"},
		{"prefabEntityId": "n", "name": "Slot", "parent": "b", "nestedPrefab": {"prefabPath": "coin.esprefab", "overrides": [
			{"type": "name", "prefabEntityId": "k", "value": "Inner"}, {"type": "visibility", "prefabEntityId": "s", "value": false}]}},
		{"prefabEntityId": "l", "name": "Lid", "parent": "b", "components": [{"type": "Follow", "data": {"target": "n/k"}}]}]}`,
	"assets/gold.esprefab": `{"rootEntityId": "r", "basePrefab": "coin.esprefab",
		"entities": [{"prefabEntityId": "s", "name": "Star", "parent": "r"}, {"prefabEntityId": "x", "name": "Rim", "parent": "r"}],
		"overrides": [{"type": "name", "value": "Gold"}, {"type": "name", "prefabEntityId": "k", "value": "Shine"}]}`,
	"assets/rare/rose.esprefab": `{"basePrefab": "../gold.esprefab", "overrides": [{"type": "name", "prefabEntityId": "r", "value": "Rose"}]}`,
}

// outline writes a world as Root(Child, Other→Target).
func outline(w *ecs.World) string {
	view := inspect.View(w)
	var describe func(entities []ecs.Entity) string
	describe = func(entities []ecs.Entity) string {
		var parts []string
		for _, e := range entities {
			part := view.Name(e)
			if follow, ok := ecs.TryGet[Follow](w, e); ok {
				part += "→" + view.Name(follow.Target)
			}
			if children := view.Children(e); len(children) > 0 {
				part += "(" + describe(children) + ")"
			}
			parts = append(parts, part)
		}
		return strings.Join(parts, ", ")
	}
	var roots []ecs.Entity
	for e := range view.Entities(1) {
		if view.Parent(e) == 0 {
			roots = append(roots, e)
		}
	}
	return describe(roots)
}

func overridden(prefab, overrides string) string {
	return fmt.Sprintf(`{"id": 1, "prefab": %q, "overrides": [%s]}`, prefab, overrides)
}

func TestASceneExpandsItsInstances(t *testing.T) {
	for _, c := range []struct{ items, want string }{
		{`{"prefab": "coin.esprefab"}, {"prefab": "@uuid:ab-12", "name": "Mine"}`, "Coin→Glint(Glint→Coin(Spark)), Mine→Glint(Glint→Mine(Spark))"},
		{`{"id": 7, "name": "Bag"}, {"id": 1, "parent": 7, "prefab": "coin.esprefab"}, {"name": "Tag", "parent": 1, "components": [{"type": "Follow", "data": {"target": 1}}]}`,
			"Bag(Coin→Glint(Glint→Coin(Spark), Tag→Coin))"},
		{`{"prefab": "coin.esprefab", "removed": ["k"]}`, "Coin→"},
		{`{"prefab": "coin.esprefab", "added": [{"prefabEntityId": "b", "name": "B", "parentId": "a"},
			{"prefabEntityId": "a", "name": "A", "parentId": null, "components": [{"type": "Follow", "data": {"target": "s"}}]}]}`,
			"Coin→Glint(Glint→Coin(Spark), A→Spark(B))"},
		{overridden("coin.esprefab", `{"type": "parent", "prefabEntityId": "s", "value": null}`), "Coin→Glint(Glint→Coin, Spark)"},
		{overridden("coin.esprefab", `{"type": "visibility", "prefabEntityId": "k", "value": false}`), "Coin→"},
		{overridden("coin.esprefab", `{"type": "visibility", "value": false}`), ""},
		{overridden("coin.esprefab", `{"type": "component_removed", "componentType": "Follow"}, {"type": "metadata_set", "metadataKey": "a", "value": 1}`), "Coin(Glint→Coin(Spark))"},
		{overridden("coin.esprefab", `{"type": "component_added", "componentData": {"type": "Follow", "data": {"target": "s"}}},
			{"type": "component_added", "prefabEntityId": "s", "componentData": {"type": "Follow", "data": {"target": "r"}}}`), "Coin→Glint(Glint→Coin(Spark→Coin))"},
		{overridden("coin.esprefab", `{"type": "component_replaced", "componentData": {"type": "Follow", "data": {"target": "s"}}}`), "Coin→Spark(Glint→Coin(Spark))"},
		{overridden("coin.esprefab", `{"type": "property", "componentType": "Follow", "propertyName": "target", "value": 2}`) + `, {"id": 2, "name": "Hero"}`,
			"Coin→Hero(Glint→Coin(Spark)), Hero"},
		{`{"prefab": "box.esprefab"}`, "Box(Coin→Inner(Inner→Coin), Lid→Inner)"},
		{overridden("box.esprefab", `{"type": "name", "prefabEntityId": "n/k", "value": "Outer"}, {"type": "visibility", "prefabEntityId": "n/s", "value": true},
			{"type": "name", "prefabEntityId": "n", "value": "Penny"}`), "Box(Penny→Outer(Outer→Penny(Spark)), Lid→Outer)"},
		{`{"prefab": "gold.esprefab"}`, "Gold→Shine(Shine→Gold, Star, Rim)"},
		{`{"prefab": "rare/rose.esprefab"}`, "Rose→Shine(Shine→Rose, Star, Rim)"},
		{overridden("gold.esprefab", `{"type": "name", "value": "Mine"}`), "Mine→Shine(Shine→Mine, Star, Rim)"},
	} {
		app := newApp(coins)
		told := warnings(app)
		equal(t, outline(load(t, app, entities(c.items))), c.want)
		equal(t, strings.Join(*told, "\n"), "")

		again := newApp(nil)
		equal(t, outline(load(t, again, save(app))), c.want)
	}
}

func TestAPropertyOverrideChangesOneInstanceFieldByField(t *testing.T) {
	w := load(t, newApp(coins), entities(overridden("coin.esprefab",
		`{"type": "property", "componentType": "Transform", "propertyName": "position", "value": {"x": 50}}`)+`, {"name": "Other", "prefab": "coin.esprefab"}`))
	equal(t, ecs.Get[scene.Transform](w, named(t, w, "Coin")), scene.At(50, 4))
	equal(t, ecs.Get[scene.Transform](w, named(t, w, "Other")), scene.At(0, 4))
}

func TestWhatNoLongerFitsItsPrefabWarnsAndTheSceneOpens(t *testing.T) {
	const whole = "Coin→Glint(Glint→Coin(Spark))"
	for _, c := range []struct{ item, want, warning string }{
		{`{"name": "Lost", "prefab": "@uuid:none"}`, "Lost", `"Lost" is left empty, because no prefab has the uuid "none"`},
		{`{"name": "Lost", "prefab": "con.esprefab"}`, "Lost", `Did you mean "coin.esprefab"?`},
		{`{"prefab": "coin.esprefab", "removed": ["q"]}`, whole, `nothing is removed, because no entity has the prefabEntityId "q"`},
		{overridden("coin.esprefab", `{"type": "name", "prefabEntityId": "q", "value": "A"}`), whole, `left out, because no entity has the prefabEntityId "q"`},
		{overridden("coin.esprefab", `{"type": "nime", "value": "A"}`), whole, `Did you mean "name"?`},
		{overridden("coin.esprefab", `{"type": "property", "componentType": "Folow", "propertyName": "speed"}`), whole, `has no component "Folow"`},
		{overridden("coin.esprefab", `{"type": "parent", "value": "k"}`), whole, "can be given another parent"},
	} {
		app := newApp(coins)
		told := warnings(app)
		equal(t, outline(load(t, app, entities(c.item))), c.want)
		if len(*told) != 1 || !strings.Contains((*told)[0], c.warning) {
			t.Errorf("got %q, want one warning with %s", *told, c.warning)
		}
	}
}

func TestAMistakeInAnInstanceNamesItsOwnFile(t *testing.T) {
	contents := files{
		"coin":   coins["assets/coin.esprefab"],
		"broken": component("Follow", `{"speed": true}`),
		"hen":    entities(`{"nestedPrefab": {"prefabPath": "egg"}}`), "egg": `{"basePrefab": "hen"}`,
		"orphan": `{"basePrefab": "none"}`, "stray": `{"basePrefab": "coin", "rootEntityId": "k"}`,
		"p0": entities("{}"),
	}
	for i := 1; i <= 11; i++ {
		contents[fmt.Sprint("p", i)] = entities(fmt.Sprintf(`{"nestedPrefab": {"prefabPath": "p%d"}}`, i-1))
	}
	for item, want := range (files{
		`{"prefab": "broken"}`:                 "broken:3:11: Follow.speed must be a number",
		`{"prefab": "hen"}`:                    "egg:1:16: these prefabs contain each other: hen → egg → hen",
		`{"prefab": "orphan"}`:                 `orphan:1:16: there is no prefab "none"`,
		`{"prefab": "stray"}`:                  `stray:1:40: a variant has the root of its base, which is "r"`,
		`{"prefab": "p11"}`:                    "limit of 10 levels",
		`{"prefab": "p10"}, {"prefab": "p11"}`: "limit of 10 levels",
		`{"nestedPrefab": {}}`:                 `main.esscene:2:18: "prefabPath" is missing`,
		overridden("coin", `{"type": "parent", "prefabEntityId": "k", "value": "s"}`):                                "the parents form a cycle",
		overridden("coin", `{"type": "property", "componentType": "Follow", "propertyName": "speed", "value": "x"}`): "main.esscene:2:125: Follow.speed must be a number",
	}) {
		app := newApp(contents)
		refused(t, app, want, func() error { return scene.Load(app.World(), "main.esscene", []byte(entities(item))) })
	}
	equal(t, inspect.View(load(t, newApp(contents), entities(`{"prefab": "p10"}`))).Count(), 1)
}

func TestInstantiateTakesEveryTypeOfOverride(t *testing.T) {
	app := newApp(coins)
	w := app.World()
	hero := w.Spawn(ecs.Name{Value: "Hero"})
	followHero := value.OfObject([]string{"target"}, []value.Value{value.OfEntity(hero)})
	root, all, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).InstantiateAll("box.esprefab",
		scene.Override{Type: "name", Value: value.OfText("Chest")},
		scene.Override{Type: "component_added", Component: "Follow", Value: followHero},
		scene.Override{Type: "component_added", PrefabEntityID: "n", Component: "Follow", Value: followHero},
		scene.Override{PrefabEntityID: "n/k", Component: "Follow", Property: "speed", Value: 9},
		scene.Override{Type: "component_replaced", PrefabEntityID: "n/k", Component: "Follow", Value: followHero},
		scene.Override{Type: "component_removed", PrefabEntityID: "n", Component: "Transform"},
		scene.Override{Type: "visibility", PrefabEntityID: "l", Value: value.OfBool(false)},
	)
	ok(t, err)
	equal(t, outline(w), "Hero, Chest→Hero(Coin→Inner(Inner→Hero))")
	equal(t, fmt.Sprint(all), fmt.Sprint([]ecs.Entity{root, named(t, w, "Coin"), named(t, w, "Inner")}))
	equal(t, ecs.Get[Follow](w, all[2]).Speed, 0)
	equal(t, ecs.Has[scene.Transform](w, all[1]), false)

	w.Despawn(root)
	instantiate(t, app, "box.esprefab")
	equal(t, outline(w), "Hero, Box(Coin→Inner(Inner→Coin), Lid→Inner)")
}

func TestAFieldThatAScriptDeletedStaysDeleted(t *testing.T) {
	const defaults = `{"gold": 1, "stock": {"wood": 1, "tools": {"axe": 1}}}`
	app, again := newApp(nil), newApp(nil)
	define(t, app, "Bag", defaults)
	define(t, again, "Bag", defaults)
	w := load(t, app, component("Bag", `{"stock": {"wood": {"$absent": true}, "tools": {"$absent": true}, "iron": 2}}`))
	e := inspect.View(w).ByIndex(1)
	equal(t, data(w, e, "Bag"), `{"gold":1,"stock":{"iron":2}}`)
	equal(t, data(load(t, again, save(app)), e, "Bag"), data(w, e, "Bag"))
}

// FuzzPrefabs holds that prefabs which refer to each other either fail cleanly, or
// spawn a world that survives a save.
func FuzzPrefabs(f *testing.F) {
	coin := coins["assets/coin.esprefab"]
	f.Add(coins["assets/box.esprefab"], coin)
	f.Add(coins["assets/gold.esprefab"], coin)
	f.Add(entities(`{"id": 1, "prefab": "coin.esprefab", "removed": ["s"], "added": [{"prefabEntityId": "a", "parentId": "k"}], "overrides": [
		{"type": "parent", "prefabEntityId": "s", "value": "a"}, {"type": "component_replaced", "componentData": {"type": "Bag", "data": {"n": 1}}},
		{"type": "property", "componentType": "Follow", "propertyName": "target", "value": 1}, {"type": "component_removed", "componentType": "Bag"}]}`), coin)
	f.Fuzz(func(t *testing.T, outer, inner string) {
		app := plainApp(ecs.Config{MaxEntities: 10_000}, files{"outer": outer, "coin.esprefab": inner})
		ecs.Register[Follow](app)
		if _, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate("outer"); err != nil {
			equal(t, inspect.View(app.World()).Count(), 0)
			equal(t, strings.ContainsAny(err.Error(), "\x00\x1b\n\r"), false)
			return
		}
		again := plainApp(ecs.Config{}, nil)
		ecs.Register[Follow](again)
		equal(t, inspect.View(load(t, again, save(app))).Count(), inspect.View(app.World()).Count())
	})
}
