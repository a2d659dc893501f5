// Package estest serves the sandbox, and can change in any release.
// It reads and runs test files: console lines with assertions, which
// docs/testing.md describes. A programmer's regression test, a learner's exercise and a
// teacher's marking are all such files.
package estest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// Extension ends the name of a test file.
const Extension = ".estest"

// A File is what a test file says.
type File struct {
	Path string
	// Sim is as the file gives it, in line SimLine. It is empty if the file names none.
	Sim     string
	SimLine int
	Tests   []Test

	lines []string
}

// WithSim returns the file's text, changed to name another sim.
func (f *File) WithSim(sim string) string {
	lines := slices.Insert(slices.Clone(f.lines), f.Tests[0].Line-1, "sim: "+sim, "")
	if f.SimLine > 0 {
		lines = slices.Delete(lines, f.SimLine-1, f.SimLine)
	}
	return strings.Join(lines, "\n")
}

// A Test is one fresh run, and what has to be true in it.
type Test struct {
	Name string
	Line int
	Hint string
	// Spec shapes the run. It lacks the sim.
	Spec  launch.Spec
	Steps []Step
}

// A Step is one console line of a test.
type Step struct {
	Line    int
	Command command.Command
}

// A Mistake is an error in a test file, as opposed to a test that fails.
type Mistake struct {
	File string
	// Line is 0 for a mistake in the file as a whole.
	Line int
	Err  error
}

func (m *Mistake) Error() string {
	if m.Line == 0 {
		return fmt.Sprintf("%s: %v", m.File, m.Err)
	}
	return fmt.Sprintf("%s:%d: %v", m.File, m.Line, m.Err)
}

func (m *Mistake) Unwrap() error { return m.Err }

func (f *File) mistake(line int, format string, values ...any) error {
	return &Mistake{f.Path, line, fmt.Errorf(format, values...)}
}

// beside returns the place of a path that the file gives, with either kind of slash.
func (f *File) beside(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}
