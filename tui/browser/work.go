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
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// The zip of a visitor's work holds their home as it is, and a label with the format's version.
const (
	workLabel   = study.WorkLabel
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

func (v Visitor) unpackWork(files fstest.MapFS) error {
	var version int
	if _, err := fmt.Sscanf(strings.ToLower(strings.TrimSpace(string(labelText(files[workLabel])))), labelFormat, &version); err != nil {
		return fmt.Errorf("its file %s should say `work: %d`. Download your work again", workLabel, workVersion)
	} else if version > workVersion {
		return errors.New("it is from a newer ecs-sandbox. Open it on the site that it came from")
	}
	delete(files, workLabel)
	return v.unpack(files)
}

// unpackHandIn brings back what was handed in, which may be all that a learner has left.
func (v Visitor) unpackHandIn(handIn fstest.MapFS) error {
	label := labelText(handIn[study.HandInLabel])
	if _, err := study.CheckHandInLabel(label); err != nil {
		return err
	}
	workspace := study.WorkspaceInLabel(label)
	if workspace == "" {
		return fmt.Errorf("its file %s does not name the course. Unpack the zip, and open its scripts", study.HandInLabel)
	}
	places, err := filepath.Rel(v.Home, settings.ProgressPath())
	if err != nil {
		return err
	}
	files := fstest.MapFS{}
	for name, file := range handIn {
		switch script, isScript := strings.CutPrefix(name, study.HandInScripts+"/"); {
		case isScript:
			files[filepath.Join(workspace, script)] = file
		case name == study.HandInSolved:
			files[filepath.Join(workspace, progress.FileName)] = file
		case name == study.HandInPlaces:
			files[places] = file
		}
	}
	return v.unpack(files)
}

func labelText(label *fstest.MapFile) []byte {
	text, _, _ := userfile.ReadText(bytes.NewReader(label.Data), 1000) // The caller checks the text.
	return text
}

// unpack adds files to the home. Where both have a file, it keeps both versions.
func (v Visitor) unpack(files fstest.MapFS) error {
	handouts := v.handouts()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := v.unpackFile(filepath.Join(v.Home, name), files[name], handouts); err != nil {
			return err
		}
	}
	v.Tell("Your work is here: " + english.Count(len(files), "file") + ".")
	return nil
}

// unpackFile gives the name to the version that was saved later, and keeps the other beside it.
func (v Visitor) unpackFile(path string, file *fstest.MapFile, handouts handouts) error {
	here, err := os.ReadFile(path)
	info, infoErr := os.Stat(path)
	switch {
	case err != nil || infoErr != nil:
	case bytes.Equal(here, file.Data):
		return nil
	case filepath.Base(path) == progress.FileName:
		return progress.Merge(path, file.Data)
	case handouts.has(path, here):
		if err := os.Remove(path); err != nil {
			return err
		}
	case info.ModTime().After(file.ModTime):
		aside := nameAside(path, filepath.Ext(path))
		v.Tell(fmt.Sprintf("Your %s is newer, and stays. The one from the zip is kept as %s.", filepath.Base(path), filepath.Base(aside)))
		path = aside
	}
	if err := v.put(path, file.Data); err != nil {
		return err
	}
	return os.Chtimes(path, file.ModTime, file.ModTime)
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
