package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// courseFlags are those that learn and practice share.
type courseFlags struct {
	list, check, ascii bool
	dir                string
}

func addCourseFlags(cmd *cobra.Command, listUsage, checkUsage string) *courseFlags {
	flags := &courseFlags{}
	cmd.Flags().BoolVar(&flags.list, "list", false, listUsage)
	cmd.Flags().BoolVar(&flags.check, "check", false, checkUsage)
	cmd.Flags().StringVar(&flags.dir, "dir", "", "keep your files for the exercises in `DIR` (default ecs-practice in your home)")
	cmd.Flags().BoolVar(&flags.ascii, "ascii", false, "draw without Unicode")
	return flags
}

// catchUp judges the learner's files as they are now, and reports what is wrong with the progress files.
func (p *program) catchUp(ctx context.Context, launcher launch.Launcher, learner *study.Learner) {
	learner.CatchUp(ctx, launcher)
	if learner.Problem != nil {
		fmt.Fprintf(p.stderr, "%s: progress: %v\n", p.name, learner.Problem)
	}
}

func (p *program) warnOfStrays(course *study.Course) {
	for _, stray := range course.Strays {
		p.stderr.printStyled(p.stderr.warning("warning:"), " ", p.stderr.plain(stray))
	}
}

// checkSteps gives each step a line, with all that is wrong with it.
func (p *program) checkSteps(ctx context.Context, launcher launch.Launcher, steps []study.Step) error {
	out := p.stdout
	faulty, kinds := 0, map[string]int{}
	for _, step := range steps {
		err := step.Check(ctx, launcher, keymap.DefaultBindings().Actions())
		if ctx.Err() != nil {
			return ctx.Err()
		}
		kinds[step.Kind()]++
		if err == nil {
			out.printStyled(out.good("✓"), " ", out.plain(step.Name()))
			continue
		}
		faulty++
		out.printStyled(out.failure("✗ " + step.Name()))
		for line := range strings.SplitSeq(err.Error(), "\n") {
			out.printStyled("    ", out.plain(line))
		}
	}
	var counts []string
	for _, kind := range []string{"lesson", "exercise"} {
		if kinds[kind] > 0 {
			counts = append(counts, english.Count(kinds[kind], kind))
		}
	}
	switch count := strings.Join(counts, " and "); {
	case faulty > 0 && len(counts) > 1:
		out.printStyled(out.failure(fmt.Sprintf("%s: %d must be fixed", count, faulty)))
		return errReported
	case faulty > 0:
		out.printStyled(out.failure(fmt.Sprintf("%d of %s must be fixed", faulty, count)))
		return errReported
	case kinds["lesson"] > 0:
		out.printStyled(out.good(count + ": no mistake found"))
	default:
		out.printStyled(out.good(count + ": each stub and wrong answer fails, and each model answer passes"))
	}
	return nil
}
