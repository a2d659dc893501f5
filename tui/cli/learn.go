package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
)

func (p *program) learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn [FOLDER] [LESSON]",
		Short: "Take the course",
		Long: "Take the course: short lessons in which you predict what a sim will do, step it, and fix it,\n" +
			"each followed by exercises in which you write the code yourself.\n\n" +
			"FOLDER is a teacher's course. LESSON is a lesson's name or number, an exercise's name, or a\n" +
			".lesson file. Without it, the course goes on where you stopped.",
		Example: p.examples("$ learn", "$ learn --list", "$ learn fixed-steps --page 3", "$ learn week3", "$ learn week3 --check"),
		Args:    arguments(0, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return english.Words(lessons.BuiltIn(), func(l *lessons.Lesson) string { return l.Name }), cobra.ShellCompDirectiveDefault
		},
	}
	flags := addCourseFlags(cmd, "list the lessons and exercises, and say which are done", "only look for mistakes in the course or the lesson")
	page := cmd.Flags().String("page", "", "present page `N`: all pages are open, and no progress is kept")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		launcher, err := p.launcher()
		if err != nil {
			return err
		}
		course, step, err := findCourse(cmd, args)
		if err != nil {
			return err
		}
		p.warnOfStrays(course)
		named, presenting := step != study.Step{}, cmd.Flags().Changed("page")
		switch {
		case flags.list && (named || flags.check):
			return wrongCall("--list lists the whole course, and takes no lesson and no --check")
		case presenting && step.Lesson == nil:
			return wrongCall("--page needs a lesson. Name one, as in `%s learn delta --page 4`", p.name)
		case flags.check:
			return p.interruptibly(cmd.Context(), func(ctx context.Context) error { return p.checkCourse(ctx, launcher, course, step) })
		}
		options := tui.Options{Learner: tui.NewLearner(course, flags.dir), Step: step, ASCII: flags.ascii}
		if !named {
			p.catchUp(cmd.Context(), launcher, options.Learner)
			options.Step = options.Learner.Next()
		}
		// again is the call that goes on with this course.
		again := "learn"
		if course != study.BuiltIn() {
			again += " " + shellWord(args[0])
		}
		if flags.list {
			p.listCourse(options.Learner, again)
			return nil
		}
		if presenting {
			if options.Page, err = parseWhole("--page", *page, 1, len(step.Lesson.Pages)); err != nil {
				return err
			}
		}
		if err := checkTeachersLessons(cmd.Context(), launcher, append([]study.Step{step}, course.Steps...)); err != nil {
			return err
		}
		return p.openSandbox(cmd.Context(), options, again+" --list")
	}
	return cmd
}

// findCourse returns the course that the arguments name, or else the built-in one, and the step that they name, if any.
func findCourse(cmd *cobra.Command, args []string) (course *study.Course, step study.Step, err error) {
	course = study.BuiltIn()
	if len(args) > 0 && userfile.IsFolder(args[0]) {
		if _, builtIn := course.Find(args[0]); !builtIn || len(args) > 1 {
			course, err = study.CourseAt(args[0])
			args = args[1:]
		}
	}
	switch {
	case err != nil || len(args) == 0:
	case len(args) > 1:
		err = wrongCall("there is no folder %q. The call is `%s`", args[0], cmd.UseLine())
	default:
		step, err = findStep(course, args[0])
	}
	return course, step, err
}

func findStep(course *study.Course, word string) (study.Step, error) {
	if step, found := course.Find(word); found {
		return step, nil
	}
	if userfile.Exists(word) || strings.ContainsAny(word, `./\`) {
		lesson, err := lessons.Open(word)
		return study.Step{Lesson: lesson}, err
	}
	numbered := slices.DeleteFunc(slices.Clone(course.Steps), func(s study.Step) bool { return s.Lesson == nil })
	if _, err := strconv.Atoi(strings.TrimSpace(word)); err != nil || len(numbered) == 0 {
		return study.Step{}, wrongCall("there is no lesson, folder or file %q.%s", word, english.Suggest(word, course.Names()))
	}
	number, err := parseWhole("a lesson", word, 1, len(numbered))
	if err != nil {
		return study.Step{}, err
	}
	return numbered[number-1], nil
}

// checkCourse checks the step, or all of the course if that is the zero Step.
func (p *program) checkCourse(ctx context.Context, launcher launch.Launcher, course *study.Course, step study.Step) error {
	switch {
	case step.Exercise != nil:
		return p.checkSteps(ctx, launcher, []study.Step{step})
	case step.Lesson == nil:
		return p.checkSteps(ctx, launcher, course.Steps)
	}
	err := step.Check(ctx, launcher, keymap.DefaultBindings().Actions())
	if err == nil {
		fmt.Fprintf(p.stdout, "%s: no mistake found\n", english.Safe(step.Title()))
	}
	return err
}

// checkTeachersLessons ignores a fault in a lesson's script. The sandbox shows that beside the task, where the learner can fix it.
func checkTeachersLessons(ctx context.Context, launcher launch.Launcher, steps []study.Step) error {
	for _, step := range steps {
		if step.Lesson == nil || step.Lesson.Path == "" {
			continue
		}
		if err := step.Check(ctx, launcher, keymap.DefaultBindings().Actions()); err != nil && !is[*lessons.CodeError](err) {
			return err
		}
	}
	return nil
}

// listCourse indents each lesson's exercises below it.
func (p *program) listCourse(learner *study.Learner, call string) {
	var rows [][]string
	for _, step := range learner.Steps {
		switch {
		case step.Lesson != nil:
			rows = append(rows, []string{step.Name(), step.About() + describePlace(learner.Place(step.Lesson))})
		case learner.Done(step):
			rows = append(rows, []string{"  " + step.Name(), step.About() + " (solved)"})
		default:
			rows = append(rows, []string{"  " + step.Name(), step.About()})
		}
	}
	p.printTable(rows)
	if p.stdout.terminal {
		next := fmt.Sprintf("%s. `%s %s` goes on with %s.", learner.Progress(), p.name, call, learner.Next().Name())
		p.stdout.printStyled("\n", p.stdout.muted(next))
	}
}

func describePlace(place progress.Place) (words string) {
	if place.Done {
		words = " (done)"
	} else if place.Page > 0 {
		words = fmt.Sprintf(" (at page %d)", place.Page+1)
	}
	if right, wrong := len(place.Pages(progress.Right)), len(place.Pages(progress.Wrong)); right+wrong > 0 {
		words += fmt.Sprintf(" (%d of %d right at the first try)", right, right+wrong)
	}
	return words
}
