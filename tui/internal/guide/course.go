package guide

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

// A Course is the lessons as one learner has them: with their keys and their progress.
type Course struct {
	launcher launch.Launcher
	// path is that of the progress file. If it is empty, progress is not kept.
	path   string
	places map[string]lessons.Place
	// problem is what is wrong with that file, until the learner has been told.
	problem error
}

// NewCourse reads the learner's progress.
func NewCourse(launcher launch.Launcher, progressPath string) *Course {
	c := &Course{launcher: launcher, path: progressPath}
	c.places, c.problem = lessons.LoadProgress(progressPath)
	return c
}

// Items returns the built-in lessons for the menu.
func (c *Course) Items() []menu.Item {
	var items []menu.Item
	for _, lesson := range lessons.Course() {
		items = append(items, menu.Item{
			Group: "Lessons", Name: lesson.Name, Description: lesson.Title + ": " + lesson.About,
			Load:  func() (*launch.Run, error) { return c.launcher.LoadPage(lesson, 0) },
			Guide: func() sandbox.Guide { return c.Open(lesson) },
			Done:  func() bool { return c.places[lesson.Name].Done },
		})
	}
	return items
}

// Open returns a guide to a lesson, at the page where the learner left it.
func (c *Course) Open(lesson *lessons.Lesson) *Guide {
	g := &Guide{course: c}
	g.begin(lesson)
	return g
}

func (c *Course) keep(lesson *lessons.Lesson, place lessons.Place) {
	place.Done = place.Done || c.places[lesson.Name].Done
	if place == c.places[lesson.Name] {
		return
	}
	if c.places[lesson.Name] = place; c.path != "" {
		c.problem = lessons.SaveProgress(c.path, lesson.Name, place)
	}
}

// after returns the lesson that follows one in the course, or nil.
func after(lesson *lessons.Lesson) *lessons.Lesson {
	all := lessons.Course()
	if at := slices.Index(all, lesson); at >= 0 && at+1 < len(all) {
		return all[at+1]
	}
	return nil
}
