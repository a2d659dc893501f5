package guide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/exercise"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

// A Step is one part of the course: a lesson, or else an exercise.
type Step struct {
	Lesson   *lessons.Lesson
	Exercise *exercise.Exercise
	// Page, counted from 1, opens the lesson there to present it. Zero goes on where the learner left off.
	Page int
}

// Name is what the command line calls it.
func (s Step) Name() string {
	if s.Lesson != nil {
		return s.Lesson.Name
	}
	return s.Exercise.Name
}

// About says what it teaches.
func (s Step) About() string {
	if s.Lesson != nil {
		return s.Lesson.About
	}
	return s.Exercise.Summary()
}

func (s Step) title() string {
	if s.Lesson != nil {
		return s.Lesson.Title
	}
	return s.Exercise.Title
}

func (s Step) kind() string {
	if s.Lesson != nil {
		return "lesson"
	}
	return "exercise"
}

// A Course is the lessons and exercises as one learner has them: with their keys, their
// files and their progress.
type Course struct {
	// Steps is the path through it, in which each lesson is followed by its exercises.
	Steps []Step

	launcher  launch.Launcher
	workspace exercise.Workspace
	// progressPath is the file that keeps the places in lessons. If it is empty, they are not kept.
	progressPath string
	places       map[string]lessons.Place
	solved       map[string]bool
	// problem is what is wrong with a progress file, until the learner has been told.
	problem error
}

// NewCourse reads the learner's progress. A teacher's exercises make a path of their own, without the lessons.
func NewCourse(launcher launch.Launcher, progressPath string, workspace exercise.Workspace) *Course {
	launcher.Store = nil // Every save and every test is a run, and they would crowd out the user's own.
	c := &Course{launcher: launcher, progressPath: progressPath, workspace: workspace}
	var inLessons, inExercises error
	c.places, inLessons = lessons.LoadProgress(progressPath)
	c.solved, inExercises = workspace.Solved()
	c.problem = cmp.Or(inLessons, inExercises)

	exercises := workspace.Exercises
	if workspace.Course == exercise.BuiltIn() {
		for _, lesson := range lessons.Course() {
			c.Steps = append(c.Steps, Step{Lesson: lesson})
			for len(exercises) > 0 && exercises[0].After == lesson.Name {
				c.Steps, exercises = append(c.Steps, Step{Exercise: exercises[0]}), exercises[1:]
			}
		}
	}
	for _, e := range exercises {
		c.Steps = append(c.Steps, Step{Exercise: e})
	}
	return c
}

// OnlyExercises takes the lessons out of the path, for a learner who has come to practise.
func (c *Course) OnlyExercises() {
	c.Steps = slices.DeleteFunc(c.Steps, func(s Step) bool { return s.Lesson != nil })
}

// Problem returns what is wrong with the progress files, if anything.
func (c *Course) Problem() error { return c.problem }

// Place returns how far the learner has come in a lesson.
func (c *Course) Place(lesson *lessons.Lesson) lessons.Place { return c.places[lesson.Name] }

// Done reports whether a lesson has been finished, or an exercise solved.
func (c *Course) Done(s Step) bool {
	if s.Lesson != nil {
		return c.Place(s.Lesson).Done
	}
	return c.solved[s.Exercise.Name]
}

// Progress says how much of the path is done.
func (c *Course) Progress() string {
	open := slices.DeleteFunc(slices.Clone(c.Steps), c.Done)
	return fmt.Sprintf("%d of %d done", len(c.Steps)-len(open), len(c.Steps))
}

// Next returns where to go on: the first step that is not done. It passes over the
// exercises that the learner has left for later by beginning the lesson after them.
func (c *Course) Next() Step {
	next := -1
	for i, step := range c.Steps {
		if step.Lesson != nil && c.Place(step.Lesson) != (lessons.Place{}) {
			next = -1
		}
		if next < 0 && !c.Done(step) {
			next = i
		}
		if step.Lesson != nil && !c.Done(step) {
			break
		}
	}
	if next < 0 {
		next = max(0, slices.IndexFunc(c.Steps, func(s Step) bool { return !c.Done(s) }))
	}
	return c.Steps[next]
}

func (c *Course) index(step Step) int {
	step.Page = 0
	return slices.Index(c.Steps, step)
}

func (c *Course) after(step Step) (Step, bool) {
	if at := c.index(step); at >= 0 && at+1 < len(c.Steps) {
		return c.Steps[at+1], true
	}
	return Step{}, false
}

func (c *Course) before(step Step) (Step, bool) {
	if at := c.index(step); at > 0 {
		return c.Steps[at-1], true
	}
	return Step{}, false
}

// Open returns a guide that begins at a step.
func (c *Course) Open(step Step) *Guide {
	g := &Guide{course: c}
	g.begin(step)
	return g
}

// Items returns the path for the menu, below an item that goes on where the learner stopped.
func (c *Course) Items() []menu.Item {
	group := "Lessons · " + c.Progress()
	if c.Steps[0].Lesson == nil {
		group = "Exercises · " + c.Progress()
	}
	item := func(step Step) menu.Item {
		return menu.Item{
			Group: group, Name: step.Name(), Nested: step.Lesson == nil && c.Steps[0].Lesson != nil,
			Description: step.title() + ": " + step.About(),
			Load:        func() (*launch.Run, error) { return c.preview(step) },
			Guide:       func() sandbox.Guide { return c.Open(step) },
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
func (c *Course) preview(step Step) (*launch.Run, error) {
	if step.Lesson != nil {
		return c.launcher.LoadPage(step.Lesson, 0)
	}
	return step.Exercise.Goal(c.launcher)
}

func (c *Course) keep(lesson *lessons.Lesson, place lessons.Place) {
	place = place.After(c.Place(lesson))
	if place == c.Place(lesson) {
		return
	}
	c.places[lesson.Name] = place
	if c.progressPath != "" {
		c.problem = lessons.SaveProgress(c.progressPath, lesson.Name, place)
	}
}

func (c *Course) markSolved(e *exercise.Exercise) error {
	c.solved[e.Name] = true
	return c.workspace.MarkSolved(e)
}
