// Package stage serves the sandbox, and can change in any release.
// It finds what there is to draw in a world, and where.
package stage

import (
	"cmp"
	"iter"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// A Stage is a world as something to draw. It composes the local Transforms
// itself, so an entity moves on it in the step of the system that moved it.
type Stage struct {
	world                                           *core.World
	transform, sprite, text, bar, camera, invisible *storage.Type
	anchors                                         anchors
}

// Of returns the stage of a world.
func Of(view *inspect.World) Stage {
	w := (*core.World)(view)
	return Stage{
		w, typeOf[scene.Transform](w), typeOf[scene.Sprite](w), typeOf[scene.Text](w), typeOf[scene.ProgressBar](w), typeOf[scene.Camera](w), typeOf[scene.Invisible](w),
		anchorsOf(w.Types()),
	}
}

// A Figure is a visible entity with a Transform. Its pointers lead into the
// world, so do not write through them; they are nil for components that it lacks.
type Figure struct {
	Entity ecs.Entity
	// At is in world units.
	At     *scene.Transform
	Sprite *scene.Sprite
	Text   *scene.Text
	Bar    *scene.ProgressBar
}

// Figures yields the figures in no order of layers. Each At is good until the next is yielded.
func (s Stage) Figures() iter.Seq[Figure] {
	return func(yield func(Figure) bool) {
		var composed scene.Transform
		parents := map[ecs.Entity]placement{}
		for _, table := range s.world.Store().Tables {
			if !has(table, s.transform) || has(table, s.invisible) {
				continue
			}
			transforms, sprites := storage.CellsIn[scene.Transform](table, s.transform), storage.CellsIn[scene.Sprite](table, s.sprite)
			texts, bars := storage.CellsIn[scene.Text](table, s.text), storage.CellsIn[scene.ProgressBar](table, s.bar)
			links, anchored := storage.CellsIn[ecs.Parent](table, s.world.ParentType()), s.anchors.in(table)
			for row, e := range table.Entities {
				figure := Figure{e, &transforms[row], cell(sprites, row), cell(texts, row), cell(bars, row)}
				if figure.Text != nil && figure.Text.Hidden {
					figure.Text = nil
				}
				if anchored {
					own := s.place(e, parents)
					if own.hidden {
						continue
					}
					composed, figure.At = own.at.Transform, &composed
					if figure.Sprite == nil {
						figure.Sprite = s.standIn(e, own.box)
					}
				} else if links != nil {
					parent := s.place(links[row].Entity, parents)
					if parent.hidden {
						continue
					}
					composed = parent.at.Child(transforms[row]).Transform
					figure.At = &composed
				}
				if !yield(figure) {
					return
				}
			}
		}
	}
}

// has is false for a nil type, which is one that the world has never heard of.
func has(table *storage.Table, t *storage.Type) bool { return t != nil && table.Has(t) }

func cell[T any](cells []T, row int) *T {
	if cells == nil {
		return nil
	}
	return &cells[row]
}

type placement struct {
	at     scene.Space
	hidden bool
	// box is the size that the anchors of children refer to.
	box scene.Vec2
}

// place composes the Transforms down to e, and remembers what it has worked out.
func (s Stage) place(e ecs.Entity, known map[ecs.Entity]placement) placement {
	if e == 0 {
		return placement{at: scene.Space{Transform: scene.At(0, 0)}, box: scene.Vec2{X: 1920, Y: 1080}}
	}
	p, ok := known[e]
	if !ok {
		p = s.place(s.world.Parent(e), known)
		var offset scene.Vec2
		offset, p.box = s.anchor(e, p.box)
		if stored := core.Cell[scene.Transform](s.world, e, s.transform); stored != nil {
			local := *stored
			if local.Position.X == 0 && local.Position.Y == 0 {
				local.Position.X, local.Position.Y = offset.X, offset.Y
			}
			p.at = p.at.Child(local)
		}
		p.hidden = p.hidden || core.Cell[scene.Invisible](s.world, e, s.invisible) != nil
		known[e] = p
	}
	return p
}

// Place returns where an entity is in world units, if it has a Transform.
func (s Stage) Place(e ecs.Entity) (scene.Transform, bool) {
	return s.place(e, map[ecs.Entity]placement{}).at.Transform, core.Cell[scene.Transform](s.world, e, s.transform) != nil
}

// Camera returns the first active camera and its position, or else the default one.
func (s Stage) Camera() (scene.Camera, scene.Vec3) {
	fallback := scene.Camera{}.Defaults()
	if backdrop := s.world.Backdrop(); backdrop.ViewHeight > 0 {
		fallback = scene.Camera{OrthoSize: backdrop.ViewHeight / 2, AspectRatio: backdrop.ViewWidth / backdrop.ViewHeight}
	}
	if t := s.world.Types().Exact(storage.Resource, "Camera"); t != nil && t.Type == reflect.TypeFor[scene.Camera]() {
		if column := s.world.Resource(t); column != nil {
			fallback = storage.Cells[scene.Camera](column)[0]
		}
	}
	for e, camera := range core.Each[scene.Camera](s.world, s.camera) {
		if !camera.Inactive {
			at, _ := s.Place(e)
			camera.AspectRatio = cmp.Or(camera.AspectRatio, fallback.AspectRatio)
			return camera, at.Position
		}
	}
	return fallback, scene.Vec3{}
}

func typeOf[T any](w *core.World) *storage.Type { return w.Types().Component(reflect.TypeFor[T]()) }
