package study

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

func TestWhereALearnerGoesOn(t *testing.T) {
	lesson := func(name, skip string) Step {
		return Step{Lesson: &lessons.Lesson{Lesson: &format.Lesson{Skip: skip}, Name: name}}
	}
	exercise := func(name string) Step { return Step{Exercise: &Exercise{Name: name}} }
	course := &Course{Steps: []Step{
		lesson("why", ""), lesson("syntax", "I know it"), exercise("loops"),
		lesson("entities", ""), exercise("spawn"), lesson("systems", ""), exercise("rise"),
	}}
	for _, c := range []struct{ name, progress, want string }{
		{"at the start", ``, "why"},
		{"into a lesson that may be skipped", `"why" page 1 done`, "syntax"},
		{"with its exercise, if it was not skipped", `"syntax" page 1 done`, "loops"},
		{"in the lesson that a skip has led to", `"syntax" page 2; "entities" page 1`, "entities"},
		{"not with lessons that are new at the front", `"entities" page 1 done`, "spawn"},
		{"past what was left unfinished", `"why" page 2; "entities" page 1 done; "systems" page 3`, "systems"},
		{"with earlier steps when nothing later is left", `"systems" page 1 done; "rise" page 1 done`, "why"},
		{"but not with what was skipped", `"why" page 1 done; "systems" page 1 done; "rise" page 1 done`, "entities"},
	} {
		// Lessons and exercises have names of their own, so one file can serve for both.
		dir := t.TempDir()
		file := filepath.Join(dir, solvedFile)
		if err := os.WriteFile(file, []byte(strings.ReplaceAll(c.progress, ";", "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := NewLearner(NewWorkspace(course, dir), file).Next().Name(); got != c.want {
			t.Errorf("%s: the learner goes on with %s, want %s", c.name, got, c.want)
		}
	}
}
