// Package exercise holds the exercises: their format, the built-in course, and the folder
// in which a learner works on them. docs/practice.md describes all three.
package exercise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

// The files of an exercise's folder. Any other file there is given to the learner as it is.
const (
	taskFile   = "task.txt"
	testsFile  = "tests" + estest.Extension
	stubFile   = "stub.ts"
	answerFile = "answer.ts"
	// wrongFiles matches the tempting wrong answers.
	wrongFiles = "wrong*.ts"
)

// An Exercise is a script to write, with the tests that judge it.
type Exercise struct {
	// Name is that of its folder, without the number that puts it in order.
	Name string
	*lessons.Task
	Tests *estest.File
	// Stub is what the learner starts from, and Answer the model answer.
	Stub, Answer string
	// Wrong holds the wrong answers, and Given the files that lie beside any answer, by path.
	Wrong, Given map[string]string

	// home names the learner's folder for it: its own name, unless it continues another exercise.
	home string
	// folder is what messages call its folder.
	folder string
}

// Script returns the name of the file that the learner writes.
func (e *Exercise) Script() string { return e.home + ".ts" }

// Summary says in one line what it teaches.
func (e *Exercise) Summary() string { return cmp.Or(e.About, e.Title) }

// load reads the exercise in a folder.
func load(files fs.FS, folder, name string) (*Exercise, error) {
	texts, err := readAll(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	e := &Exercise{Name: name, home: name, folder: folder, Wrong: map[string]string{}, Given: map[string]string{}}
	for _, required := range []string{taskFile, testsFile, answerFile} {
		if _, ok := texts[required]; !ok {
			return nil, e.lacks(required)
		}
	}
	if e.Task, err = lessons.ReadTask(e.path(taskFile), strings.NewReader(texts[taskFile])); err != nil {
		return nil, err
	}
	if e.Tests, err = estest.Read(e.path(testsFile), strings.NewReader(texts[testsFile])); err != nil {
		return nil, err
	}
	if _, ok := texts[stubFile]; !ok && e.Continues == "" {
		return nil, e.lacks(stubFile)
	}
	if e.Project != "" && !validName.MatchString(e.Project) {
		return nil, fmt.Errorf("%s: project: names a folder, so it can have only letters, digits and hyphens", e.path(taskFile))
	}
	e.Stub, e.Answer = texts[stubFile], texts[answerFile]
	for path, content := range texts {
		switch wrong, _ := filepath.Match(wrongFiles, path); {
		case wrong:
			e.Wrong[path] = content
		case path != taskFile && path != testsFile && path != stubFile && path != answerFile && !isEditorFile(path):
			e.Given[path] = content
		}
	}
	return e, e.Tests.CheckRecordings()
}

func (e *Exercise) path(file string) string { return filepath.Join(e.folder, file) }

func (e *Exercise) lacks(file string) error {
	return fmt.Errorf("%s is missing. An exercise is a folder with %s, %s, %s and %s", e.path(file), taskFile, stubFile, testsFile, answerFile)
}

// maxBytes bounds the files of one exercise, which are held in memory.
const maxBytes = 16 << 20

// readAll returns the content of every file by its path, apart from hidden ones and editors' backups.
func readAll(files fs.FS) (map[string]string, error) {
	texts, size := map[string]string{}, int64(0)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if isIgnored(entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if isIgnored(entry.Name()) || !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		if size > maxBytes {
			return fmt.Errorf("an exercise can be at most %d MiB. Move out what the learner does not need", maxBytes>>20)
		}
		data, err := fs.ReadFile(files, path)
		texts[usualName(path)] = string(data)
		return err
	})
	return texts, err
}

// usualName puts the name of one of the format's own files in small letters, so that
// Answer.ts is never handed to the learner as a given file.
func usualName(path string) string {
	lower := strings.ToLower(path)
	wrong, _ := filepath.Match(wrongFiles, lower)
	if wrong || lower == taskFile || lower == testsFile || lower == stubFile || lower == answerFile {
		return lower
	}
	return path
}

func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "node_modules"
}

// Launcher returns a launcher whose only sim has the exercise's name, and is a script
// that lies beside the given files.
func (e *Exercise) Launcher(base launch.Launcher, code string) (launch.Launcher, error) {
	files := fstest.MapFS{}
	for path, content := range e.files(code) {
		files[path] = &fstest.MapFile{Data: []byte(content)}
	}
	project, err := script.OpenFS(files, e.Script(), base.ScriptOptions())
	if err != nil {
		return base, err
	}
	project.Sim.Name = e.Name
	base.Sims = []sims.Sim{project.Sim}
	return base, nil
}

// files returns a script and the given files, by path.
func (e *Exercise) files(code string) map[string]string {
	files := maps.Clone(e.Given)
	files[e.Script()] = code
	return files
}

// Goal returns a run of the model answer, to be watched. Its source is kept back.
func (e *Exercise) Goal(base launch.Launcher) (*launch.Run, error) {
	launcher, err := e.Launcher(base, e.Answer)
	if err != nil {
		return nil, err
	}
	sim := launcher.Sims[0]
	launcher.Sims[0].Files = withoutFile{sim.Files, e.Script()}
	return launcher.Load(launch.Spec{Sim: e.Name})
}

// withoutFile hides one file.
type withoutFile struct {
	fs.FS
	name string
}

func (w withoutFile) Open(name string) (fs.File, error) {
	if name == w.name {
		return nil, errors.New("the model answer opens once you have solved the exercise")
	}
	return w.FS.Open(name)
}

// Judge runs the tests on a script.
func (e *Exercise) Judge(ctx context.Context, base launch.Launcher, code string) ([]estest.Result, error) {
	launcher, err := e.Launcher(base, code)
	if err != nil {
		return nil, err
	}
	return estest.RunAll(ctx, launcher, e.Name, e.Tests)
}
