package guide

import (
	"cmp"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// A Course is the lessons as one learner has them: with their keys and their progress.
type Course struct {
	keys   keymap.Bindings
	script script.Options
	// path is that of the progress file. If it is empty, progress is not kept.
	path   string
	places map[string]lessons.Place
	// problem is what is wrong with that file, until the learner has been told.
	problem error
}

// NewCourse reads the learner's progress.
func NewCourse(chosen settings.Settings, progressPath string) *Course {
	c := &Course{keys: chosen.Keys, script: script.Options{Timeout: chosen.ScriptTimeout}, path: progressPath}
	c.places, c.problem = lessons.LoadProgress(progressPath)
	return c
}

// Items returns the built-in lessons for the menu.
func (c *Course) Items() []menu.Item {
	var items []menu.Item
	for _, lesson := range lessons.Course() {
		items = append(items, menu.Item{
			Group: "Lessons", Name: lesson.Name, Description: lesson.Title + ": " + lesson.About,
			Load:  func() (*launch.Run, error) { return c.Load(lesson, 0) },
			Guide: func() sandbox.Guide { return c.Open(lesson) },
			Done:  func() bool { return c.places[lesson.Name].Done },
		})
	}
	return items
}

// Load returns the run of one page. The settings file has no say in it, since a
// lesson's text counts on how the sim behaves. Any goroutine may call it.
func (c *Course) Load(lesson *lessons.Lesson, page int) (*launch.Run, error) {
	sim, err := lesson.Sim(page, c.script)
	if err != nil {
		return nil, err
	}
	durations := lesson.Pages[page].Setup.Durations
	if len(durations) == 0 {
		durations = []time.Duration{cmp.Or(sim.Config.FixedStep, time.Second/60)}
	}
	return &launch.Run{Sim: sim, Spec: launch.Spec{Durations: durations}}, nil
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
