package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

func configure(t *testing.T, app *ecs.App, name, defaults string, options inspect.ComponentOptions) {
	t.Helper()
	define(t, app, name, defaults)
	component, _ := inspect.HostOf(app).Component(name)
	ok(t, inspect.HostOf(app).Configure(component, options))
}

func TestEntityFieldsAreTranslatedAndNoOthers(t *testing.T) {
	app := newApp(files{"pet": `{"entities": [{"prefabEntityId": "0", "name": "Pet", "components": [
		{"type": "Herd", "data": {"leader": 0, "members": ["0"]}}]}]}`})
	configure(t, app, "Herd", `{"leader": 0, "members": [], "size": 0}`, inspect.ComponentOptions{EntityFields: []string{"leader", "members"}})
	w := load(t, app, entities(`{"id": 2, "name": "Cat"},
		{"id": 1, "name": "Dog", "components": [{"type": "Herd", "data": {"Leader": 2, "members": [1, 9, "2"], "size": 2}}]}`))
	cat, dog := named(t, w, "Cat"), named(t, w, "Dog")
	equal(t, data(w, dog, "Herd"), fmt.Sprintf(`{"leader":%d,"members":[%d,0,%[1]d],"size":2}`, cat, dog))
	for range 2 {
		pet := instantiate(t, app, "pet")
		equal(t, data(w, pet, "Herd"), fmt.Sprintf(`{"leader":0,"members":[%d],"size":0}`, pet))
	}
}

func TestATransientComponentIsNotSaved(t *testing.T) {
	app := newApp(nil)
	configure(t, app, "Hovered", `{}`, inspect.ComponentOptions{Transient: true})
	load(t, app, component("Hovered", "{}"))
	equal(t, strings.Contains(save(app), "Hovered"), false)
}

type OwnedBy struct{}

func (OwnedBy) Relation() ecs.Relation { return ecs.Relation{Acyclic: true, DespawnWithTarget: true} }

func owningApp(contents files) *ecs.App {
	app := newApp(contents)
	ecs.Register[OwnedBy](app)
	return app
}

func withRelations(items, relations string) string {
	return fmt.Sprintf(`{"entities": [%s],`+"\n"+`"relations": [%s]}`, items, relations)
}

func TestScenesAndPrefabsHoldRelations(t *testing.T) {
	app := owningApp(files{"kit": withRelations(`{"id": "a", "name": "Bag"}, {"id": "b", "name": "Rope", "parent": "a"}, {"id": "c", "parent": "a"}`,
		`{"type": "OwnedBy", "source": "b", "target": "a"}, {"type": "OwnedBy", "source": "c", "target": "a"}`)})
	told := warnings(app)
	w := load(t, app, withRelations(`{"id": 1, "name": "Hat"}, {"id": 2, "name": "Hero"}, {"id": 3, "prefab": "kit", "removed": ["c"]}`,
		`{"type": "ownedby", "source": 3, "target": 2}, {"type": "Likes", "source": 2, "target": "3/b"}, {"type": "OwnedBy", "source": 1, "target": 2}`))
	equal(t, strings.Join(*told, ""), "main.esscene: kept as plain data, because nothing defines them: Likes")

	again := owningApp(nil)
	load(t, again, save(app))
	equal(t, save(again), save(app))
	view, hero := inspect.View(again.World()), named(t, w, "Hero")
	equal(t, fmt.Sprint(view.Sources("OwnedBy", hero)), fmt.Sprint([]ecs.Entity{named(t, w, "Bag"), named(t, w, "Hat")}))
	equal(t, fmt.Sprint(view.Targets("Likes", hero)), fmt.Sprint([]ecs.Entity{named(t, w, "Rope")}))
	again.World().Despawn(hero)
	equal(t, view.Count(), 0)
}

func TestAMistakeInARelationChangesNothing(t *testing.T) {
	for relations, want := range (files{
		`{"type": "OwnedBy", "source": 1}`:                                                             "2:15: a relation needs all three",
		`{"type": "New", "source": 1, "target": 3}`:                                                    "2:54: 3 is not in this file",
		`{"type": "OwnedBy", "source": 1, "target": 1}`:                                                "the links of OwnedBy form a cycle",
		`{"type": "OwnedBy", "source": 1, "target": 2}, {"type": "OwnedBy", "source": 2, "target": 1}`: "the links of OwnedBy form a cycle",
	}) {
		app := owningApp(nil)
		refused(t, app, want, func() error {
			return scene.Load(app.World(), "main.esscene", []byte(withRelations(`{"id": 1}, {"id": 2}`, relations)))
		})
	}
}

func TestARelationAndAComponentCannotShareAName(t *testing.T) {
	link := func(name string) string { return fmt.Sprintf(`{"type": %q, "source": 1, "target": 1}`, name) }
	for text, want := range (files{
		withRelations(`{"id": 1}`, link("Transform")):                            "2:24: Transform is a component, not a relation",
		withRelations(`{"id": 1}`, link("follow")):                               "2:24: follow is a component, not a relation",
		withRelations(`{"id": 1, "components": [{"type": "New"}]}`, link("New")): "2:24: New is a component, not a relation",
		component("OwnedBy", "{}"):                                               "OwnedBy is a relation, not a component",
	}) {
		app := owningApp(nil)
		refused(t, app, want, func() error { return scene.Load(app.World(), "main.esscene", []byte(text)) })
	}
}

func TestChangesWithoutAPrefabGiveAWarning(t *testing.T) {
	const rename = `[{"type": "name", "value": "Rex"}]`
	for text, want := range (files{
		entities(`{"id": 1, "overrides": ` + rename + `}`):       `"overrides" is ignored, because there is no "prefab"`,
		entities(`{"id": 1, "added": [{}]}`):                     `"added" is ignored`,
		entities(`{"id": 1, "removed": ["gun"]}`):                `"removed" is ignored`,
		`{"entities": [{"id": 1}], "overrides": ` + rename + `}`: `"overrides" is ignored, because there is no "basePrefab"`,
	}) {
		app := newApp(nil)
		told := warnings(app)
		load(t, app, text)
		if len(*told) != 1 || !strings.Contains((*told)[0], want) {
			t.Errorf("got  %q\nwant %s", *told, want)
		}
	}
	app := newApp(nil)
	told := warnings(app)
	load(t, app, `{"entities": [{"id": 1, "overrides": [], "added": [], "removed": []}], "overrides": []}`)
	equal(t, len(*told), 0)
}

func TestAnObserverSeesALargeSceneWithItsReferences(t *testing.T) {
	const count = 3000
	app, whole := newApp(nil), 0
	app.AddObserver(func(on ecs.OnAdd[Follow], w *ecs.World) {
		if w.Valid(ecs.Get[Follow](w, on.Entity()).Target) {
			whole++
		}
	})
	load(t, app, entities(repeated(count, func(i int) string {
		return fmt.Sprintf(`{"id": %d, "components": [{"type": "Follow", "data": {"target": %d}}]}`, i+1, count)
	})))
	frame(t, app)
	equal(t, whole, count)
}
