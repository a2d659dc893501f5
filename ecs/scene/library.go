package scene

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

// A library finds and remembers the prefab files of one App. It remembers failures
// too, so that a run does not depend on when a file was changed.
type library struct {
	app   *core.App
	files fs.FS
	// One file can be asked for by several paths.
	byPath, byName map[string]*prefabFile
}

type prefabFile struct {
	name string
	err  error
	doc  *document.Document
	root int
	// plan is kept from the first instance on. Until then a component may yet be defined.
	plan *blueprint.Blueprint
}

const (
	// maxPaths keeps a sim that makes up paths without end from filling the memory.
	maxPaths = 10_000
	// maxSearched bounds the search for a name to suggest.
	maxSearched = 2000
)

func newLibrary(app *core.App, files fs.FS) *library {
	return &library{app, files, map[string]*prefabFile{}, map[string]*prefabFile{}}
}

func (l *library) open(asked string) *prefabFile {
	if file := l.byPath[asked]; file != nil {
		return file
	}
	name, err := l.locate(asked)
	file := l.byName[name]
	if err != nil {
		file = &prefabFile{err: err}
	} else if file == nil {
		file = &prefabFile{name: name}
		file.err, l.byName[name] = file.read(l.files), file
	}
	if len(l.byPath) < maxPaths {
		l.byPath[asked] = file
	}
	return file
}

func (l *library) locate(asked string) (string, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(asked), `\`, "/"))
	switch {
	case l.files == nil:
		return "", fmt.Errorf("there is no prefab %.200q, because this sim has no files. Set its Files", asked)
	case !fs.ValidPath(name):
		return "", fmt.Errorf("the prefab path %.200q leaves the sim's folder. Give one relative to that, or to assets/ in it", asked)
	}
	candidates := []string{name, path.Join("assets", name)}
	for _, candidate := range candidates {
		if _, err := fs.Stat(l.files, candidate); err == nil {
			return candidate, nil
		}
	}
	// A project made on Windows or macOS may spell a path in other letter case.
	known := l.prefabNames()
	for _, candidate := range candidates {
		if i := slices.IndexFunc(known, func(other string) bool { return strings.EqualFold(other, candidate) }); i >= 0 {
			return known[i], nil
		}
	}
	for i := range known {
		known[i] = strings.TrimPrefix(known[i], "assets/")
	}
	return "", fmt.Errorf("there is no prefab %.200q in the sim's folder or its assets/.%s", asked, inspect.Suggest(name, known))
}

func (l *library) prefabNames() (names []string) {
	searched := 0
	// A folder that cannot be read only means fewer names.
	_ = fs.WalkDir(l.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch searched++; {
		case searched > maxSearched:
			return fs.SkipAll
		case err != nil, entry.IsDir() && name != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case strings.EqualFold(path.Ext(name), ".esprefab"):
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (f *prefabFile) read(files fs.FS) error {
	info, err := fs.Stat(files, f.name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%q is not a file. Give the path of an .esprefab file", f.name)
	}
	if err := jsontext.CheckSize(f.name, info.Size()); err != nil {
		return err
	}
	data, err := fs.ReadFile(files, f.name)
	if err != nil {
		return err
	}
	if f.doc, err = document.Parse(f.name, data); err != nil {
		return err
	}
	f.root, err = f.doc.Root()
	return err
}

func (f *prefabFile) compile(world *core.World) (*blueprint.Blueprint, error) {
	if f.plan != nil {
		return f.plan, nil
	}
	return blueprint.Compile(f.doc, world, typeOf[Invisible](world))
}
