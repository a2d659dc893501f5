package cli

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/sweep"
)

// sampling holds the flags of `sample`, as they were typed.
type sampling struct {
	*shape
	frames, every, until, seeds, output string
	last                                bool
	sweeps                              []string
}

func (p *program) sampleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sample " + p.simArgument() + " EXPR... --frames N",
		Short: "Write the values of expressions as CSV, for one run or many",
		Long: "Run a sim without a terminal, and write the values of console expressions as CSV.\n\n" +
			"Several sweeps multiply, and their runs go on side by side. The sim's log is left\n" +
			"out. Warnings, errors, progress and a summary go to standard error.",
		Example: p.examples(
			"$ sample SIM 'count(Transform)' Time.elapsed --frames 600 --every 60",
			"$ sample SIM Time.elapsed --frames 600 --last --seeds 5"),
		ValidArgsFunction: p.completeSim,
	}
	s, flags := &sampling{}, cmd.Flags()
	flags.StringVar(&s.frames, "frames", "", "run `N` frames after Startup")
	flags.StringVar(&s.every, "every", "", "write a row for every `N`th frame, and for the last (default 1)")
	flags.StringVar(&s.until, "until", "", "end a run after the first frame in which `EXPR` is true")
	flags.BoolVar(&s.last, "last", false, "write only the last row of each run")
	flags.StringArrayVar(&s.sweeps, "sweep", nil, "make a run for each value of a parameter, as `NAME=A,B,...`")
	flags.StringVar(&s.seeds, "seeds", "", "make each run with the seeds 1 to `N`")
	flags.StringVarP(&s.output, "output", "o", "-", "write to `FILE`; - is standard output")
	s.shape = p.addShapeFlags(cmd, "record")
	completeFlag(cmd, "sweep", p.completeParams)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		plan, err := p.planSamples(s, args)
		if err != nil {
			return err
		}
		return p.sampleTo(cmd.Context(), plan, s.output)
	}
	return cmd
}

// check finds the mistakes that show without the sim, and returns what the flags say of a plan.
func (s *sampling) check() (plan *sweep.Plan, err error) {
	switch {
	case s.last && s.given("every"):
		return nil, wrongCall("--last writes one row for a run, and --every many. Choose one")
	case s.given("seed") && s.given("seeds"):
		return nil, wrongCall("--seed gives all runs one seed, and --seeds several. Choose one")
	case s.given("until") && strings.TrimSpace(s.until) == "":
		return nil, wrongCall("--until needs a condition, as in --until 'Time.elapsed > 5'")
	case s.output == "":
		return nil, wrongCall("-o needs the name of a file, or - for standard output")
	}
	plan = &sweep.Plan{Until: s.until, Every: 1}
	if s.last {
		plan.Every = 0
	}
	parse := func(number *int, flag, typed string, low, high int) {
		if err == nil && s.given(flag) {
			*number, err = parseWhole("--"+flag, typed, low, high)
		}
	}
	parse(&plan.Frames, "frames", s.frames, 0, maxFrames)
	parse(&plan.Every, "every", s.every, 1, maxFrames)
	parse(&plan.Seeds, "seeds", s.seeds, 1, sweep.MaxRuns)
	return plan, err
}

func (p *program) planSamples(s *sampling, args []string) (*sweep.Plan, error) {
	plan, err := s.check()
	if err != nil {
		return nil, err
	}
	var sim []string
	if len(args) > 0 && (len(p.sims) != 1 || launch.Launcher{Sims: p.sims}.Means(args[0])) {
		sim, args = args[:1], args[1:]
	}
	if len(args) == 0 {
		return nil, wrongCall("name the sim and then the values, as in `%s sample %s Time.elapsed --frames 600`", p.name, p.sample())
	}
	plan.Expressions = args
	if plan.Base, err = p.load(s.shape, sim); err != nil {
		return nil, err
	}
	if plan.Frames, err = framesOf(plan.Base, plan.Frames, s.given("frames")); err != nil {
		return nil, err
	}
	for _, text := range s.sweeps {
		if err := plan.AddSweep(text); err != nil {
			return nil, wrongCall("--sweep: %w", err)
		}
	}
	return plan, nil
}

// sampleTo writes a plan's table to what -o names. A file gets all of it or none.
func (p *program) sampleTo(ctx context.Context, plan *sweep.Plan, path string) error {
	nothingToSave := func() error { return nil }
	if path == "-" {
		return p.writeSamples(ctx, plan, p.stdout, nothingToSave)
	}
	if plan.Base.ComesFrom(path) {
		return wrongCall("-o would overwrite %s, which is the sim. Name another file", path)
	}
	if isStream(path) {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return wrongCall("cannot write %s: %w", path, err)
		}
		defer device.Close()
		return p.writeSamples(ctx, plan, device, nothingToSave)
	}
	sheet, err := userfile.NewSheet(path, sweep.Table)
	if err != nil {
		return callError{err}
	}
	defer sheet.Close()
	return p.writeSamples(ctx, plan, sheet, func() error {
		// Ctrl+C in this last moment would leave a temporary file behind.
		_, heedSignals := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer heedSignals()
		return sheet.Save()
	})
}

func (p *program) writeSamples(ctx context.Context, plan *sweep.Plan, out io.Writer, save func() error) error {
	start := time.Now()
	table := &sampleTable{program: p, csv: csv.NewWriter(out)}
	sampler := &sweep.Sampler{Plan: plan, Receiver: table}
	err := p.supervise(ctx, sampler.Status, func(ctx context.Context) error {
		warnings, err := sampler.Sample(ctx)
		for _, warning := range warnings {
			p.newReporter(io.Discard).print(trace.Warned, "warning", english.Safe(warning))
		}
		return err
	})
	if is[sweep.ExpressionError](err) {
		return callError{err}
	} else if err != nil {
		return err
	}
	if err := save(); err != nil {
		return err
	}
	summary := fmt.Sprintf("%s from %s in %v", english.Count(table.lines-1, "row"), english.Count(plan.Runs(), "run"), time.Since(start).Round(time.Millisecond))
	if table.failures > 0 {
		summary, err = summary+", after "+english.Count(table.failures, "error"), errReported
	}
	p.printSummary(plan.Base, summary)
	return err
}

// A sampleTable is a [sweep.Receiver] that writes CSV, and gives each run a reporter.
type sampleTable struct {
	program         *program
	csv             *csv.Writer
	reporter        *reporter
	lines, failures int
}

func (t *sampleTable) Row(cells []string) error {
	t.lines++
	return t.csv.WriteAll([][]string{cells}) // unlike Write, it keeps nothing back
}

func (t *sampleTable) Begin(label string) {
	t.reporter = t.program.newReporter(io.Discard)
	t.reporter.run = label
}

func (t *sampleTable) Problem(note trace.Note, repeat bool) { t.reporter.note(note, repeat) }

func (t *sampleTable) End() {
	t.reporter.summarize()
	t.failures += t.reporter.failures
}
