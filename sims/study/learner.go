package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
)

// solvedFile says which exercises have been solved, in the format that lessons use. It lies in the workspace.
const solvedFile = progress.FileName

// A Learner is one person's way through a course: their files, and how far they have come.
type Learner struct {
	Workspace
	// Problem is what is wrong with a progress file, if anything. Clear it once they have been told.
	Problem error

	// placesFile keeps the places in lessons. If it is empty, they are not kept.
	placesFile        string
	places, exercises map[string]progress.Place
}

// NewLearner reads the learner's progress.
func NewLearner(workspace Workspace, placesFile string) *Learner {
	places, inLessons := progress.Load(placesFile)
	exercises, inExercises := progress.Load(filepath.Join(workspace.Dir, solvedFile))
	return &Learner{workspace, cmp.Or(inLessons, inExercises), placesFile, places, exercises}
}

// Place returns how far the learner has come in a lesson.
func (l *Learner) Place(lesson *lessons.Lesson) progress.Place {
	return l.places[lesson.ProgressName()]
}

// Keep writes down a place in a lesson.
func (l *Learner) Keep(lesson *lessons.Lesson, place progress.Place) {
	if place = place.After(l.Place(lesson)); place != l.Place(lesson) {
		l.save(lesson, place)
	}
}

func (l *Learner) save(lesson *lessons.Lesson, place progress.Place) {
	l.places[lesson.ProgressName()] = place
	if l.placesFile != "" {
		l.Problem = progress.Save(l.placesFile, lesson.ProgressName(), place)
	}
}

// Solved reports whether an exercise has been solved once.
func (l *Learner) Solved(e *Exercise) bool { return l.exercises[e.Name].Done }

// MarkSolved writes down that an exercise has been solved, and keeps its project if it has one.
func (l *Learner) MarkSolved(e *Exercise) error {
	l.exercises[e.Name] = progress.Place{Done: true}
	return errors.Join(progress.Save(filepath.Join(l.Dir, solvedFile), e.Name, l.exercises[e.Name]), l.keepProject(e))
}

// CatchUp finds and marks the exercises that have been solved away from the practice screen.
func (l *Learner) CatchUp(ctx context.Context, launcher launch.Launcher) {
	for _, e := range l.Exercises() {
		code, err := os.ReadFile(l.Path(e))
		if err != nil || l.Solved(e) || string(code) == e.Stub || e.Continues != "" && !l.exercises[e.Continues].Done {
			continue
		}
		results, err := l.Test(ctx, launcher, e)
		if Solves(results) {
			err = l.MarkSolved(e)
		}
		l.Problem = cmp.Or(l.Problem, err)
	}
}

// Done reports whether a lesson has been finished, or an exercise solved.
func (l *Learner) Done(s Step) bool {
	if s.Lesson != nil {
		return l.Place(s.Lesson).Done
	}
	return l.Solved(s.Exercise)
}

// Progress says how much of the path is done.
func (l *Learner) Progress() string {
	return fmt.Sprintf("%d of %d done", l.CountDone(), len(l.Steps))
}

// CountDone counts the steps that are done.
func (l *Learner) CountDone() int {
	open := slices.DeleteFunc(slices.Clone(l.Steps), l.Done)
	return len(l.Steps) - len(open)
}

// HasBegun reports whether the learner has any progress in the course.
func (l *Learner) HasBegun() bool {
	return slices.ContainsFunc(l.Steps, func(s Step) bool { return l.isBegunLesson(s) || l.Done(s) })
}

func (l *Learner) isBegunLesson(s Step) bool {
	if s.Lesson == nil {
		return false
	}
	_, hasPlace := l.places[s.Lesson.ProgressName()]
	return hasPlace
}

// Begin writes down that the learner has come to a lesson, though they have not turned a page yet.
func (l *Learner) Begin(lesson *lessons.Lesson) { l.save(lesson, l.Place(lesson)) }

// LessonAfter returns the first lesson that follows a step.
func (l *Learner) LessonAfter(step Step) (Step, bool) {
	for _, later := range l.Steps[slices.Index(l.Steps, step)+1:] {
		if later.Lesson != nil {
			return later, true
		}
	}
	return Step{}, false
}

// Next returns where to go on: the first step that is not done, from the furthest lesson that has been begun.
// So a lesson that a release adds at the front sends nobody back. Earlier steps come up when nothing later
// is left, except for a lesson that may be skipped, and its exercises.
func (l *Learner) Next() Step {
	furthest := 0
	for i, step := range l.Steps {
		if l.isBegunLesson(step) {
			furthest = i
		}
	}
	for _, step := range slices.Concat(l.Steps[furthest:], withoutSkippable(l.Steps[:furthest])) {
		if !l.Done(step) {
			return step
		}
	}
	return l.Steps[0]
}

// withoutSkippable leaves out each lesson that may be skipped, and its exercises.
func withoutSkippable(steps []Step) (required []Step) {
	skippable := false
	for _, step := range steps {
		if step.Lesson != nil {
			skippable = step.Lesson.Skip != ""
		}
		if !skippable {
			required = append(required, step)
		}
	}
	return required
}
