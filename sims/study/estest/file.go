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
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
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

// Append adds the tests of another file, as if their lines were written at the end of this one.
// It leaves out a test whose name this file has already.
func (f *File) Append(other *File) {
	for i, test := range other.Tests {
		if slices.ContainsFunc(f.Tests, func(t Test) bool { return t.Name == test.Name }) {
			continue
		}
		lines := other.lines[test.Line-1:]
		if i+1 < len(other.Tests) {
			lines = lines[:other.Tests[i+1].Line-test.Line]
		}
		shift := len(f.lines) + 1 - test.Line
		test.Line, test.Steps = test.Line+shift, slices.Clone(test.Steps)
		for s := range test.Steps {
			test.Steps[s].Line += shift
		}
		f.Tests, f.lines = append(f.Tests, test), append(f.lines, lines...)
	}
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

func (f *File) mistake(line int, format string, values ...any) error {
	return &userfile.Mistake{File: f.Path, Line: line, Err: fmt.Errorf(format, values...)}
}

// beside returns the place of a path that the file gives, with either kind of slash.
func (f *File) beside(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}
