package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/exercise"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/guide"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func (p *program) learnCommand() *cobra.Command {
	var list, checkOnly bool
	var page string
	var options tui.Options
	cmd := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Take the course",
		Long: "Take the course: short lessons in which you predict what a sim will do, step it, and mend it,\n" +
			"each followed by exercises in which you write the code yourself.\n\n" +
			"LESSON is a built-in lesson's name or number, an exercise's name, or a .lesson file.\n" +
			"Without it, the course goes on where you stopped.",
		Example: p.examples("$ learn", "$ learn --list", "$ learn fixed-steps --page 3", "$ learn week3/gravity.lesson --check"),
		Args:    arguments(0, 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return lessonNames(), cobra.ShellCompDirectiveDefault
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the lessons and exercises, and say which are done")
	cmd.Flags().BoolVar(&checkOnly, "check", false, "only look for mistakes in the lesson's file")
	cmd.Flags().StringVar(&page, "page", "", "present page `N`: all pages are open, and no progress is kept")
	cmd.Flags().StringVar(&options.PracticeDir, "dir", "", dirUsage)
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw without Unicode")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		presenting := cmd.Flags().Changed("page")
		switch {
		case list && (len(args) > 0 || checkOnly):
			return wrongCall("--list lists the whole course, and takes no lesson and no --check")
		case checkOnly && len(args) == 0:
			return wrongCall("--check needs a lesson. Name one, as in `%s learn mine.lesson --check`", p.name)
		case presenting && len(args) == 0:
			return wrongCall("--page needs a lesson. Name one, as in `%s learn delta --page 4`", p.name)
		}
		launcher, err := p.launcher()
		if err != nil {
			return err
		}
		workspace := exercise.NewWorkspace(exercise.BuiltIn(), options.PracticeDir)
		if len(args) == 0 {
			p.catchUp(cmd.Context(), launcher, workspace)
		}
		course := guide.NewCourse(launcher, settings.ProgressPath(), workspace)
		if list {
			p.listCourse(course)
			return nil
		}
		step, err := findStep(course, args)
		switch {
		case err != nil:
			return err
		case step.Lesson == nil && (checkOnly || presenting):
			return wrongCall("%s is an exercise. --check and --page are for lessons", step.Name())
		case step.Lesson == nil:
			options.Exercise = step.Name()
		case checkOnly:
			if err := checkLesson(cmd.Context(), launcher, step.Lesson); err != nil {
				return err
			}
			fmt.Fprintf(p.stdout, "%s: no mistake found\n", english.Safe(step.Lesson.Title))
			return nil
		case !slices.Contains(lessons.Course(), step.Lesson):
			// A fault of the script is shown beside the task, where the learner can mend it.
			if err := checkLesson(cmd.Context(), launcher, step.Lesson); err != nil && !is[*lessons.CodeError](err) {
				return err
			}
		}
		options.Lesson = step.Lesson
		if presenting {
			if options.Page, err = parseWhole("--page", page, 1, len(step.Lesson.Pages)); err != nil {
				return err
			}
		}
		return p.openSandbox(cmd.Context(), options, "learn --list")
	}
	return cmd
}

func lessonNames() (names []string) {
	for _, lesson := range lessons.Course() {
		names = append(names, lesson.Name)
	}
	return names
}

// findStep returns what the arguments name, or else where the learner stopped.
func findStep(course *guide.Course, args []string) (guide.Step, error) {
	if len(args) == 0 {
		return course.Next(), nil
	}
	word := args[0]
	var names []string
	for _, step := range course.Steps {
		if strings.EqualFold(step.Name(), strings.TrimSpace(word)) {
			return step, nil
		}
		names = append(names, step.Name())
	}
	if _, err := os.Stat(word); err == nil || strings.ContainsAny(word, `./\`) {
		lesson, err := lessons.Open(word)
		return guide.Step{Lesson: lesson}, err
	}
	if _, err := strconv.Atoi(strings.TrimSpace(word)); err != nil {
		return guide.Step{}, wrongCall("there is no lesson or file %q.%s", word, english.Suggest(word, names))
	}
	number, err := parseWhole("a lesson", word, 1, len(lessons.Course()))
	if err != nil {
		return guide.Step{}, err
	}
	return guide.Step{Lesson: lessons.Course()[number-1]}, nil
}

func checkLesson(ctx context.Context, launcher launch.Launcher, lesson *lessons.Lesson) error {
	return lesson.Check(ctx, launcher.Actions(), launcher.ScriptOptions())
}

// listCourse indents each lesson's exercises below it.
func (p *program) listCourse(course *guide.Course) {
	if err := course.Problem(); err != nil {
		fmt.Fprintf(p.stderr, "%s: progress: %v\n", p.name, err)
	}
	var rows [][]string
	for _, step := range course.Steps {
		switch {
		case step.Lesson != nil:
			rows = append(rows, []string{step.Name(), step.About() + describePlace(course.Place(step.Lesson))})
		case course.Done(step):
			rows = append(rows, []string{"  " + step.Name(), step.About() + " (solved)"})
		default:
			rows = append(rows, []string{"  " + step.Name(), step.About()})
		}
	}
	p.printTable(rows)
	if p.stdout.terminal {
		p.stdout.printStyled("\n", p.stdout.styles.muted(fmt.Sprintf("%s. `%s learn` goes on with %s.", course.Progress(), p.name, course.Next().Name())))
	}
}

func describePlace(place lessons.Place) (words string) {
	if place.Done {
		words = " (done)"
	} else if place.Page > 0 {
		words = fmt.Sprintf(" (at page %d)", place.Page+1)
	}
	if right, wrong := len(place.Pages(lessons.Right)), len(place.Pages(lessons.Wrong)); right+wrong > 0 {
		words += fmt.Sprintf(" (%d of %d right at the first try)", right, right+wrong)
	}
	return words
}
