package scene

import (
	"io/fs"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/assets"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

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
