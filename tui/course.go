package tui

import (
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/exercise"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/guide"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// openCourse returns the learner's course, and the step of it that the options ask for, if any.
func openCourse(launcher launch.Launcher, options Options) (*guide.Course, guide.Step, error) {
	first := guide.Step{Lesson: options.Lesson}
	exercises, err := exercise.CourseAt(options.Course)
	if err != nil {
		return nil, first, err
	}
	course := guide.NewCourse(launcher, settings.ProgressPath(), exercise.NewWorkspace(exercises, options.PracticeDir))
	if options.OnlyExercises {
		course.OnlyExercises()
	}
	if options.Lesson != nil {
		first.Page = options.Page
	} else if options.Exercise != "" {
		first.Exercise, err = exercises.Find(options.Exercise)
	}
	return course, first, err
}
