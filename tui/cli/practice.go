package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/exercise"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

const dirUsage = "keep your files for the exercises in `DIR` (default ecs-practice in your home)"

func (p *program) practiceCommand() *cobra.Command {
	var list, check bool
	var options tui.Options
	cmd := &cobra.Command{
		Use:   "practice [NAME]",
		Short: "Learn by writing code",
		Long: "Solve exercises: small sims to write, whose tests run whenever you save.\n\n" +
			"The files to write in are copied to a folder of yours, and never overwritten. Without NAME,\n" +
			"the first unsolved exercise opens.",
		Example: p.examples("$ practice", "$ practice --list", "$ practice fall --dir .", "$ practice --course week3 --check"),
		Args:    arguments(0, 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			course, err := exercise.CourseAt(options.Course)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return course.Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	cmd.Flags().StringVar(&options.PracticeDir, "dir", "", dirUsage)
	cmd.Flags().StringVar(&options.Course, "course", "", "take the exercises in `FOLDER`, and not the built-in ones")
	cmd.Flags().BoolVar(&list, "list", false, "list the exercises, and say which are solved")
	cmd.Flags().BoolVar(&check, "check", false, "prove that each stub fails and each model answer passes")
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw without Unicode")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if list && (check || len(args) > 0) {
			return wrongCall("--list lists the whole course, and takes no exercise and no --check")
		}
		launcher, err := p.launcher()
		if err != nil {
			return err
		}
		course, err := exercise.CourseAt(options.Course)
		if err != nil {
			return err
		}
		chosen, err := chooseExercises(course, args)
		if err != nil {
			return err
		}
		if check {
			return p.interruptibly(cmd.Context(), func(ctx context.Context) error { return p.checkExercises(ctx, launcher, chosen) })
		}
		workspace := exercise.NewWorkspace(course, options.PracticeDir)
		solved := p.catchUp(cmd.Context(), launcher, workspace)
		if list {
			p.listExercises(course, solved)
			return nil
		}
		if err := workspace.Prepare(); err != nil {
			return err
		}
		unsolved := slices.IndexFunc(chosen, func(e *exercise.Exercise) bool { return !solved[e.Name] })
		options.Exercise, options.OnlyExercises = chosen[max(0, unsolved)].Name, true
		return p.openSandbox(cmd.Context(), options, "practice --list")
	}
	return cmd
}

// chooseExercises returns the one that the arguments name or number, or else all.
func chooseExercises(course *exercise.Course, args []string) ([]*exercise.Exercise, error) {
	if len(args) == 0 {
		return course.Exercises, nil
	}
	e, err := course.Find(args[0])
	if err == nil {
		return []*exercise.Exercise{e}, nil
	}
	if _, notNumber := strconv.Atoi(args[0]); notNumber != nil {
		return nil, callError{err}
	}
	number, err := parseWhole("an exercise", args[0], 1, len(course.Exercises))
	if err != nil {
		return nil, err
	}
	return course.Exercises[number-1 : number], nil
}

// catchUp returns which exercises are solved, by the learner's files as they are now.
func (p *program) catchUp(ctx context.Context, launcher launch.Launcher, workspace exercise.Workspace) map[string]bool {
	solved, err := workspace.CatchUp(ctx, launcher)
	if err != nil {
		fmt.Fprintf(p.stderr, "%s: progress: %v\n", p.name, err)
	}
	return solved
}

func (p *program) listExercises(course *exercise.Course, solved map[string]bool) {
	var rows [][]string
	for _, e := range course.Exercises {
		state := "to do"
		if solved[e.Name] {
			state = "solved"
		}
		rows = append(rows, []string{e.Name, state, e.Summary()})
	}
	p.printTable(rows)
}

func (p *program) checkExercises(ctx context.Context, launcher launch.Launcher, exercises []*exercise.Exercise) error {
	out, styles := p.stdout, p.stdout.styles
	faulty := 0
	for _, e := range exercises {
		err := e.Check(ctx, launcher)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			out.printStyled(styles.good("✓"), " ", styles.plain(english.Safe(e.Name)))
			continue
		}
		faulty++
		out.printStyled(styles.failure("✗ " + english.Safe(e.Name)))
		for line := range strings.SplitSeq(err.Error(), "\n") {
			out.printStyled("    ", styles.plain(english.Safe(line)))
		}
	}
	count := text.Count(len(exercises), "exercise")
	if faulty > 0 {
		out.printStyled(styles.failure(fmt.Sprintf("%d of %s must be mended", faulty, count)))
		return errReported
	}
	out.printStyled(styles.good(count + ": each stub and wrong answer fails, and each model answer passes"))
	return nil
}
