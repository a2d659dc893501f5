package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

const maxFrames = 1_000_000_000

func (p *program) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run " + p.simArgument() + " --frames N",
		Short: "Run a sim without a terminal, as fast as it can",
		Long: "Run a sim without a terminal, as fast as it can.\n\n" +
			"Its log goes to standard output, unless --json, --dump - or --screen takes that\n" +
			"place. Warnings, errors, progress and a summary go to standard error.",
		Example: p.examples(
			"$ run SIM --frames 600",
			"$ run SIM --frames 60 --keys KeyD@1-30 --dump -",
			"$ run SIM --frames 3 --dt 211ms,3ms,3ms --json",
			"$ run SIM --frames 120 --screen 100x30"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	frames := notGiven
	addWholeFlag(cmd, &frames, "frames", 0, maxFrames, "run `N` frames after Startup")
	result := addResultFlags(cmd)
	spec := p.addShapeFlags(cmd)
	addRecordFlag(cmd, spec)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := result.check(cmd, spec.Record); err != nil {
			return err
		}
		if !result.takesOutput() {
			defer func() { p.newReporter(p.stdout).notesBefore(err) }()
		}
		run, err := p.load(cmd, *spec, args)
		if err != nil {
			return err
		}
		if frames, err = framesOf(run, frames); err != nil {
			return err
		}
		return p.runFrames(cmd.Context(), run, frames, result)
	}
	return cmd
}

// framesOf returns the number that --frames has given, or else the length of the run's recording.
func framesOf(run *launch.Run, frames int) (int, error) {
	switch {
	case frames != notGiven:
		return frames, nil
	case run.Recording != nil:
		return len(run.Recording.Frames), nil
	}
	return 0, wrongCall("how many frames? Add --frames N, as in --frames 600")
}

func (p *program) runFrames(ctx context.Context, run *launch.Run, frames int, result *result) error {
	start := time.Now()
	reporter, lines := p.newReporter(p.stdout), &frameLines{out: p.stdout}
	switch {
	case result.json:
		reporter.log = lines.log
	case result.takesOutput():
		reporter = p.newReporter(io.Discard)
	}
	options := run.Options()
	options.PassOverruns = true
	if result.screen == "" {
		options.Budget = -1
	}
	var summary string
	err := withTimeline(ctx, run, options, reporter, func(timeline *debugger.Timeline) error {
		var done atomic.Int64
		status := func() history.Status {
			return history.Status{System: timeline.Status().System, Done: int(done.Load()), Total: frames}
		}
		return p.supervise(ctx, status, func(ctx context.Context) error {
			err := timeline.Goto(ctx, 0)
			for ; err == nil && int(done.Load()) < frames; done.Add(1) {
				if result.json {
					err = lines.runFrame(ctx, timeline)
				} else {
					_, err = timeline.Play(ctx, history.ByFrame, 1)
				}
			}
			if err != nil {
				return err
			}
			summary = summarize(timeline.World(), time.Since(start), reporter.failures)
			return p.writeResult(ctx, result, run, timeline)
		})
	})
	if err == nil || errors.Is(err, errReported) {
		p.printSummary(run, summary)
	}
	return err
}

func (p *program) printSummary(run *launch.Run, summary string) {
	p.stderr.printStyled(p.stderr.name(run.Sim.Name+":"), " ", p.stderr.muted(summary))
}

func summarize(world *inspect.World, took time.Duration, failures int) string {
	summary := fmt.Sprintf("%s and %s in %v, leaving %s with hash %s",
		english.Count(world.Position().Frame, "frame"), english.Count(world.Clock().TotalSteps, "fixed step"),
		took.Round(time.Millisecond), english.Count(world.Count(), "entity"), world.Hash())
	if failures > 0 {
		summary += ", after " + english.Count(failures, "error")
	}
	return summary
}
