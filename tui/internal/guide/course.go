package guide

import (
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

// Items returns the path for the menu, below an item that goes on where the learner stopped.
func (c *Course) Items() []menu.Item {
	group := "Lessons · " + c.Progress()
	if c.Steps[0].Lesson == nil {
		group = "Exercises · " + c.Progress()
	}
	item := func(step study.Step) menu.Item {
		return menu.Item{
			Group: group, Name: step.Name(), Nested: step.Lesson == nil && c.Steps[0].Lesson != nil,
			Description: step.Title() + ": " + step.About(),
			Load:        func() (*launch.Run, error) { return c.preview(step) },
			Guide:       func() sandbox.Guide { return c.Open(step, 0) },
			Done:        func() bool { return c.Done(step) },
		}
	}
	var items []menu.Item
	if next := c.Next(); next != c.Steps[0] {
		items = append(items, item(next))
		items[0].Name, items[0].Nested = "go on: "+next.Name(), false
	}
	for _, step := range c.Steps {
		items = append(items, item(step))
	}
	return items
}

// preview returns a lesson's first run, or what an exercise should come to.
func (c *Course) preview(step study.Step) (*launch.Run, error) {
	if step.Lesson != nil {
		return c.launcher.LoadPage(step.Lesson, 0)
	}
	if !step.Exercise.HasAnswer() {
		return c.launcher.Blank(step.Name()), nil // The stub could pass for the goal, and may not even load.
	}
	return step.Exercise.Goal(c.launcher)
}
