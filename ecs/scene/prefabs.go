package scene

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

// Prefabs is the system parameter that spawns entities from .esprefab files. An App
// reads each file once.
type Prefabs struct{ library *library }

// PrefabsOf returns an App's prefabs, for code that is not handed them as a parameter.
func PrefabsOf(app *ecs.App) Prefabs {
	provide := (*core.App)(app).Provider(reflect.TypeFor[Prefabs]())
	if provide == nil {
		return Prefabs{}
	}
	prefabs, _ := reflect.TypeAssert[Prefabs](provide(&core.System{}))
	return prefabs
}

// An Override changes one value in one instance of a prefab.
type Override struct {
	// PrefabEntityID says which of the file's entities is meant. Empty means the root.
	PrefabEntityID string
	// Component is one that the entity has in the file.
	Component string
	// Property is a field as the file writes it, such as "position" or "position.x".
	Property string
	// Value replaces the file's. An object does so field by field.
	Value inspect.Value
}

// Instantiate spawns a prefab and returns its root. The path is relative to the
// sim's folder or to assets/ in it.
//
// It works as [ecs.Commands] do, in a query loop too. The root can be given
// commands at once, and the instance is complete when the next system runs. After
// an error nothing has been spawned.
func (p Prefabs) Instantiate(path string, overrides ...Override) (ecs.Entity, error) {
	if p.library == nil {
		return 0, errNotInstalled
	}
	if err := p.library.app.Commands().Room(0); err != nil {
		return 0, err
	}
	file := p.library.open(path)
	if file.err != nil {
		return 0, file.err
	}
	plan, err := file.compile(p.library.app.World())
	if err != nil {
		return 0, err
	}
	patches := make([]blueprint.Patch, len(overrides))
	for i, override := range overrides {
		if patches[i], err = file.patch(plan, override); err != nil {
			return 0, errors.New(jsontext.Printable(fmt.Sprintf("%s: override %d: %v", file.name, i+1, err)))
		}
	}
	spawned, err := plan.Instantiate(patches)
	if err != nil {
		return 0, err
	}
	file.plan = plan
	return spawned[file.root], nil
}

func (f *prefabFile) patch(plan *blueprint.Blueprint, o Override) (blueprint.Patch, error) {
	target, found := f.root, true
	if id := strings.TrimSpace(o.PrefabEntityID); id != "" {
		target, found = f.doc.Find(id)
	}
	if found {
		return plan.Patch(target, o.Component, o.Property, o.Value)
	}
	var ids []string
	for _, e := range f.doc.Entities {
		ids = append(ids, e.ID)
	}
	return blueprint.Patch{}, fmt.Errorf("no entity has the prefabEntityId %.40q.%s", o.PrefabEntityID, inspect.Suggest(o.PrefabEntityID, ids))
}
