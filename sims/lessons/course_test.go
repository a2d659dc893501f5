package lessons_test

import (
	"path/filepath"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func check(t *testing.T, lesson *lessons.Lesson) error {
	return lesson.Check(t.Context(), keymap.DefaultBindings().Actions(), script.Options{})
}

// Opening the files from disk shows that the course uses nothing that a teacher cannot.
func TestTheCourseIsMadeOfSoundLessonFiles(t *testing.T) {
	files, _ := filepath.Glob("../course/*.lesson")
	if len(files) != len(lessons.BuiltIn()) {
		t.Errorf("there are %d files for %d lessons", len(files), len(lessons.BuiltIn()))
	}
	for _, builtIn := range lessons.BuiltIn() {
		t.Run(builtIn.Name, func(t *testing.T) {
			t.Parallel()
			lesson, err := lessons.Open(filepath.Join("../course", builtIn.File))
			if err == nil {
				err = check(t, lesson)
			}
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestEveryLessonAsksForAPredictionAndSetsGoalsWithHints(t *testing.T) {
	for _, lesson := range lessons.BuiltIn() {
		if lesson.Name == "where-next" {
			continue // It closes the course, and has no new idea to practise.
		}
		var questions, tasks int
		for _, page := range lesson.Pages {
			questions += min(1, len(page.Answers))
			tasks += min(1, len(page.Goals))
			if len(page.Goals) > 0 && (page.Hints == nil || page.Then == nil) {
				t.Errorf("%s, %q: there is no hint, or nothing is said afterwards", lesson.Name, page.Heading)
			}
		}
		if questions < 1 || tasks < 2 || lesson.About == "" {
			t.Errorf("%s has %d questions and %d tasks, and is about %q", lesson.Name, questions, tasks, lesson.About)
		}
	}
}
