package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
)

func (p *program) practiceCommand() *cobra.Command {
	var folder, handIn string
	cmd := &cobra.Command{
		Use:   "practice [NAME]",
		Short: "Learn by writing code",
		Long: "Solve exercises: small sims to write, whose tests run whenever you save.\n\n" +
			"The files to write in are copied to a folder of yours, and never overwritten. Without NAME,\n" +
			"the first unsolved exercise opens.",
		Example: p.examples("$ practice", "$ practice --list", "$ practice fall --dir .", "$ practice --hand-in work.zip", "$ practice --course week3 --check"),
		Args:    arguments(0, 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			course, err := study.CourseAt(folder)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return course.OnlyExercises().Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	cmd.Flags().StringVar(&folder, "course", "", "take the exercises in `FOLDER`, and not the built-in ones")
	cmd.Flags().StringVar(&handIn, "hand-in", "", "write your scripts and your progress to `FILE.zip`, for a teacher")
	flags := addCourseFlags(cmd, "list the exercises, and say which are solved", "prove that each stub fails and each model answer passes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.list && (flags.check || len(args) > 0) {
			return wrongCall("--list lists the whole course, and takes no exercise and no --check")
		}
		isHandingIn := cmd.Flags().Changed("hand-in")
		if isHandingIn && (flags.list || flags.check || len(args) > 0) {
			return wrongCall("--hand-in writes your work on the whole course, and takes no exercise, no --list and no --check")
		}
		launcher, err := p.launcher()
		if err != nil {
			return err
		}
		course, err := study.CourseAt(folder)
		if err != nil {
			return err
		}
		p.warnOfStrays(course)
		course = course.OnlyExercises()
		if len(course.Steps) == 0 {
			return fmt.Errorf("%s holds no exercise. Take its lessons with `%s learn %s`", folder, p.name, shellWord(folder))
		}
		chosen, err := chooseExercises(course, args)
		if err != nil {
			return err
		}
		if flags.check {
			return p.interruptibly(cmd.Context(), func(ctx context.Context) error { return p.checkSteps(ctx, launcher, chosen) })
		}
		learner := tui.NewLearner(course, flags.dir)
		p.catchUp(cmd.Context(), launcher, learner)
		if flags.list {
			p.listExercises(learner)
			return nil
		}
		if isHandingIn {
			return p.handIn(learner, handIn)
		}
		if err := learner.Prepare(); err != nil {
			return err
		}
		unsolved := slices.IndexFunc(chosen, func(step study.Step) bool { return !learner.Done(step) })
		return p.openSandbox(cmd.Context(), tui.Options{Learner: learner, Step: chosen[max(0, unsolved)], ASCII: flags.ascii}, "practice --list")
	}
	return cmd
}

func (p *program) handIn(learner *study.Learner, path string) error {
	contents, err := learner.HandIn(path)
	switch {
	case err == nil:
		fmt.Fprintf(p.stdout, "Wrote %s, with %s.\n", path, contents)
	case errors.Is(err, study.ErrNothingToHandIn):
		err = fmt.Errorf("%w. If you have practised with --dir, give that here too", err)
	}
	return err
}

// chooseExercises returns the one that the arguments name or number, or else all.
func chooseExercises(course *study.Course, args []string) ([]study.Step, error) {
	if len(args) == 0 {
		return course.Steps, nil
	}
	e, err := course.Exercise(args[0])
	if err == nil {
		return []study.Step{{Exercise: e}}, nil
	}
	if _, notNumber := strconv.Atoi(args[0]); notNumber != nil {
		return nil, callError{err}
	}
	number, err := parseWhole("an exercise", args[0], 1, len(course.Steps))
	if err != nil {
		return nil, err
	}
	return course.Steps[number-1 : number], nil
}

func (p *program) listExercises(learner *study.Learner) {
	var rows [][]string
	for _, step := range learner.Steps {
		state := "to do"
		if learner.Done(step) {
			state = "solved"
		}
		rows = append(rows, []string{step.Name(), state, step.About()})
	}
	p.printTable(rows)
}
