package scene

import (
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

var errNotInstalled = errors.New("this App lacks the built-in components. Call scene.Install first")

// Load spawns the entities of an .esscene or .esprefab file. Call it outside
// systems, once the sim's components are known: see [ecs.Register]. Those that
// are not are kept as plain data, with a warning. The prefabs that the file
// places come from the files given to [Install].
//
// An error begins with fileName, the line and the column, and the world is as it was.
func Load(world *ecs.World, fileName string, data []byte) error {
	w := (*core.World)(world)
	switch {
	case libraryOf(w.App()) == nil:
		return errNotInstalled
	case w.App().Running() != nil:
		return errors.New("a system cannot load a scene. Load it before the first frame, or instantiate a prefab")
	}
	doc, err := libraryOf(w.App()).reader.Scene(fileName, data)
	if err != nil {
		return err
	}
	plan, err := compile(doc, w)
	if err != nil {
		return err
	}
	return plan.Load()
}

func compile(doc *document.Document, w *core.World) (*blueprint.Blueprint, error) {
	final, err := doc.Final()
	if err != nil {
		return nil, err
	}
	return blueprint.Compile(final, w, typeOf[Invisible](w))
}
