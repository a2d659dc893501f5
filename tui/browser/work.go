package browser

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
)

// The zip of a visitor's work holds their home as it is, and a label with the format's version.
const (
	workLabel   = "ecs-sandbox-work.txt"
	workVersion = 1
	labelFormat = "work: %d\n"
)

// pack leaves out the files that the courses have handed out, where they are unchanged.
func (v Visitor) pack(file string) error {
	files := fstest.MapFS{workLabel: {Data: fmt.Appendf(nil, labelFormat, workVersion), ModTime: time.Now()}}
	home, handouts := os.DirFS(v.Home), v.handouts()
	err := fs.WalkDir(home, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, infoErr := entry.Info()
		content, err := fs.ReadFile(home, name)
		if err = cmp.Or(infoErr, err); err == nil && !handouts.has(filepath.Join(v.Home, name), content) {
			files[name] = &fstest.MapFile{Data: content, ModTime: info.ModTime()}
		}
		return err
	})
	if err != nil {
		return err
	}
	data, err := userfile.Zip(files)
	if err != nil {
		return err
	}
	return userfile.Create(filepath.Dir(file), map[string]string{filepath.Base(file): string(data)})
}

// unpack adds a zip of work to the home, and loses nothing of either.
func (v Visitor) unpack(files fstest.MapFS) error {
	var version int
	label, _, _ := userfile.ReadText(bytes.NewReader(files[workLabel].Data), 100) // Sscanf judges what has come.
	if _, err := fmt.Sscanf(strings.ToLower(strings.TrimSpace(string(label))), labelFormat, &version); err != nil {
		return fmt.Errorf("its file %s should say `work: %d`. Download your work again", workLabel, workVersion)
	} else if version > workVersion {
		return errors.New("it is from a newer ecs-sandbox. Open it on the site that it came from")
	}
	delete(files, workLabel)
	handouts := v.handouts()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := v.unpackFile(filepath.Join(v.Home, name), files[name].Data, handouts); err != nil {
			return err
		}
	}
	v.Tell("Your work is here: " + english.Count(len(files), "file") + ".")
	return nil
}

func (v Visitor) unpackFile(file string, content []byte, handouts handouts) error {
	old, err := os.ReadFile(file)
	switch {
	case err == nil && filepath.Base(file) == progress.FileName:
		return progress.Merge(file, content)
	case err == nil && handouts.has(file, old):
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	return v.put(file, content)
}

// handouts holds the stubs and given files of the visitor's courses, by their paths.
type handouts map[string]string

func (h handouts) has(file string, content []byte) bool {
	handedOut, ok := h[file]
	return ok && handedOut == string(content)
}

func (v Visitor) handouts() handouts {
	courses := []*study.Course{study.BuiltIn()}
	entries, _ := os.ReadDir(v.courses()) // Most visitors have no such folder.
	for _, entry := range entries {
		if course, err := study.CourseAt(filepath.Join(v.courses(), entry.Name())); err == nil {
			courses = append(courses, course)
		}
	}
	all := handouts{}
	for _, course := range courses {
		workspace := study.NewWorkspace(course, "")
		for name, content := range workspace.Handouts() {
			all[filepath.Join(workspace.Dir, name)] = content
		}
	}
	return all
}
