package guide_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// inExercise runs a test with a learner at a built-in exercise, and returns their folder.
func inExercise(t *testing.T, name string, test func(l *learner, script string)) study.Workspace {
	workspace := study.NewWorkspace(study.BuiltIn(), t.TempDir())
	e, err := workspace.Exercise(name)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		test(sitAt(t, settings.Default(), "", workspace, study.Step{Exercise: e}, 0), workspace.Path(e))
	})
	return workspace
}

const grazing = "Query(Mut(Transform), Sprite)"

func TestEverySaveRunsTheTestsUntilTheExerciseIsSolved(t *testing.T) {
	workspace := inExercise(t, "graze", func(l *learner, script string) {
		l.expect("Let sleeping sheep lie", "1 of 5 pass", "2  ✗", "zZ")
		l.press("Y")
		l.expect("Solve it first")
		l.save(script, grazing, grazing+".without(Asleep")
		l.expect("does not load", "is never closed", "its query", "zZ")
		l.save(script, "(Asleep", "(Asleep)")
		l.expect("3 of 5 pass", "Dog.Transform.position.x should be 130, and is 135", "Which tag do only sheep have?")
		l.save(script, ".without", ".with(Sheep).without")
		l.expect("✓ solved", "When a sheep falls asleep", "next lesson: Resources")
		l.press("Y")
		l.expect("Yours", "The model answer", "the same in both")
		l.press("enter")
		l.expect("One wind for all")
	})
	if solved, err := progress.Load(filepath.Join(workspace.Dir, "progress.txt")); err != nil || !solved["graze"].Done || len(solved) != 1 {
		t.Errorf("solved: %v, %v", solved, err)
	}
}

func TestALaterStepCountsItsOwnTestsAndNamesAnEarlierOneThatFails(t *testing.T) {
	inExercise(t, "own-sparse", func(l *learner, script string) {
		step, _ := study.BuiltIn().Exercise("own-sparse")
		old, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		l.save(script, string(old), strings.Replace(step.Answer, "show({ Ids, SparseSet })", "show({ Ids })", 1))
		l.expect("0 of 8 pass")
		l.save(script, "show({ Ids })", "show({ SparseSet })")
		l.expect("8 of 9 pass", "from an earlier step: new ids")
	})
}

func TestAFailedTestOpensWhereItFailedAndEditsThereDoNotCount(t *testing.T) {
	inExercise(t, "graze", func(l *learner, script string) {
		l.press("2")
		l.expect("frame 10", "Inspector: Bo", "Bo.Transform.position.x should be -50, and is -45")
		l.press(":disable_graze enter :set_Bo.Transform.position.x=-50 enter")
		l.save(script, "TODO", "to do")
		l.expect("1 of 5 pass")
	})
}

func TestHintsComeOneAtATimeAndTheGoalKeepsItsSourceBack(t *testing.T) {
	inExercise(t, "rise", func(l *learner, _ string) {
		l.press("H")
		l.expect("Hint 1/3")
		l.press("H")
		l.expect("Hint 2/3")
		l.press("ctrl+g p :why_Red.Transform.position.y enter")
		l.expect("that is the goal", "rise")
		l.press("N")
		l.expect("Not solved yet")
		l.press("N")
		l.expect("Let sleeping sheep lie")
	})
}

func TestGoingOnToASolvedExerciseSaysSo(t *testing.T) {
	inExercise(t, "graze", func(l *learner, script string) {
		l.save(script, grazing, grazing+".with(Sheep).without(Asleep)")
		l.press("B N N")
		l.expect("The next exercise, which you have done: Let sleeping sheep lie")
	})
}

func TestADespawnThatWasQueuedTwiceIsExplained(t *testing.T) {
	inExercise(t, "darts", func(l *learner, _ string) {
		l.send(tea.WindowSizeMsg{Width: 400, Height: 40})
		l.press("3")
		l.expect("This run queued its despawn twice")
	})
}

func TestStartingAgainKeepsACopy(t *testing.T) {
	workspace := inExercise(t, "graze", func(l *learner, script string) {
		l.save(script, grazing, "mine(")
		l.press("ctrl+n 1s")
		l.expect("1 of 5 pass")
	})
	if kept, err := os.ReadFile(filepath.Join(workspace.Dir, "kept", "graze-1", "graze.ts")); err != nil || !strings.Contains(string(kept), "mine(") {
		t.Errorf("the copy is %q, %v", kept, err)
	}
}

func TestEveryTaskFitsTheSmallestScreen(t *testing.T) {
	workspace := study.NewWorkspace(study.BuiltIn(), t.TempDir())
	for _, e := range workspace.Exercises() {
		synctest.Test(t, func(t *testing.T) {
			l := sitAt(t, settings.Default(), "", workspace, study.Step{Exercise: e}, 0)
			l.expect(e.Title)
			l.expectFit()
		})
	}
}

func TestThePracticeScreenSurvivesEverySize(t *testing.T) {
	inExercise(t, "graze", func(l *learner, script string) {
		l.save(script, grazing, grazing+".with(Sheep).without(Asleep)")
		for _, keys := range []string{"1", "Y"} {
			l.press(keys)
			for _, width := range []int{0, 1, 5, 30, 200} {
				for _, height := range []int{0, 1, 3, 12, 60} {
					l.send(tea.WindowSizeMsg{Width: width, Height: height})
				}
			}
		}
		l.expect("The model answer")
	})
}

func TestSteppingThroughTheGoalShowsNoLineOfTheAnswer(t *testing.T) {
	inExercise(t, "weigh", func(l *learner, _ string) {
		l.press("ctrl+g p :break_line_weigh.ts:7 enter } :step_line enter")
		l.expect("This is the model answer", "at weigh.ts:7")
		l.expectNo("for (con")
	})
}
