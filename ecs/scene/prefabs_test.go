package scene_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

const tower = "prefabs/Tower.esprefab"

func towerApp(t testing.TB) *ecs.App {
	return newApp(files{"assets/" + tower: sample(t, "v2.esprefab"), "buoy.esprefab": sample(t, "v1.esprefab")})
}

func instantiate(t testing.TB, app *ecs.App, path string, overrides ...scene.Override) ecs.Entity {
	t.Helper()
	root, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate(path, overrides...)
	ok(t, err)
	return root
}

func TestInstantiateInsideALoop(t *testing.T) {
	app := towerApp(t)
	w := app.World()
	for i := range 100 {
		w.Spawn(scene.At(float64(i), 0), scene.Camera{})
	}
	visits := 0
	app.AddStartupSystem(func(prefabs scene.Prefabs, commands ecs.Commands, sites ecs.Query1[ecs.Mut[scene.Transform]]) {
		for site, row := range sites.All() {
			at := row.Get()
			root, err := prefabs.Instantiate(tower)
			ok(t, err)
			commands.Entity(root).Insert(scene.At(0, 1)).SetParent(site)
			at.Position.Y = 100
			visits++
		}
	})
	app.AddStartupSystem(func(towers ecs.Query2[Follow, ecs.Children]) {
		equal(t, towers.Count(), 100)
		for _, row := range towers.All() {
			follow, children := row.Get()
			equal(t, follow, Follow{children.Entities[0], 3})
		}
	})
	frame(t, app)
	equal(t, visits, 100)
	equal(t, ecs.Get[scene.WorldTransform](w, named(t, w, "Gun")).Position, scene.Vec3{Y: 121})
}

func TestASystemWithPrefabsCountsAsUsingCommands(t *testing.T) {
	app := towerApp(t)
	app.AddSystem(func(scene.Prefabs) {})
	equal(t, (*core.App)(app).Newest().UsesCommands, true)
}

func TestPathsAsPeopleWriteThem(t *testing.T) {
	app := towerApp(t)
	for path, name := range (files{
		"buoy.esprefab": "Buoy", tower: "Tower", "assets/" + tower: "Tower", " ./" + tower: "Tower",
		`prefabs\Tower.esprefab`: "Tower", "Prefabs/tower.ESPREFAB": "Tower", "assets/../buoy.esprefab": "Buoy",
	}) {
		equal(t, ecs.Get[ecs.Name](app.World(), instantiate(t, app, path)).Value, name)
	}
}

func TestOverridesChangeOneInstance(t *testing.T) {
	app := towerApp(t)
	w := app.World()
	enemy := w.Spawn()
	root := instantiate(t, app, tower,
		scene.Override{Component: "Transform", Property: "position", Value: parse(t, `{"x": 0}`)},
		scene.Override{Component: "follow", Property: "target", Value: value.OfEntity(enemy)},
		scene.Override{Component: "Name", Value: parse(t, `{"value": "Keep"}`)},
		scene.Override{PrefabEntityID: "gun", Component: "Transform", Property: "position.x", Value: value.OfNumber(9)},
	)
	equal(t, root, named(t, w, "Keep"))
	equal(t, ecs.Get[scene.Transform](w, root), scene.At(0, 7))
	equal(t, ecs.Get[Follow](w, root), Follow{enemy, 3})
	equal(t, ecs.Get[scene.Transform](w, named(t, w, "Gun")), scene.At(9, 20))
	equal(t, ecs.Get[scene.Transform](w, instantiate(t, app, tower)), scene.At(5, 7))
}

func TestInstancesShareNothing(t *testing.T) {
	app := newApp(files{"a": component("Squad", `{"members": [null]}`)})
	first := instantiate(t, app, "a")
	ecs.Get[Squad](app.World(), first).Members[0] = first
	equal(t, ecs.Get[Squad](app.World(), instantiate(t, app, "a")).Members[0], 0)
}

func TestAFileIsReadAndToldOfOnce(t *testing.T) {
	folder := fstest.MapFS{"assets/a": {Data: []byte(entities(`{"components": [{"type": "Wobble"}, {"type": "Text", "data": {"glow": 1}}]}`))}}
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, folder)
	told := warnings(app)
	instantiate(t, app, "a")
	folder["assets/a"].Data = nil
	root := instantiate(t, app, "assets/a",
		scene.Override{Component: "Wobble", Property: "rate", Value: value.OfNumber(2)},
		scene.Override{Component: "Text", Property: "glow", Value: value.OfNumber(2)})
	equal(t, data(app.World(), root, "Wobble"), `{"rate":2}`)
	equal(t, len(*told), 2)
}

func TestABadPrefabSpawnsNothing(t *testing.T) {
	contents := files{
		"assets/" + tower: sample(t, "v2.esprefab"), "cut": `{"entities": [`, "rootless": entities("{}, {}"),
		"crowd":  `{"rootEntityId": 0, "entities": [{"id": 0, "components": [{"type": "New"}]}, {}, {}]}`,
		"lost":   `{"rootEntityId": 4, "entities": []}`,
		"upside": `{"rootEntityId": 1, "entities": [{"id": 0}, {"id": 1, "parent": 0}]}`,
		"list":   component("Path", `{"points": [1]}`),
	}
	one := value.OfNumber(1)
	for _, c := range []struct {
		path, want string
		overrides  []scene.Override
	}{
		{"prefabs/Towr.esprefab", `Did you mean "prefabs/Tower.esprefab"?`, nil},
		{"../cut", "leaves the sim's folder", nil},
		{`assets\..\..\cut`, "leaves the sim's folder", nil},
		{"/cut", "leaves the sim's folder", nil},
		{"assets", "is not a file", nil},
		{"cut", "cut:1:15: the file ends too early", nil},
		{"rootless", `rootless:1:1: "rootEntityId" is missing`, nil},
		{"lost", "lost:1:18: the root 4 is not in this file", nil},
		{"upside", "upside:1:18: the root entity 1 has a parent", nil},
		{"crowd", "crowd: the world is full", nil},
		{tower, `override 1: no entity has the prefabEntityId "gnu". Did you mean "gun"?`, []scene.Override{{PrefabEntityID: "gnu"}}},
		{tower, `"Tower" has no component "Folow". Did you mean "Follow"?`, []scene.Override{{Component: "Folow"}}},
		{tower, `Transform.positoin does not exist. Did you mean "position"?`, []scene.Override{{Component: "Transform", Property: "positoin", Value: one}}},
		{tower, "override 2: Transform.scale must be an object", []scene.Override{{Component: "Name"}, {Component: "Transform", Property: "scale", Value: one}}},
		{"list", "Path.points is a list, so override it whole", []scene.Override{{Component: "Path", Property: "points.0", Value: one}}},
	} {
		app := plainApp(ecs.Config{MaxEntities: 2}, contents)
		refused(t, app, c.want, func() error {
			_, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate(c.path, c.overrides...)
			return err
		})
	}
}

func TestQueuedSpawnsCountTowardsTheLimit(t *testing.T) {
	app := plainApp(ecs.Config{MaxEntities: 2}, files{tower: sample(t, "v2.esprefab")})
	app.AddSystem(func(prefabs scene.Prefabs, commands ecs.Commands) {
		commands.Spawn()
		_, err := prefabs.Instantiate(tower)
		equal(t, err != nil, true)
	})
	frame(t, app)
	equal(t, inspect.View(app.World()).Count(), 1)
}

// hugeFiles claims that every file has a terabyte.
type hugeFiles struct{ fstest.MapFS }

type hugeFile struct{ fs.FileInfo }

func (hugeFile) Size() int64 { return 1 << 40 }

func (h hugeFiles) Stat(name string) (fs.FileInfo, error) {
	info, err := h.MapFS.Stat(name)
	return hugeFile{info}, err
}

func TestPrefabsWithoutUsableFiles(t *testing.T) {
	for want, install := range map[string]func(*ecs.App){
		"Call scene.Install":    func(*ecs.App) {},
		"this sim has no files": func(app *ecs.App) { scene.Install(app, nil) },
		"limit of 1024 MiB":     func(app *ecs.App) { scene.Install(app, hugeFiles{fstest.MapFS{"a": {}}}) },
	} {
		app := ecs.NewApp(ecs.Config{})
		install(app)
		refused(t, app, want, func() error {
			_, err := inspect.Provided[scene.Prefabs](inspect.HostOf(app)).Instantiate("a")
			return err
		})
	}
}

func TestInstancesAreTheSameAfterARewind(t *testing.T) {
	app := plainApp(ecs.Config{}, files{tower: sample(t, "v2.esprefab")})
	warnings(app)
	app.AddSystem(func(prefabs scene.Prefabs) error { _, err := prefabs.Instantiate(tower); return err })
	driver := inspect.Drive(app)
	ok(t, driver.Start(t.Context()))
	start := driver.World().Snapshot(nil)
	frame(t, app)
	want := driver.World().Hash()
	ok(t, driver.Restore(start))
	frame(t, app)
	equal(t, driver.World().Hash(), want)
	equal(t, driver.World().Count(), 2)
}

func BenchmarkInstantiate(b *testing.B) {
	app := towerApp(b)
	for b.Loop() {
		app.World().Despawn(instantiate(b, app, "buoy.esprefab"))
	}
}
