package study

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

var (
	launcher = launch.Launcher{}
	actions  = keymap.DefaultBindings().Actions()
)

func TestEveryBuiltInExerciseIsSoundAndComplete(t *testing.T) {
	workspace := NewWorkspace(BuiltIn(), t.TempDir())
	if err := workspace.Prepare(); err != nil {
		t.Fatal(err)
	}
	for _, e := range BuiltIn().Exercises() {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			if err := e.check(t.Context(), launcher, actions); err != nil {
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

func TestTheBuiltInCourseIsWhatItsFolderGivesATeacher(t *testing.T) {
	fromDisk, err := CourseAt("../course")
	names := BuiltIn().Names()
	if err != nil || !slices.Equal(fromDisk.Names(), names) {
		t.Fatalf("the folder gives %v, %v", fromDisk, err)
	}
	if slices.Sort(names); len(slices.Compact(names)) != len(fromDisk.Steps) {
		t.Error("two steps have the same name")
	}
}

func TestACourseTakesLessonsAndExercisesByTheirNumbers(t *testing.T) {
	const lesson = "lesson: 1\ntitle: T\n# Page\nWords."
	for file, want := range map[string]string{
		"1-intro.lesson":         "intro one two",
		"09_Between.LESSON":      "Between one two",
		"11-last/11-last.lesson": "one two last",
		"9-one/given.lesson":     "one two",
		".hidden/a.lesson":       "one two",
	} {
		course, err := courseWith(t, file, lesson)
		if err != nil || strings.Join(course.Names(), " ") != want {
			t.Errorf("with %s: %v, %v", file, course, err)
		}
	}
	if _, err := courseWith(t, "1-intro.lesson", "lesson: 1\n# Page"); err == nil || !strings.Contains(err.Error(), "1-intro.lesson:1: ") {
		t.Errorf("a lesson without a title gave %v", err)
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
	"9-one/task.txt":      "task: 1\ntitle: One\nafter: entities\nSpawn Ada.",
	"9-one/tests.estest":  "tests: 1\ntest: Ada\nassert has(Ada, \"Name\")",
	"9-one/stub.ts":       spawning(),
	"9-one/Answer.ts":     spawning("Ada"),
	"10-two/task.txt":     "task: 1\ntitle: Two\ncontinues: One\nproject: pair\nSpawn Bo.",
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
	w, two := NewWorkspace(course, t.TempDir()), course.Exercises()[1]
	expect := func(code string, want map[string]bool) {
		t.Helper()
		write(t, w.Path(two), code)
		if err := w.Prepare(); err != nil {
			t.Fatal(err)
		}
		NewLearner(w, "").CatchUp(t.Context(), launcher)
		later := NewLearner(w, "")
		for _, e := range course.Exercises() {
			if later.Solved(e) != want[e.Name] || later.Problem != nil {
				t.Fatalf("%s is solved: %v (%v)", e.Name, later.Solved(e), later.Problem)
			}
		}
	}
	expect(spawning("Cy"), nil)
	expect(spawning("Ada", "Cy"), map[string]bool{"one": true})
	expect(spawning("Cy", "Bo"), map[string]bool{"one": true}) // The second step has broken the first.
	expect(spawning("Ada", "Cy", "Bo"), map[string]bool{"one": true, "two": true})
	if given, _ := filepath.Glob(filepath.Join(w.Dir, "one", "*")); len(given) != 2 {
		t.Errorf("the learner has %v", given)
	}

	tests, err := estest.Open(filepath.Join(w.ProjectFolder(two), "pair.estest"))
	if err != nil {
		t.Fatal(err)
	}
	sim, _ := tests.FindSim(launcher)
	if results, err := estest.RunAll(t.Context(), launcher, sim, tests); err != nil || len(results) != 2 || !Solves(results) {
		t.Errorf("the project's own tests give %v, %v", results, err)
	}

	kept, err := w.StartAgain(two)
	copied, _ := os.ReadFile(filepath.Join(kept, "one.ts"))
	now, _ := os.ReadFile(w.Path(two))
	if err != nil || string(copied) != spawning("Ada", "Cy", "Bo") || string(now) != spawning("Ada") {
		t.Errorf("starting again kept %q, and left %q (%v)", copied, now, err)
	}
}

func TestAStepHasItsOwnTestsAndThenTheEarlierOnes(t *testing.T) {
	course, err := courseWith(t, "9-one/tests.estest", "tests: 1\ntest: Bo\nassert !alive(Bo)\ntest: Ada\nassert alive(Ada)")
	if err != nil {
		t.Fatal(err)
	}
	inCourse := course.Exercises()[1]
	alone, err := OpenExercise(inCourse.folder)
	if err != nil {
		t.Fatal(err)
	}
	// The step's own test Bo takes the place of the earlier one.
	const want = "tests: 1\nsim: .\n\ntest: Bo\nassert has(Bo, \"Name\")\ntest: Ada\nassert alive(Ada)"
	for _, e := range []*Exercise{inCourse, alone} {
		if got := e.Tests.WithSim("."); got != want || len(e.Tests.Tests) != 2 || e.OwnTests != 1 {
			t.Errorf("it has %d tests of its own, in:\n%s", e.OwnTests, got)
		}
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
		{"9-one/Answer.ts", strings.ReplaceAll(spawning(), "\n", "\r\n"), "answer.ts is empty or the same as the stub"},
		{"9-one/world.ts", spawning("Cy"), `stub.ts never loads world.ts`},
		{"9-one/wrong-2.ts", spawning("Ada"), "wrong-2.ts passes every test"},
		{"9-one/wrong.ts", "const = 1;", "wrong.ts does not load"},
		{"9-one/wrong.ts", "throw 1;", "wrong.ts does not load"},
	} {
		course, err := courseWith(t, c.name, c.content)
		if err == nil {
			err = course.Exercises()[0].check(t.Context(), launcher, actions)
		}
		if err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s as %q gave %v, want %s", c.name, c.content, err, c.says)
		}
	}
}

func TestAScriptThatLosesAnImportOfTheWorldIsTold(t *testing.T) {
	const unused, bare = "import { Ada } from './world';\n", "import './world';\n"
	course, err := courseWith(t, "9-one/world.ts", spawning("Cy")+"export const Ada = 1;")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ stub, wrong, answer, says string }{
		{bare, bare, bare, ""},
		{"", "", "", ""}, // The file is an extra that nothing needs.
		{unused, bare, bare, "stub.ts never loads world.ts"},
		{bare, unused, bare, "wrong.ts never loads world.ts"},
	} {
		e := course.Exercises()[0]
		e.Stub, e.Wrong["wrong.ts"], e.Answer = c.stub+spawning("Bo"), c.wrong+spawning("Di"), c.answer+spawning("Ada")
		err := e.check(t.Context(), launcher, actions)
		if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestTheGoalHidesOnlyTheModelAnswer(t *testing.T) {
	e := BuiltIn().Exercises()[0]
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
