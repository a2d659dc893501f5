package guide_test

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func TestWithoutProgressTheMenuOpensOnTheStartOfTheCourse(t *testing.T) {
	inLesson(t, nil, "", func(l *learner) {
		l.expect("▶ Start here", "An entity component system (ECS)", "This course teaches it")
		l.press("enter")
		l.expect(lessons.BuiltIn()[0].Pages[0].Heading)
	})
}

func TestASkipGoesPastTheExercisesAndIsRemembered(t *testing.T) {
	first, second := teachers(t, ""), builtIn("entities")
	first.Skip = "I can fly"
	course := &study.Course{Steps: []study.Step{{Lesson: first}, {Exercise: exercise(t, "graze")}, {Lesson: second}}}
	workspace, kept := study.NewWorkspace(course, t.TempDir()), filepath.Join(t.TempDir(), "progress.txt")
	synctest.Test(t, func(t *testing.T) {
		l := sitAt(t, settings.Default(), kept, workspace, course.Steps[0], 0)
		l.expect("1/2", "s skip: I can fly")
		l.press("2 N tab s") // The Inspector has its own use for s.
		l.expect("2/2", "s skip: I can fly")
		l.click("s skip")
		l.expect(second.Pages[0].Heading)
		l = sitAt(t, settings.Default(), kept, workspace, course.Steps[0], 0)
		l.press("s")
		l.expect(second.Pages[0].Heading)
		l.expectNo("skip:")
	})
	if next := study.NewLearner(workspace, kept).Next(); next.Lesson != second {
		t.Errorf("a later sitting goes on with %s", next.Name())
	}
}

func TestGoingBackFromAnExerciseOpensTheLastPageOfItsLesson(t *testing.T) {
	inLesson(t, builtIn("systems"), `"systems" page 6 done`, func(l *learner) {
		l.press("N B")
		l.expect("What to keep")
		l.press("B B N N N")
		l.expect("Weigh the cargo")
	})
}
