package scene_test

import (
	"fmt"
	"math"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
)

// A child's Transform is relative to its parent, so turning the planet carries the moon round.
func ExampleWorldTransform() {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	world := app.World()
	planet := world.Spawn(scene.Transform{Position: scene.Vec3{X: 100}, Rotation: scene.RotationZ(math.Pi / 2)})
	moon := world.Spawn(scene.At(10, 0))
	world.SetParent(moon, planet)

	fmt.Printf("before the frame: %.0f\n", ecs.Get[scene.WorldTransform](world, moon).Position)
	_ = app.Update(time.Second / 60)
	fmt.Printf("after the frame: %.0f\n", ecs.Get[scene.WorldTransform](world, moon).Position)
	// Output:
	// before the frame: {0 0 0}
	// after the frame: {100 10 0}
}

// Fields that are left out take their defaults.
func ExampleSprite() {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	star := app.World().Spawn(scene.At(0, 200), scene.Sprite{Glyph: "*", Color: scene.RGB(0xffff00)})

	sprite := ecs.Get[scene.Sprite](app.World(), star)
	fmt.Println(sprite.Glyph, sprite.Color, sprite.Size)
	// Output: * {1 1 0 1} {100 100}
}

func ExamplePrefabs() {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, fstest.MapFS{"assets/sign.esprefab": {Data: []byte(`{
		"version": 2, "rootEntityId": 0,
		"entities": [{"prefabEntityId": 0, "components": [{"type": "Text", "data": {"content": "Stop"}}]}]
	}`)}})

	app.AddStartupSystem(func(prefabs scene.Prefabs, commands ecs.Commands) error {
		sign, err := prefabs.Instantiate("sign.esprefab",
			scene.Override{Component: "Text", Property: "content", Value: "Go"})
		if err != nil {
			return err
		}
		commands.Entity(sign).Insert(scene.At(30, 40))
		return nil
	})
	app.AddSystem(func(signs ecs.Query2[scene.Text, scene.Transform]) {
		for _, row := range signs.All() {
			text, transform := row.Get()
			fmt.Println(text.Content, transform.Position)
		}
	})
	_ = app.Update(time.Second / 60)
	// Output: Go {30 40 0}
}

func ExampleLoad() {
	type Speed struct{ Value float64 }
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	ecs.Register[Speed](app)

	fmt.Println(scene.Load(app.World(), "main.esscene", []byte(`{"version": 1, "entities": [
		{"id": 1, "components": [{"type": "Speed", "data": {"vaule": 200}}]}
	]}`)))
	// Output: main.esscene:2:55: Speed.vaule does not exist. Did you mean "value"?
}

func ExampleSave() {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	app.World().Spawn(ecs.Name{Value: "Fuel"}, scene.ProgressBar{Value: 0.75})

	fmt.Printf("%s", scene.Save(inspect.View(app.World()), "Cockpit"))
	// Output:
	// {
	//   "version": 1,
	//   "name": "Cockpit",
	//   "entities": [
	//     {"id": 16777217, "name": "Fuel", "parent": null, "children": [], "visible": true, "components": [
	//       {"type": "ProgressBar", "data": {"value":0.75}}
	//     ]}
	//   ]
	// }
}

func ExampleStage() {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	app.World().Spawn(scene.At(-50, 0), scene.Sprite{Glyph: "@"})
	app.World().Spawn(scene.At(50, 0), scene.Sprite{Glyph: "?"}, scene.Invisible{})

	for figure := range stage.Of(inspect.View(app.World())).Figures() {
		fmt.Println(figure.Sprite.Glyph, figure.At.Position)
	}
	// Output: @ {-50 0 0}
}
