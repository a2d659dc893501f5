package study

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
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
	*format.Task
	// Tests begins with OwnTests tests of its own. The rest are those of the exercises that it continues, the latest first.
	Tests    *estest.File
	OwnTests int
	// Stub is what the learner starts from, and Answer the model answer.
	Stub, Answer string
	// Wrong holds the wrong answers, and Given the files that lie beside any answer, by path.
	Wrong, Given map[string]string

	// Earlier names the exercises that it continues, the first first.
	Earlier []string

	// home names the learner's folder for it: its own name, unless it continues another exercise.
	home string
	// folder is what messages call its folder.
	folder string
}

// Script returns the name of the file that the learner writes.
func (e *Exercise) Script() string { return e.home + ".ts" }

// Folder returns the folder that it was read from.
func (e *Exercise) Folder() string { return e.folder }

func (e *Exercise) path(file string) string { return filepath.Join(e.folder, file) }

// Launcher returns a launcher whose only sim has the exercise's name, and is a script
// that lies beside the given files.
func (e *Exercise) Launcher(base launch.Launcher, code string) (launch.Launcher, error) {
	files := fstest.MapFS{}
	for path, content := range e.files(code) {
		files[path] = &fstest.MapFile{Data: []byte(content)}
	}
	return base.WithScript(e.Name, files, e.Script())
}

// files returns a script and the given files, by path.
func (e *Exercise) files(code string) map[string]string {
	files := maps.Clone(e.Given)
	files[e.Script()] = code
	return files
}

// HasAnswer reports whether there is a model answer. A teacher keeps it back by handing out
// the stub in its place, or an empty file.
func (e *Exercise) HasAnswer() bool {
	plain := func(code string) string { return strings.TrimSpace(userfile.PlainLineEnds(code)) }
	return plain(e.Answer) != "" && plain(e.Answer) != plain(e.Stub)
}

// Play returns a run of a script.
func (e *Exercise) Play(base launch.Launcher, code string) (*launch.Run, error) {
	launcher, err := e.Launcher(base, code)
	if err != nil {
		return nil, err
	}
	return launcher.Load(launch.Spec{Sim: e.Name})
}

// Goal returns a run of the model answer, to be watched. Its source is kept back.
func (e *Exercise) Goal(base launch.Launcher) (*launch.Run, error) {
	if !e.HasAnswer() {
		return nil, errors.New("this exercise comes without its model answer")
	}
	base.Script.Withheld = e.Script()
	return e.Play(base, e.Answer)
}

// Judge runs the tests on a script.
func (e *Exercise) Judge(ctx context.Context, base launch.Launcher, code string) ([]estest.Result, error) {
	launcher, err := e.Launcher(base, code)
	if err != nil {
		return nil, err
	}
	return estest.RunAll(ctx, launcher, e.Name, e.Tests)
}
