package scene_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// TestMain seeds the property tests. Pass -rapid.seed=0 to try new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// Follow and Squad are a sim's own components.
type Follow struct {
	Target ecs.Entity
	Speed  float64
}

type Squad struct {
	Members []ecs.Entity
	Ranks   map[ecs.Entity]int
	Serial  uint64
}

type files = map[string]string

// newApp returns an App that knows Follow and Squad.
func newApp(contents files) *ecs.App {
	app := plainApp(ecs.Config{}, contents)
	ecs.Register[Follow](app)
	ecs.Register[Squad](app)
	return app
}

// plainApp returns an App that knows only the built-ins.
func plainApp(config ecs.Config, contents files) *ecs.App {
	folder := fstest.MapFS{}
	for name, text := range contents {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	app := ecs.NewApp(config)
	scene.Install(app, folder)
	return app
}

// define adds a component as a script would.
func define(t testing.TB, app *ecs.App, name, defaults string) {
	t.Helper()
	_, err := (*core.App)(app).World().Types().Define(storage.Component, name, parse(t, defaults))
	ok(t, err)
}

func parse(t testing.TB, text string) (v value.Value) {
	t.Helper()
	ok(t, json.Unmarshal([]byte(text), &v))
	return v
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/scenes/" + name)
	ok(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func load(t testing.TB, app *ecs.App, text string) *ecs.World {
	t.Helper()
	ok(t, scene.Load(app.World(), "main.esscene", []byte(text)))
	return app.World()
}

func save(app *ecs.App) string { return string(scene.Save(inspect.View(app.World()), "Chase")) }

func named(t testing.TB, w *ecs.World, name string) ecs.Entity {
	t.Helper()
	e, found := w.FindEntityByName(name)
	if !found {
		t.Fatalf("no entity is called %s", name)
	}
	return e
}

// data returns a component as JSON.
func data(w *ecs.World, e ecs.Entity, component string) string {
	v, _ := inspect.View(w).Get(e, component)
	text, _ := v.MarshalJSON()
	return string(text)
}

// warnings collects an App's warnings from now on.
func warnings(app *ecs.App) *[]string {
	var texts []string
	inspect.Drive(app).Observe(func(note trace.Note) {
		if note.Kind == trace.Warned {
			texts = append(texts, note.Text)
		}
	})
	return &texts
}

func frame(t testing.TB, app *ecs.App) {
	t.Helper()
	ok(t, app.Update(time.Second/60))
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func near(t testing.TB, got, want scene.Vec3) {
	t.Helper()
	if distance := got.Sub(want).Length(); distance > 1e-6 || distance != distance {
		t.Errorf("got %v, want %v", got, want)
	}
}

// refused checks that an attempt fails with a message that holds want, and leaves no trace.
func refused(t testing.TB, app *ecs.App, want string, attempt func() error) {
	t.Helper()
	view, told := inspect.View(app.World()), warnings(app)
	hash, known := view.Hash(), len(view.KnownComponents())
	if err := attempt(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got  %v\nwant %s", err, want)
	}
	if view.Hash() != hash || len(view.KnownComponents()) != known || len(*told) > 0 {
		t.Errorf("the failure left a trace: %d entities, components %v, warnings %q", view.Count(), view.KnownComponents(), *told)
	}
}
