package scene

import (
	"io/fs"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/assets"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

// Prefabs is the system parameter that spawns entities from .esprefab files. An App
// reads each file once.
type Prefabs struct{ library *library }

// An Override changes one entity in one instance of a prefab.
type Override struct {
	// PrefabEntityID says which of the file's entities is meant. Empty means the root,
	// and "slot/inner" one inside a nested prefab.
	PrefabEntityID string
	// Component is the name of the component to change, add, replace or remove.
	Component string
	// Property is a field as the file writes it, such as "position" or "position.x".
	Property string
	// Value replaces the file's, and is whatever encoding/json can write. An object does so field by field.
	Value any
	// Type is what a file calls it. Empty means "property", which sets Component's
	// Property. "component_added" and "component_replaced" take Value for Component's
	// data, "component_removed" takes none, and "name" and "visibility" take only Value.
	Type string
}

// Instantiate spawns a prefab and returns its root. The path is relative to the
// sim's folder or to assets/ in it.
//
// It works as [ecs.Commands] do, in a query loop too. The root can be given
// commands at once, and the instance is complete when the next system runs. After
// an error nothing has been spawned.
func (p Prefabs) Instantiate(path string, overrides ...Override) (ecs.Entity, error) {
	root, _, err := p.InstantiateAll(path, overrides...)
	return root, err
}

// InstantiateAll is [Prefabs.Instantiate], and also returns every entity of the
// instance, in the file's order.
func (p Prefabs) InstantiateAll(path string, overrides ...Override) (root ecs.Entity, entities []ecs.Entity, err error) {
	if p.library == nil {
		return 0, nil, errNotInstalled
	}
	if err := p.library.app.Commands().Room(0); err != nil {
		return 0, nil, err
	}
	prefab := p.library.open(path)
	if prefab.err != nil {
		return 0, nil, prefab.err
	}
	return prefab.instantiate(p.library.app.World(), overrides)
}

// A library remembers the prefabs of one App. It remembers failures too, so that a
// run does not depend on when a file was changed.
type library struct {
	app    *core.App
	folder *assets.Folder
	reader *document.Reader
	// byName holds the prefabs that have been asked for, by the names of their files.
	byName map[string]*prefab
}

func newLibrary(app *core.App, files fs.FS) *library {
	folder := assets.New(files)
	return &library{app, folder, document.NewReader(folder), map[string]*prefab{}}
}

// libraryOf returns nil for an App that lacks the built-ins.
func libraryOf(app *core.App) *library { return core.Provided[Prefabs](app).library }

func (l *library) open(path string) *prefab {
	name, err := l.folder.Find(path, "")
	if err != nil {
		return &prefab{err: err}
	}
	if l.byName[name] == nil {
		doc, err := l.reader.Prefab(name)
		l.byName[name] = &prefab{name: name, doc: doc, err: err}
	}
	return l.byName[name]
}
