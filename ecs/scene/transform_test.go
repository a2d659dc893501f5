package scene_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
)

var identity = scene.WorldTransform{}.Defaults()

func TestDefaults(t *testing.T) {
	w := newApp(nil).World()
	e := w.Spawn(scene.Transform{}, scene.Velocity{}, scene.Sprite{}, scene.Text{}, scene.ProgressBar{}, scene.Camera{})
	const unmoved = `{"position":{"x":0,"y":0,"z":0},"rotation":{"x":0,"y":0,"z":0,"w":1},"scale":{"x":1,"y":1,"z":1}}`
	for name, want := range (files{
		"Transform":      unmoved,
		"WorldTransform": unmoved,
		"Velocity":       `{"linear":{"x":0,"y":0,"z":0},"angular":{"x":0,"y":0,"z":0}}`,
		"Sprite": `{"size":{"x":100,"y":100},"color":{"r":1,"g":1,"b":1,"a":1},"pivot":{"x":0.5,"y":0.5},` +
			`"layer":0,"flipX":false,"flipY":false,"enabled":true,"texture":"","glyph":""}`,
		"Text":        `{"content":"","enabled":true,"color":{"r":1,"g":1,"b":1,"a":1}}`,
		"ProgressBar": `{"value":0}`,
		"Camera":      `{"orthoSize":540,"isActive":true,"aspectRatio":0}`,
	}) {
		equal(t, data(w, e, name), want)
	}
}

func TestOnlyFieldsLeftOutTakeDefaults(t *testing.T) {
	w := newApp(nil).World()
	e := w.Spawn(scene.Transform{Position: scene.Vec3{X: 3}}, scene.Sprite{Color: scene.RGB(0xff0000)})
	equal(t, ecs.Get[scene.Transform](w, e), scene.At(3, 0))
	equal(t, ecs.Get[scene.Sprite](w, e).Color, scene.Color{R: 1, A: 1})
}

func TestVelocityMovesNothing(t *testing.T) {
	app := newApp(nil)
	e := app.World().Spawn(scene.At(1, 2), scene.Velocity{Linear: scene.Vec3{X: 9}})
	frame(t, app)
	equal(t, ecs.Get[scene.Transform](app.World(), e), scene.At(1, 2))
}

func TestWorldTransformComesAndGoesWithTransform(t *testing.T) {
	app := newApp(nil)
	w := app.World()
	e := w.Spawn()
	for range 2 {
		equal(t, ecs.Has[scene.WorldTransform](w, e), false)
		ecs.Set(w, e, scene.At(4, 5))
		equal(t, ecs.Get[scene.WorldTransform](w, e), identity)
		frame(t, app)
		equal(t, ecs.Get[scene.WorldTransform](w, e), scene.WorldTransform(scene.At(4, 5)))
		equal(t, strings.Contains(save(app), "WorldTransform"), false)
		ecs.Remove[scene.Transform](w, e)
	}
}

func TestWorldTransformCannotBeInsertedByHand(t *testing.T) {
	app := newApp(nil)
	app.AddSystem(func(commands ecs.Commands) { commands.Spawn().Insert(identity) })
	if err := app.Update(0); err == nil || !strings.Contains(err.Error(), "comes and goes with Transform") {
		t.Errorf("got %v", err)
	}
}

func TestPropagationRunsLastInPostUpdateUnlessFollowed(t *testing.T) {
	app := newApp(nil)
	e := app.World().Spawn(scene.At(1, 0))
	seen := map[string]float64{}
	look := func(name string) func(*ecs.World) {
		return func(w *ecs.World) { seen[name] = ecs.Get[scene.WorldTransform](w, e).Position.X }
	}
	app.AddSystemToSchedule(ecs.PostUpdate, look("follower"), ecs.RunAfter("propagateTransforms"))
	app.AddSystemToSchedule(ecs.PostUpdate, func(w *ecs.World) { ecs.Set(w, e, scene.At(2, 0)) })
	app.AddSystemToSchedule(ecs.PostUpdate, look("post"))
	app.AddSystemToSchedule(ecs.Last, look("last"))
	app.AddSystem(look("update"))
	frame(t, app)
	equal(t, len(seen), 4)
	for name, want := range map[string]float64{"update": 0, "post": 0, "follower": 2, "last": 2} {
		equal(t, seen[name], want)
	}
}

// A node is the plain model of an entity, on the plane.
type node struct {
	entity         ecs.Entity
	parent         *node
	placed         bool
	x, y, angle    float64
	scaleX, scaleY float64
}

// toWorld carries a point in n's own space up through its ancestors.
func (n *node) toWorld(x, y float64) scene.Vec3 {
	for ; n != nil; n = n.parent {
		if sin, cos := math.Sincos(n.angle); n.placed {
			x, y = x*n.scaleX, y*n.scaleY
			x, y = n.x+x*cos-y*sin, n.y+x*sin+y*cos
		}
	}
	return scene.Vec3{X: x, Y: y}
}

func TestPropagationAndTheStageAgreeWithAModel(t *testing.T) {
	rapid.Check(t, func(random *rapid.T) {
		app := newApp(nil)
		w, number := app.World(), rapid.Float64Range(0.5, 2)
		nodes, stretched := []*node{nil}, rapid.Bool().Draw(random, "stretched")
		mirror := rapid.SampledFrom([]float64{1, -1})
		for range rapid.IntRange(1, 12).Draw(random, "count") {
			n := &node{
				w.Spawn(), nodes[rapid.IntRange(0, len(nodes)-1).Draw(random, "parent")], rapid.Bool().Draw(random, "placed"),
				number.Draw(random, "x"), number.Draw(random, "y"), number.Draw(random, "angle"), number.Draw(random, "scale"), 0,
			}
			n.scaleY = n.scaleX
			if stretched {
				n.scaleY = number.Draw(random, "scale y")
			}
			n.scaleX, n.scaleY = n.scaleX*mirror.Draw(random, "mirror x"), n.scaleY*mirror.Draw(random, "mirror y")
			if n.placed {
				ecs.Set(w, n.entity, scene.Transform{
					Position: scene.Vec3{X: n.x, Y: n.y}, Rotation: scene.RotationZ(n.angle), Scale: scene.Vec3{X: n.scaleX, Y: n.scaleY, Z: 1},
				})
			}
			if n.parent != nil {
				w.SetParent(n.entity, n.parent.entity)
			}
			nodes = append(nodes, n)
		}
		drawn := figures(w)
		frame(t, app)
		for _, n := range nodes[1:] {
			at, placed := stage.Of(inspect.View(w)).Place(n.entity)
			world, _ := ecs.TryGet[scene.WorldTransform](w, n.entity)
			if placed != n.placed || placed && (at != scene.Transform(world) || at != drawn[n.entity]) {
				random.Fatalf("%v is placed at %v, drawn at %v and propagated to %v", n.entity, at, drawn[n.entity], world)
			}
			right := at.Position.Add(at.Rotation.Rotate(scene.Vec3{X: at.Scale.X}))
			off := at.Position.Sub(n.toWorld(0, 0)).Length()
			if !stretched { // Only then can a rotation and a scale be exact.
				off += right.Sub(n.toWorld(1, 0)).Length()
			}
			if off > 1e-6 {
				random.Fatalf("%v is at %v, want %v", n.entity, at, n.toWorld(0, 0))
			}
		}
	})
}

func TestChangingTheParentLeavesTheLocalTransform(t *testing.T) {
	app := newApp(nil)
	w := app.World()
	parent, child := w.Spawn(scene.At(10, 0)), w.Spawn(scene.At(1, 0))
	w.SetParent(child, parent)
	frame(t, app)
	equal(t, ecs.Get[scene.WorldTransform](w, child).Position.X, 11)
	w.RemoveParent(child)
	frame(t, app)
	equal(t, ecs.Get[scene.WorldTransform](w, child).Position.X, 1)
}

func TestAHandFollowsATurnedArmOnAMirroredOrStretchedBody(t *testing.T) {
	for _, scale := range []float64{-1, 3} {
		app := newApp(nil)
		w := app.World()
		body := w.Spawn(scene.Transform{Scale: scene.Vec3{X: scale, Y: 1, Z: 1}})
		arm, hand := w.Spawn(scene.Transform{Rotation: scene.RotationZ(math.Pi / 2)}), w.Spawn(scene.At(10, 0))
		w.SetParent(arm, body)
		w.SetParent(hand, arm)
		frame(t, app)
		near(t, ecs.Get[scene.WorldTransform](w, hand).Position, scene.Vec3{Y: 10})
	}
}
