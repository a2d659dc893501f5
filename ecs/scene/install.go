package scene

import (
	"io/fs"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Install adds the built-in components and the system propagateTransforms to a new
// App. Its prefabs come from files, which may be nil. The App of a sim has had this done.
func Install(app *ecs.App, files fs.FS) {
	engine := (*core.App)(app)
	world := core.MustRegister[WorldTransform](engine.World(), storage.Component)
	world.Managed = "it comes and goes with Transform, and propagateTransforms writes it"
	core.MustRegister[Transform](engine.World(), storage.Component).Companion = world
	ecs.Register[Velocity](app)
	ecs.Register[Sprite](app)
	ecs.Register[Text](app)
	ecs.Register[ProgressBar](app)
	ecs.Register[Camera](app)
	ecs.Register[Invisible](app)

	app.AddSystemToSchedule(ecs.PostUpdate, propagateTransforms)
	propagation := engine.Newest()
	propagation.Builtin, propagation.Trailing = true, true

	prefabs := Prefabs{newLibrary(engine, files)}
	core.Provide(engine, func(system *core.System) Prefabs {
		system.Declare(core.Param{Kind: "Prefabs", Access: core.QueuesCommands})
		return prefabs
	})
	core.Provide(engine, func(system *core.System) Gizmos { return Gizmos{engine.Gizmos(system)} })
}

func typeOf[T any](w *core.World) *storage.Type { return w.Types().Component(reflect.TypeFor[T]()) }
