package lessons_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
)

const samples = "../../testdata/lessons"

// edited opens a copy of the sample lesson, with one piece of it replaced.
func edited(t *testing.T, old, with string) *lessons.Lesson {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my léssons")
	if err := os.CopyFS(folder, os.DirFS(samples)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "v1.lesson")
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(data), old, with, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	lesson, err := lessons.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestCheckNamesTheLineOfWhatTheScriptContradicts(t *testing.T) {
	if err := check(t, edited(t, "", "")); err != nil {
		t.Fatal(err)
	}
	const goal = `has(Rocket, "Fuel") && Rocket.Transform.position.y > 0`
	for _, c := range []struct{ old, with, line, says string }{
		{"rocket.ts", "missile.ts", "4", "missile.ts"},
		{"rocket.ts", "../rocket.ts", "4", "outside the lesson's folder"},
		{"source: climb", "source: clmb", "7", `"climb"`},
		{"source: climb", "error-of: rocket.ts", "7", "without an error"},
		{"dt: 50ms", "start: disable clmb", "17", "climb"},
		{"select: Rocket", "select: Roket", "18", `"Rocket"`},
		{"{play}", "{paly}", "19", `"play"`},
		{goal, "Roket.Transform.position.y > 0", "22", "Rocket"},
		{goal, "1 +", "22", ""},
		{goal, "Time.delta", "22", "true or false"},
		{goal + "\n  for: 10 frames", "true", "21", "before the learner has done anything"},
		{"disabled climb", "disabled clmb", "25", `"climb"`},
	} {
		err := check(t, edited(t, c.old, c.with))
		if err == nil || !strings.Contains(err.Error(), "v1.lesson:"+c.line+": ") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q gave %v, want line %s and %s", c.with, err, c.line, c.says)
		}
	}
}

func TestAGoalCanNameWhatIsYetToBeWritten(t *testing.T) {
	for _, condition := range []string{"count(\"Hull\") == 1", "Booster.Transform.position.y > 0", "succeeded refuel"} {
		if err := check(t, edited(t, `has(Rocket, "Fuel") && Rocket.Transform.position.y > 0`, condition)); err != nil {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

func TestTheManualShowsTheSample(t *testing.T) {
	manual, _ := os.ReadFile("../../docs/lessons.md")
	for _, name := range []string{"v1.lesson", "rocket.ts", "progress-v2.txt"} {
		if sample, err := os.ReadFile(filepath.Join(samples, name)); err != nil || !strings.Contains(string(manual), string(sample)) {
			t.Errorf("docs/lessons.md does not show %s as it is (%v)", name, err)
		}
	}
}

func TestCheckSaysWhyASystemWithoutANameIsNotFound(t *testing.T) {
	// The sample's Startup system has no name.
	if err := check(t, edited(t, "source: climb", "source: setup")); err == nil || !strings.Contains(err.Error(), "was given no name") {
		t.Errorf("got %v", err)
	}
}
