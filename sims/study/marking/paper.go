package marking

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// maxScriptBytes is more than a script can have, so that the compiler refuses a larger one in its own words.
const maxScriptBytes = 2 << 20

// A Paper is what was set: tests, and the exercise that they belong to, if any.
type Paper struct {
	Tests *estest.File

	exercise *study.Exercise
	// source is what it was opened from.
	source string
}

// OpenPaper reads a test file, an exercise's folder, or the built-in exercise of that name.
func OpenPaper(source string) (*Paper, error) {
	p := &Paper{source: source}
	info, err := os.Stat(source)
	switch {
	case err != nil && !strings.ContainsAny(source, `./\`):
		p.exercise, err = study.BuiltIn().Exercise(source)
	case err == nil && info.IsDir() && study.IsExercise(source):
		p.exercise, err = study.OpenExercise(source)
	case err == nil && info.IsDir():
		err = fmt.Errorf("%s is a folder, and no exercise. Name a %s file first, and then the answers", source, estest.Extension)
	default:
		return p, p.openFile(source)
	}
	if err != nil {
		return nil, err
	}
	p.Tests = p.exercise.Tests
	return p, nil
}

func (p *Paper) openFile(path string) (err error) {
	if p.Tests, err = estest.Open(path); err != nil {
		return err
	}
	if folder := filepath.Dir(path); study.IsExercise(folder) {
		if p.exercise, err = study.OpenExercise(folder); err != nil {
			return err
		}
	}
	return p.Tests.CheckRecordings()
}

// load returns a launcher and the name of an answer for it. The script of an exercise
// gets the teacher's own copies of the given files, whatever was handed in beside it.
func (p *Paper) load(launcher launch.Launcher, answer string) (launch.Launcher, string, error) {
	path, err := filepath.Abs(answer)
	if err != nil || p.exercise == nil {
		return launcher, path, err
	}
	if inFolder := filepath.Join(path, p.exercise.Script()); isFile(inFolder) {
		path = inFolder
	}
	if len(p.exercise.Given) == 0 || !isFile(path) {
		return launcher, path, nil
	}
	code, _, err := userfile.ReadFile(path, maxScriptBytes)
	if err == nil {
		launcher, err = p.exercise.Launcher(launcher, string(code))
	}
	return launcher, p.exercise.Name, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && userfile.IsFile(info.Mode())
}
