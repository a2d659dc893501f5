package scene_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
)

func figures(w *ecs.World) map[ecs.Entity]scene.Transform {
	places := map[ecs.Entity]scene.Transform{}
	for figure := range stage.Of(inspect.View(w)).Figures() {
		places[figure.Entity] = *figure.At
	}
	return places
}

func TestInvisibleHidesDescendantsToo(t *testing.T) {
	w := newApp(nil).World()
	top, middle, leaf := w.Spawn(scene.At(0, 0)), w.Spawn(), w.Spawn(scene.At(0, 0))
	w.SetParent(middle, top)
	w.SetParent(leaf, middle)
	equal(t, len(figures(w)), 2)
	ecs.Set(w, middle, scene.Invisible{})
	equal(t, len(figures(w)), 1)
	ecs.Remove[scene.Invisible](w, middle)
	ecs.Set(w, top, scene.Invisible{})
	equal(t, len(figures(w)), 0)
}

func TestAFigureHasWhatItsEntityHasAndLookingChangesNothing(t *testing.T) {
	w := newApp(nil).World()
	w.Spawn(scene.At(0, 0), scene.Text{Content: "hi"}, scene.ProgressBar{Value: 0.5})
	view := inspect.View(w)
	hash, seen := view.Hash(), 0
	for _, world := range []*inspect.World{view, view.Snapshot(nil)} {
		for figure := range stage.Of(world).Figures() {
			equal(t, figure.Sprite, nil)
			equal(t, figure.Text.Content, "hi")
			equal(t, figure.Bar.Value, 0.5)
			seen++
		}
	}
	equal(t, seen, 2)
	equal(t, view.Hash(), hash)
}

func TestTheCameraIsTheFirstActiveOne(t *testing.T) {
	w := newApp(nil).World()
	stage := stage.Of(inspect.View(w))
	w.Spawn(scene.At(9, 9), scene.Camera{OrthoSize: 1, Inactive: true})
	camera, at := stage.Camera()
	equal(t, camera.OrthoSize, 540)
	equal(t, at, scene.Vec3{})

	w.SetParent(w.Spawn(scene.At(1, 0), scene.Camera{OrthoSize: 2}), w.Spawn(scene.At(10, 0)))
	camera, at = stage.Camera()
	equal(t, camera.OrthoSize, 2)
	equal(t, at, scene.Vec3{X: 11})
}

func TestTheStageOfAnAppWithoutBuiltinsIsEmpty(t *testing.T) {
	w := ecs.NewApp(ecs.Config{}).World()
	e := w.Spawn()
	stage := stage.Of(inspect.View(w))
	camera, _ := stage.Camera()
	_, placed := stage.Place(e)
	equal(t, camera.OrthoSize, 540)
	equal(t, placed, false)
	equal(t, len(figures(w)), 0)

	// A sim that never called Install can still bring in Transform by using it.
	w.Spawn(scene.At(1, 2), scene.Text{})
	equal(t, len(figures(w)), 1)
}
