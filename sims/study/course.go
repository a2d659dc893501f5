// Package study serves the sandbox, and can change in any release.
// It holds a [Course] of lessons and exercises, and a [Learner]'s way through it. The packages
// below it read and judge the parts. docs/teachers.md leads to their pages in the manual.
package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/course"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

// A Step is one part of a course: a lesson, or else an exercise.
type Step struct {
	Lesson   *lessons.Lesson
	Exercise *Exercise
}

// Name is what the command line calls it.
func (s Step) Name() string {
	if s.Lesson != nil {
		return s.Lesson.Name
	}
	return s.Exercise.Name
}

// Title is what it calls itself.
func (s Step) Title() string {
	if s.Lesson != nil {
		return s.Lesson.Title
	}
	return s.Exercise.Title
}

// About says in one line what it teaches.
func (s Step) About() string {
	if s.Lesson != nil {
		return cmp.Or(s.Lesson.About, s.Title())
	}
	return cmp.Or(s.Exercise.About, s.Title())
}

// Kind is "lesson" or "exercise".
func (s Step) Kind() string {
	if s.Lesson != nil {
		return "lesson"
	}
	return "exercise"
}

// Check returns the mistakes that only running the step can show. Its text may name keys by the given actions.
func (s Step) Check(ctx context.Context, launcher launch.Launcher, actions []string) error {
	if s.Lesson != nil {
		return s.Lesson.Check(ctx, actions, launcher.Script)
	}
	return s.Exercise.check(ctx, launcher, actions)
}

// A Course is a folder of lessons and exercises, in the order of the numbers in front of their names.
type Course struct {
	// Name is that of its folder. It is empty for the built-in course.
	Name  string
	Steps []Step
	// Strays says which files look like steps but are not taken as steps, and how to mend each.
	Strays []string
}

// BuiltIn returns the course that comes with the program. Do not change it.
var BuiltIn = sync.OnceValue(func() *Course {
	all := lessons.BuiltIn()
	c, err := loadCourse(course.Files, "course", func(file string) (*lessons.Lesson, error) {
		return all[slices.IndexFunc(all, func(l *lessons.Lesson) bool { return l.File == filepath.Base(file) })], nil
	})
	if err != nil {
		panic(fmt.Errorf("the built-in course is broken: %w", err))
	}
	return c
})

// ErrNoSteps means that a folder is not a course at all.
var ErrNoSteps = errors.New("holds no exercise and no lesson")

// CourseAt reads a course's folder. The folder of one exercise is a course of one,
// and "" stands for the built-in course.
func CourseAt(folder string) (*Course, error) {
	if folder == "" {
		return BuiltIn(), nil
	}
	if !userfile.IsFolder(folder) {
		return nil, fmt.Errorf("there is no folder %s. A course is a folder of lessons and exercises", folder)
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if IsExercise(folder) {
		e, err := OpenExercise(folder)
		if err != nil {
			return nil, err
		}
		return &Course{Name: e.Name, Steps: []Step{{Exercise: e}}}, nil
	}
	c, err := loadCourse(os.DirFS(folder), folder, lessons.Open)
	if err != nil {
		return nil, err
	}
	c.Name = filepath.Base(absolute)
	return c, nil
}

func loadCourse(files fs.FS, folder string, openLesson func(file string) (*lessons.Lesson, error)) (*Course, error) {
	entries, err := inOrder(files, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	c := &Course{}
	for _, entry := range entries {
		if holdsExercise(files, entry) {
			if err := c.addExercise(files, folder, entry); err != nil {
				return nil, err
			}
			continue
		}
		// A lesson lies in the course's folder, or with its script in a folder of its own.
		inside, _ := inOrder(files, entry)
		for _, file := range append(inside, entry) {
			if !strings.EqualFold(path.Ext(file), lessons.Extension) {
				c.noteStray(files, folder, file)
				continue
			}
			lesson, err := openLesson(filepath.Join(folder, file))
			if err != nil {
				return nil, err
			}
			c.Steps = append(c.Steps, Step{Lesson: lesson})
		}
	}
	if len(c.Steps) == 0 && len(c.Strays) > 0 {
		return nil, fmt.Errorf("%s %w. %s", folder, ErrNoSteps, c.Strays[0])
	}
	if len(c.Steps) == 0 {
		return nil, fmt.Errorf("%s %w. Start one with `new DIR --exercise` or `new DIR --lesson`", folder, ErrNoSteps)
	}
	return c, nil
}

func (c *Course) noteStray(files fs.FS, folder, file string) {
	switch shown := filepath.Join(folder, file); {
	case strings.HasSuffix(strings.ToLower(file), lessons.Extension+".txt"):
		c.Strays = append(c.Strays, fmt.Sprintf("%s is left out, because its name ends in .txt. Take that ending off", shown))
	case holdsExercise(files, file):
		c.Strays = append(c.Strays, fmt.Sprintf("%s is left out, because it lies too deep. Move it directly into %s", shown, folder))
	}
}

// inOrder returns the paths of what lies in a folder, by the numbers in front of their names.
func inOrder(files fs.FS, folder string) (paths []string, err error) {
	entries, err := fs.ReadDir(files, folder)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		first, _ := format.SplitNumber(a.Name())
		second, _ := format.SplitNumber(b.Name())
		return cmp.Compare(first, second)
	})
	for _, entry := range entries {
		if !isIgnored(entry.Name()) {
			paths = append(paths, path.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

func (c *Course) addExercise(files fs.FS, folder, entry string) error {
	own, err := fs.Sub(files, entry)
	if err != nil {
		return err
	}
	_, name := format.SplitNumber(entry)
	e, err := load(own, filepath.Join(folder, entry), name)
	if err != nil {
		return err
	}
	if twin, err := c.Exercise(name); err == nil {
		return fmt.Errorf("%s and %s are both the exercise %q. Rename one", twin.folder, e.folder, name)
	}
	if e.Continues != "" {
		earlier, err := c.Exercise(e.Continues)
		if err != nil {
			return fmt.Errorf("%s: continues: names an exercise that comes before this one, but %w", e.path(taskFile), err)
		}
		e.continueFrom(earlier)
	}
	c.Steps = append(c.Steps, Step{Exercise: e})
	return e.addShared(files)
}

// OnlyExercises returns the course without its lessons, for a learner who has come to practise.
func (c *Course) OnlyExercises() *Course {
	return &Course{c.Name, slices.DeleteFunc(slices.Clone(c.Steps), func(s Step) bool { return s.Lesson != nil }), c.Strays}
}

// Exercises returns the course's exercises, in order.
func (c *Course) Exercises() (exercises []*Exercise) {
	for _, step := range c.OnlyExercises().Steps {
		exercises = append(exercises, step.Exercise)
	}
	return exercises
}

// Names returns the names of the steps, in order.
func (c *Course) Names() []string { return english.Words(c.Steps, Step.Name) }

// Find returns the first step with a name, in any letter case.
func (c *Course) Find(name string) (Step, bool) {
	if i := english.Index(c.Names(), name); i >= 0 {
		return c.Steps[i], true
	}
	return Step{}, false
}

// Exercise is Find among the exercises.
func (c *Course) Exercise(name string) (*Exercise, error) {
	exercises := c.OnlyExercises()
	if step, found := exercises.Find(name); found {
		return step.Exercise, nil
	}
	return nil, fmt.Errorf("there is no exercise %q.%s", name, english.Suggest(name, exercises.Names()))
}

// Beside returns the step that lies some places after another, or before it if places is negative.
func (c *Course) Beside(step Step, places int) (Step, bool) {
	if at := slices.Index(c.Steps, step); at >= 0 && at+places >= 0 && at+places < len(c.Steps) {
		return c.Steps[at+places], true
	}
	return Step{}, false
}
