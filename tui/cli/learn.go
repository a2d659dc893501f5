package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func (p *program) learnCommand() *cobra.Command {
	var list, checkOnly bool
	var options tui.Options
	cmd := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Take the course",
		Long: "Take the course: short lessons in which you predict what a sim will do, step it, and mend it.\n\n" +
			"LESSON is a built-in lesson's name, or a .lesson file. Without it, the course goes on\n" +
			"with the first lesson that you have not finished.",
		Example: p.examples("$ learn", "$ learn --list", "$ learn fixed-steps", "$ learn week3/gravity.lesson --check"),
		Args:    arguments(0, 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return lessonNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case list && (len(args) > 0 || checkOnly):
				return wrongCall("--list lists the whole course, and takes no lesson and no --check")
			case checkOnly && len(args) == 0:
				return wrongCall("--check needs a lesson. Name one, as in `%s learn mine.lesson --check`", p.name)
			case list:
				p.listLessons()
				return nil
			}
			if options.Lesson, err = findLesson(args); err != nil {
				return err
			}
			if checkOnly || !slices.Contains(lessons.Course(), options.Lesson) {
				if err := p.checkLesson(cmd.Context(), options.Lesson); err != nil {
					return err
				}
			}
			if checkOnly {
				fmt.Fprintf(p.stdout, "%s: no mistake found\n", text.Safe(options.Lesson.Title))
				return nil
			}
			return p.openSandbox(cmd.Context(), options, "learn --list")
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the lessons, and say which are done")
	cmd.Flags().BoolVar(&checkOnly, "check", false, "only look for mistakes in the lesson's file")
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw without Unicode")
	return cmd
}

func lessonNames() (names []string) {
	for _, lesson := range lessons.Course() {
		names = append(names, lesson.Name)
	}
	return names
}

// findLesson returns the lesson that the arguments name, or else the first that is not done.
func findLesson(args []string) (*lessons.Lesson, error) {
	course := lessons.Course()
	if len(args) == 0 {
		places, _ := lessons.LoadProgress(settings.ProgressPath()) // the guide reports any damage
		return course[max(0, slices.IndexFunc(course, func(l *lessons.Lesson) bool { return !places[l.Name].Done }))], nil
	}
	word := args[0]
	if at := slices.Index(lessonNames(), strings.ToLower(strings.TrimSpace(word))); at >= 0 {
		return course[at], nil
	}
	if _, err := os.Stat(word); err != nil && !strings.ContainsAny(word, `./\`) {
		return nil, wrongCall("there is no lesson or file %q.%s", word, inspect.Suggest(word, lessonNames()))
	}
	return lessons.Open(word)
}

func (p *program) checkLesson(ctx context.Context, lesson *lessons.Lesson) error {
	launcher, err := p.launcher()
	if err != nil {
		return err
	}
	var actions []string
	for _, binding := range launcher.Settings.Keys {
		actions = append(actions, binding.Action)
	}
	return lesson.Check(ctx, actions, launcher.ScriptOptions())
}

func (p *program) listLessons() {
	places, err := lessons.LoadProgress(settings.ProgressPath())
	if err != nil {
		fmt.Fprintf(p.stderr, "%s: progress: %v\n", p.name, err)
	}
	var rows [][]string
	for _, lesson := range lessons.Course() {
		about := lesson.About
		if place := places[lesson.Name]; place.Done {
			about += " (done)"
		} else if place.Page > 0 {
			about += fmt.Sprintf(" (at page %d)", place.Page+1)
		}
		rows = append(rows, []string{lesson.Name, about})
	}
	p.printTable(rows)
}
