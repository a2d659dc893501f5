package launch

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
)

// coursePrefix names a script of the built-in course, as in "lesson:delta.ts". That
// is how a recording made in a lesson finds its sim again.
const coursePrefix = "lesson:"

// IsCourseScript reports whether a word is meant as the name of a script of the built-in course.
func IsCourseScript(word string) bool { return strings.HasPrefix(word, coursePrefix) }

// Blank returns a run of an empty world, for a guide that has nothing to show yet.
func (l Launcher) Blank(name string) *Run {
	return &Run{Sim: sims.Sim{Name: name, Build: func(*ecs.App, sims.Params) error { return nil }}, launcher: l, source: name}
}

// LoadPage returns the run of a lesson's page. The settings file does not shape it,
// since a lesson's text counts on how the sim behaves.
func (l Launcher) LoadPage(lesson *lessons.Lesson, page int) (*Run, error) {
	project, err := lesson.Project(page, l.Script)
	if err != nil {
		return nil, err
	}
	setup := lesson.Pages[page].Setup
	run := &Run{
		Spec: Spec{Durations: setup.Durations}, Sim: project.Sim, Digest: project.Digest,
		launcher: l, entry: project.Entry, source: coursePrefix + project.Entry,
	}
	if lesson.Path != "" {
		run.source = filepath.Join(filepath.Dir(lesson.Path), strings.ReplaceAll(setup.Script.Value, `\`, "/"))
	}
	if len(setup.Durations) == 0 {
		// With durations given, a slow computer does not make a long frame.
		run.Spec.Durations = []time.Duration{run.Frame(1).Duration}
	}
	return run, nil
}

func (l Launcher) findInCourse(word string) (*Run, error) {
	var known []string
	for _, lesson := range lessons.BuiltIn() {
		for i, page := range lesson.Pages {
			name := coursePrefix + path.Base(page.Setup.Script.Value)
			if name == word {
				return l.LoadPage(lesson, i)
			}
			known = append(known, name)
		}
	}
	return nil, SpecError{fmt.Errorf("the course has no script %q.%s", word, english.Suggest(word, known))}
}
