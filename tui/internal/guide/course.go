package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

// A Course is a learner's course as the screen offers it.
type Course struct {
	*study.Learner
	launcher launch.Launcher
	keys     keymap.Bindings
	// presenting is set once a lesson has been opened at a given page. From then on
	// every page and step is open, and no progress is kept.
	presenting bool
}

// NewCourse returns a learner's course, whose texts name the given keys.
func NewCourse(learner *study.Learner, launcher launch.Launcher, keys keymap.Bindings) *Course {
	launcher.Store = nil // Every save and every test is a run, and they would crowd out the user's own.
	return &Course{Learner: learner, launcher: launcher, keys: keys}
}

// Open returns a guide that begins at a step. A page, counted from 1, opens a lesson there
// to present the course. Zero goes on where the learner left off.
func (c *Course) Open(step study.Step, page int) *Guide {
	c.presenting = c.presenting || page > 0
	g := &Guide{course: c}
	g.begin(step, page)
	return g
}

// ItemsAround returns a menu that leads into the course: one item to start or go on, then some others, then the steps.
func (c *Course) ItemsAround(others []menu.Item) []menu.Item {
	first := c.wayIn()
	first.Group = ""
	return slices.Concat([]menu.Item{first}, others, c.stepItems())
}

// Items returns the steps for a menu that is about something else. Once there is progress, an item to go on heads them.
func (c *Course) Items() []menu.Item {
	if !c.HasBegun() {
		return c.stepItems()
	}
	return append([]menu.Item{c.wayIn()}, c.stepItems()...)
}

// wayIn returns the item that begins the course, or goes on where the learner stopped.
func (c *Course) wayIn() menu.Item {
	item := c.item(c.Next())
	item.Name, item.Nested, item.Done = "Go on", false, nil
	if !c.HasBegun() {
		item.Name, item.Introduction = "Start here", c.introduction()
	}
	return item
}

func (c *Course) introduction() string {
	exercises := len(c.Exercises())
	var counts []string
	if lessons := len(c.Steps) - exercises; lessons > 0 {
		counts = append(counts, english.Count(lessons, "lesson"))
	}
	if exercises > 0 {
		counts = append(counts, english.Count(exercises, "exercise"))
	}
	return "An entity component system (ECS) is a way to build a game with many kinds of things from a few small parts. " +
		"Entities are the things, components are their data, and systems are the rules.\n\n" +
		"This course teaches it in " + strings.Join(counts, " and ") + ", with live worlds that you play, step and fix."
}

func (c *Course) stepItems() (items []menu.Item) {
	for _, step := range c.Steps {
		items = append(items, c.item(step))
	}
	return items
}

func (c *Course) item(step study.Step) menu.Item {
	group, hasLessons := "Exercises", c.Steps[0].Lesson != nil
	if hasLessons {
		group = "Lessons"
	}
	return menu.Item{
		Group: fmt.Sprintf("%s · %d/%d", group, c.CountDone(), len(c.Steps)), Name: step.Name(), Nested: step.Lesson == nil && hasLessons,
		Description: strings.Replace(step.Title()+": ", "?:", "?", 1) + step.About(),
		Load:        func() (*launch.Run, error) { return c.preview(step) },
		Guide:       func() sandbox.Guide { return c.Open(step, 0) },
		Done:        func() bool { return c.Done(step) },
	}
}

// preview returns a lesson's first run, or an exercise's goal.
func (c *Course) preview(step study.Step) (*launch.Run, error) {
	if step.Lesson != nil {
		return c.launcher.LoadPage(step.Lesson, 0)
	}
	if !step.Exercise.HasAnswer() {
		return c.launcher.Blank(step.Name()), nil // The stub would look like the goal, and may not even load.
	}
	return step.Exercise.Goal(c.launcher)
}
