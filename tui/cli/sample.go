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
	plan, flags := &sweep.Plan{Frames: notGiven, Every: 1}, cmd.Flags()
	addWholeFlag(cmd, &plan.Frames, "frames", 0, maxFrames, "run `N` frames after Startup")
	addWholeFlag(cmd, &plan.Every, "every", 1, maxFrames, "write a row for every `N`th frame, and for the last (default 1)")
	flags.StringVar(&plan.Until, "until", "", "end a run after the first frame in which `EXPR` is true")
	last := flags.Bool("last", false, "write only the last row of each run")
	sweeps := flags.StringArray("sweep", nil, "make a run for each value of a parameter, as `NAME=A,B,...`")
	completeFlag(cmd, "sweep", p.completeParams)
	addWholeFlag(cmd, &plan.Seeds, "seeds", 1, sweep.MaxRuns, "make each run with the seeds 1 to `N`")
	output := flags.StringP("output", "o", "-", "write to `FILE`; - is standard output")
	spec := p.addShapeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch given := flags.Changed; {
		case *last && given("every"):
			return wrongCall("--last writes one row for a run, and --every many. Choose one")
		case given("seed") && given("seeds"):
			return wrongCall("--seed gives all runs one seed, and --seeds several. Choose one")
		case given("until") && strings.TrimSpace(plan.Until) == "":
			return wrongCall("--until needs a condition, as in --until 'Time.elapsed > 5'")
		case *output == "":
			return wrongCall("-o needs the name of a file, or - for standard output")
		case *last:
			plan.Every = 0
		}
		if err := p.loadPlan(cmd, plan, *spec, args); err != nil {
			return err
		}
		for _, text := range *sweeps {
			if err := plan.AddSweep(text); err != nil {
				return blame("--sweep", err)
			}
		}
		return p.sampleTo(cmd.Context(), plan, *output)
	}
	return cmd
}

// loadPlan gives a plan the sim and the expressions that the arguments name.
func (p *program) loadPlan(cmd *cobra.Command, plan *sweep.Plan, spec launch.Spec, args []string) (err error) {
	var sim []string
	if len(args) > 0 && (len(p.sims) != 1 || launch.Launcher{Sims: p.sims}.Means(args[0])) {
		sim, args = args[:1], args[1:]
	}
	if len(args) == 0 {
		return wrongCall("name the sim and then the values, as in `%s sample %s Time.elapsed --frames 600`", p.name, p.exampleSim())
	}
	plan.Expressions = args
	if plan.Base, err = p.load(cmd, spec, sim); err != nil {
		return err
	}
	plan.Frames, err = framesOf(plan.Base, plan.Frames)
	return err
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
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		defer device.Close()
		return p.writeSamples(ctx, plan, device, nothingToSave)
	}
	sheet, err := userfile.NewSheet(path, sweep.Table)
	if err != nil {
		return err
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
