package expression

import (
	"errors"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func FuzzExpressions(f *testing.F) {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	parent := app.World().Spawn(ecs.Name{Value: "A"}, scene.At(1, 2))
	app.World().SetParent(app.World().Spawn(ecs.Name{Value: "é b"}, scene.At(3, 4)), parent)
	w := inspect.View(app.World())
	before := w.Hash()
	for _, seed := range []string{
		`A.Transform.worldPosition.x % 2 == 1 ? "é" : nil`, `entity("é b").Parent.entity?.Velocity ?? 1v1.Name`,
		`resource("Time")["delta"] in 1..3`, `sum(entities("Name"), #.Transform.position.x) / count(Name)`,
		`A.Children.entities[-1:] | map({k: #index}) | first()`, `has(2, 'Name') && sqrt(-1) > NaN`, `a.transform.WORLDSCALE`,
		`if A.Name.value matches "^A" { keys(Time) } else { b"x" }`, `keys(Time)`, `$env`, `A.Name()`, `sortBy([A], .Name.value)[0]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		compiled, err := Compile(source)
		if err == nil {
			var shown value.Value
			shown, err = compiled.Show(w)
			if peeked, ok := compiled.Peek(w); ok != (err == nil) || ok && !peeked.Equal(shown) {
				t.Errorf("Peek gives %v, %v, and Show %v, %v", peeked, ok, shown, err)
			}
		}
		if _, located := errors.AsType[*Error](err); err != nil && (!located || strings.Contains(err.Error(), "runtime error")) {
			t.Errorf("an error that says nothing to users: %v", err)
		}
		if w.Hash() != before {
			t.Fatal("the world has changed")
		}
	})
}
