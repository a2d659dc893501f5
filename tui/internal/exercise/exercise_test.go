package exercise

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

var launcher = launch.Launcher{Settings: settings.Default()}

func TestEveryBuiltInExerciseIsSoundAndComplete(t *testing.T) {
	workspace := NewWorkspace(BuiltIn(), t.TempDir())
	if err := workspace.Prepare(); err != nil {
		t.Fatal(err)
	}
	for _, e := range BuiltIn().Exercises {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			if err := e.Check(t.Context(), launcher); err != nil {
				t.Error(err)
			}
			if len(e.Wrong) == 0 || len(e.Hints) == 0 || e.Then == nil || e.About == "" {
				t.Error("it lacks a wrong answer, a hint, an about: or a then:")
			}
			if _, err := launcher.Load(launch.Spec{Sim: workspace.Path(e)}); err != nil {
				t.Errorf("the learner's copy of the stub does not load: %v", err)
			}
		})
	}
}

func TestTheExercisesFollowTheOrderOfTheLessons(t *testing.T) {
	all, latest := lessons.Course(), 0
	for _, e := range BuiltIn().Exercises {
		at := slices.IndexFunc(all, func(l *lessons.Lesson) bool { return l.Name == e.After })
		if e.After == "" {
			at = len(all)
		}
		if at < latest || slices.ContainsFunc(all, func(l *lessons.Lesson) bool { return l.Name == e.Name }) {
			t.Errorf("%s, after %q, is out of order or has a lesson's name", e.Name, e.After)
		}
		latest = max(latest, at)
	}
}

func spawning(names ...string) string {
	code := "import { Commands, addStartupSystem, defineSystem } from 'esengine';\nimport './shared';\n"
	for _, name := range names {
		code += "addStartupSystem(defineSystem([Commands()], (c) => { c.spawn('" + name + "'); }));\n"
	}
	return code
}

// twoSteps is a course whose second exercise continues the first.
var twoSteps = map[string]string{
	"shared.ts":           "export {};",
	"9-one/task.txt":      "task: 1\ntitle: One\nSpawn Ada.",
	"9-one/tests.estest":  "tests: 1\ntest: Ada\nassert has(Ada, \"Name\")",
	"9-one/stub.ts":       spawning(),
	"9-one/Answer.ts":     spawning("Ada"),
	"10-two/task.txt":     "task: 1\ntitle: Two\ncontinues: one\nproject: pair\nSpawn Bo.",
	"10-two/tests.estest": "tests: 1\nsim: answer.ts\ntest: Bo\nassert has(Bo, \"Name\")",
	"10-two/answer.ts":    spawning("Ada", "Bo"),
	"notes/plan.txt":      "no exercise",
}

func write(t *testing.T, path, content string) {
	if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
		t.Fatal("cannot write", path)
	}
}

// courseWith opens twoSteps with one file changed, or left out if it is given no content.
func courseWith(t *testing.T, name, content string) (*Course, error) {
	files, folder := maps.Clone(twoSteps), t.TempDir()
	files[name] = content
	for name, content := range files {
		if content != "" {
			write(t, filepath.Join(folder, name), content)
		}
	}
	return CourseAt(folder)
}

func TestALearnerGoesThroughTwoStepsAndKeepsAProject(t *testing.T) {
	course, err := courseWith(t, "", "")
	if err != nil || !slices.Equal(course.Names(), []string{"one", "two"}) {
		t.Fatal(course, err)
	}
	w, two := NewWorkspace(course, t.TempDir()), course.Exercises[1]
	expect := func(code string, want map[string]bool) {
		t.Helper()
		write(t, w.Path(two), code)
		if err := w.Prepare(); err != nil {
			t.Fatal(err)
		}
		got, err := w.CatchUp(t.Context(), launcher)
		if maps.DeleteFunc(got, func(_ string, solved bool) bool { return !solved }); err != nil || !maps.Equal(got, want) {
			t.Fatalf("solved: %v, %v", got, err)
		}
	}
	expect(spawning("Cy"), nil)
	expect(spawning("Ada", "Cy"), map[string]bool{"one": true})
	expect(spawning("Cy", "Bo"), map[string]bool{"one": true, "two": true})
	if given, _ := filepath.Glob(filepath.Join(w.Dir, "one", "*")); len(given) != 2 {
		t.Errorf("the learner has %v", given)
	}

	tests, err := estest.Open(filepath.Join(w.ProjectFolder(two), "pair.estest"))
	if err != nil {
		t.Fatal(err)
	}
	sim, _ := tests.FindSim(launcher)
	if results, err := estest.RunAll(t.Context(), launcher, sim, tests); err != nil || !Solves(results) {
		t.Errorf("the project's own tests give %v, %v", results, err)
	}

	kept, err := w.StartAgain(two)
	copied, _ := os.ReadFile(filepath.Join(kept, "one.ts"))
	now, _ := os.ReadFile(w.Path(two))
	if err != nil || string(copied) != spawning("Cy", "Bo") || string(now) != spawning("Ada") {
		t.Errorf("starting again kept %q, and left %q (%v)", copied, now, err)
	}
}

func TestAFaultyExerciseIsToldWithItsFile(t *testing.T) {
	for _, c := range []struct{ name, content, says string }{
		{"9-one/task.txt", "", "task.txt is missing"},
		{"9-one/stub.ts", "", "stub.ts is missing"},
		{"9-one/task.txt", "task: 1\nSpawn.", "task.txt:1: the task has no title"},
		{"9-one/task.txt", "task: 1\ntitle: T\nhnit: x", `"hint"`},
		{"9-one/task.txt", "task: 1\ntitle: T\nPress {paly}.", `task.txt:3: no key has the action "paly"`},
		{"9-one/task.txt", "task: 1\ntitle: T\nproject: ../up\nGo.", "only letters, digits and hyphens"},
		{"9-one/task.txt", "task: 1\ntitle: T\ncontinues: two\nGo.", "comes before this one"},
		{"9-one/tests.estest", "tests: 1\ntest: a\nstep", "tests.estest:2: this test asserts nothing"},
		{"9-one/one.ts", "export {};", "so is a given file"},
		{"9-one/stub.ts", spawning("Ada"), "stub.ts passes every test"},
		{"9-one/Answer.ts", spawning("Bo"), `answer.ts fails the test "Ada"`},
		{"9-one/wrong-2.ts", spawning("Ada"), "wrong-2.ts passes every test"},
		{"9-one/wrong.ts", "const = 1;", "wrong.ts does not load"},
		{"9-one/wrong.ts", "throw 1;", "wrong.ts does not load"},
	} {
		course, err := courseWith(t, c.name, c.content)
		if err == nil {
			err = course.Exercises[0].Check(t.Context(), launcher)
		}
		if err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s as %q gave %v, want %s", c.name, c.content, err, c.says)
		}
	}
}

func TestTheGoalHidesOnlyTheModelAnswer(t *testing.T) {
	e := BuiltIn().Exercises[0]
	run, err := e.Goal(launcher)
	if err != nil {
		t.Fatal(err)
	}
	_, hidden := run.Sim.Files.Open(e.Script())
	_, given := run.Sim.Files.Open("world.ts")
	if hidden == nil || given != nil {
		t.Errorf("opening the answer gave %v, and a given file %v", hidden, given)
	}
}
