package estest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// Find returns the given files, and the test files below the given folders, each once.
func Find(paths []string) ([]string, error) {
	var found []string
	add := func(path string) {
		path = filepath.Clean(path)
		if !slices.Contains(found, path) {
			found = append(found, path)
		}
	}
	for _, root := range paths {
		if !userfile.Exists(root) && strings.ContainsAny(root, "*?") {
			return nil, fmt.Errorf("no file matches %s. Check the folder and the ending", root)
		}
		if !userfile.IsFolder(root) {
			add(root) // Open says what is wrong with it.
			continue
		}
		if _, err := os.ReadDir(root); err != nil {
			return nil, err
		}
		for name, entry := range userfile.Walk(os.DirFS(root)) {
			if !entry.IsDir() && strings.EqualFold(filepath.Ext(name), Extension) {
				add(filepath.Join(root, name))
			}
		}
	}
	return found, nil
}

// FindSim returns the file's own sim as a launcher takes it: a built-in sim's name, or a
// path from the current folder. A program with only one sim needs none named.
func (f *File) FindSim(launcher launch.Launcher) (string, error) {
	names := launcher.Names()
	if f.Sim == "" && len(names) == 1 {
		return names[0], nil
	}
	if f.Sim == "" {
		return "", f.mistake(0, "which sim are these tests for? Add a line such as `sim: fall.ts` above the first test, or use --sim")
	}
	path := f.beside(f.Sim)
	_, missing := os.Stat(path)
	builtIn := slices.IndexFunc(names, func(name string) bool { return name == f.Sim || missing != nil && strings.EqualFold(name, f.Sim) })
	switch {
	case builtIn >= 0:
		return names[builtIn], nil
	case missing == nil:
		return filepath.Abs(path)
	case launch.IsCourseScript(f.Sim):
		return f.Sim, nil
	}
	return "", f.mistake(f.SimLine, "there is no sim or file %q. A path starts at the folder of this file.%s", f.Sim, english.Suggest(f.Sim, names))
}

// CheckRecordings reports the first recording that cannot be read, which is no fault of the sim.
func (f *File) CheckRecordings() error {
	for _, test := range f.Tests {
		if test.Spec.Recording == "" {
			continue
		}
		_, err := recording.Read(test.Spec.Recording)
		if errors.Is(err, fs.ErrNotExist) {
			return f.mistake(test.Line, "there is no recording %s. A path starts at the folder of this file", test.Spec.Recording)
		}
		if err != nil {
			return &userfile.Mistake{File: f.Path, Line: test.Line, Err: err}
		}
	}
	return nil
}
