// Package assets finds and reads the prefab files in a sim's folder.
package assets

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	// maxPaths keeps a sim that makes up paths without end from filling the memory.
	maxPaths = 10_000
	// maxSearched bounds the search of a folder for its prefabs.
	maxSearched = 20_000

	uuidPrefix = "@uuid:"
)

// A Folder answers each question only once, so that a run does not depend on when a
// file was changed.
type Folder struct {
	files    fs.FS
	names    map[reference]answer[string]
	contents map[string]answer[[]byte]
	prefabs  func() []string
	byUUID   func() map[string]string
}

// A reference is a path, and the file that gives it.
type reference struct{ path, from string }

type answer[T any] struct {
	value T
	err   error
}

// New returns the folder of a sim's files, which may be nil.
func New(files fs.FS) *Folder {
	f := &Folder{files: files, names: map[reference]answer[string]{}, contents: map[string]answer[[]byte]{}}
	f.prefabs, f.byUUID = sync.OnceValue(f.listPrefabs), sync.OnceValue(f.readUUIDs)
	return f
}

// Find returns the name of the prefab that a path or "@uuid:…" means. A path is relative
// to the folder, to assets/ in it, or to the file from, if that is not empty.
func (f *Folder) Find(path, from string) (string, error) {
	asked := reference{path, from}
	found, known := f.names[asked]
	if !known {
		found.value, found.err = f.locate(asked)
		if len(f.names) < maxPaths {
			f.names[asked] = found
		}
	}
	return found.value, found.err
}

func (f *Folder) locate(asked reference) (string, error) {
	if f.files == nil {
		return "", fmt.Errorf("there is no prefab %.200q, because this sim has no files. Set its Files", asked.path)
	}
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(asked.path), `\`, "/"))
	if uuid, ok := strings.CutPrefix(strings.ToLower(name), uuidPrefix); ok {
		if found := f.byUUID()[uuid]; found != "" {
			userfile.NoteUse(f.files, found+".meta")
			return found, nil
		}
		return "", fmt.Errorf("no prefab has the uuid %.60q. Put its .esprefab and .esprefab.meta files in the sim's folder", uuid)
	}
	var candidates []string
	if fs.ValidPath(name) {
		candidates = []string{name, path.Join("assets", name)}
	}
	if beside := path.Join(path.Dir(asked.from), name); asked.from != "" && !path.IsAbs(name) && fs.ValidPath(beside) {
		candidates = append(candidates, beside)
	}
	if candidates == nil {
		return "", fmt.Errorf("the prefab path %.200q leaves the sim's folder. Give one relative to that, or to assets/ in it", asked.path)
	}
	if found := f.firstOf(candidates); found != "" {
		return found, nil
	}
	known := english.Words(f.prefabs(), func(prefab string) string { return strings.TrimPrefix(prefab, "assets/") })
	return "", fmt.Errorf("there is no prefab %.200q in the sim's folder or its assets/.%s", asked.path, english.Suggest(name, known))
}

// firstOf returns the first of some files that exists, or "".
func (f *Folder) firstOf(candidates []string) string {
	for _, candidate := range candidates {
		if _, err := fs.Stat(f.files, candidate); err == nil {
			return candidate
		}
	}
	// A project made on Windows or macOS may spell a path in other letter case.
	for _, candidate := range candidates {
		if i := english.Index(f.prefabs(), candidate); i >= 0 {
			return f.prefabs()[i]
		}
	}
	return ""
}

func (f *Folder) listPrefabs() (names []string) {
	searched := 0
	for name := range userfile.Walk(f.files) {
		searched++
		if searched > maxSearched {
			break
		}
		if strings.EqualFold(path.Ext(name), ".esprefab") {
			names = append(names, name)
		}
	}
	return names
}

// readUUIDs reads the NAME.meta beside each prefab. One that is missing or broken has no uuid.
func (f *Folder) readUUIDs() map[string]string {
	byUUID := map[string]string{}
	for _, name := range f.prefabs() {
		data, _ := f.read(name + ".meta")
		meta, _ := jsonfile.Open(name+".meta", data)
		for key, item := range meta.Members() {
			if strings.EqualFold(key.Text(), "uuid") {
				byUUID[strings.ToLower(strings.TrimSpace(item.Text()))] = name
			}
		}
	}
	return byUUID
}

// Read returns the content of a file that Find has named.
func (f *Folder) Read(name string) ([]byte, error) {
	content, known := f.contents[name]
	if !known {
		userfile.NoteUse(f.files, name)
		content.value, content.err = f.read(name)
		f.contents[name] = content
	}
	return content.value, content.err
}

func (f *Folder) read(name string) ([]byte, error) {
	info, err := fs.Stat(f.files, name)
	if err != nil {
		return nil, err
	}
	if !userfile.IsFile(info.Mode()) {
		return nil, fmt.Errorf("%q is not a file. Give the path of an .esprefab file", name)
	}
	if err := jsonfile.CheckSize(name, info.Size()); err != nil {
		return nil, err
	}
	return fs.ReadFile(f.files, name)
}
