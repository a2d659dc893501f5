package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A trial is a run that is made only to learn something about the sim, so its log is not shown.
type trial struct {
	run    *launch.Run
	frames int
}

// addTrialFrames gives a command the flag --frames, and returns what reads it. That gives -1 without the flag.
func addTrialFrames(cmd *cobra.Command, least int) func() (int, error) {
	typed := cmd.Flags().String("frames", "", "run `N` frames (default 600, or all of the keys or the recording)")
	return func() (int, error) {
		if !cmd.Flags().Changed("frames") {
			return -1, nil
		}
		return parseWhole("--frames", *typed, least, maxCheckedFrames)
	}
}

func (p *program) loadTrial(flags *shape, readFrames func() (int, error), args []string) (trial, error) {
	frames, err := readFrames()
	if err != nil {
		return trial{}, err
	}
	run, err := p.load(flags, args)
	switch {
	case err != nil:
		return trial{}, err
	case frames >= 0:
	case run.Recording != nil:
		frames = min(len(run.Recording.Frames), maxCheckedFrames)
	default:
		frames = max(check.DefaultFrames, framesForKeys(run.Spec.Keys))
	}
	return trial{run, frames}, nil
}

// framesForKeys gives a second to see what the last key does, within a minute. It is zero if the default is enough.
func framesForKeys(keys launch.Keys) int {
	if frames := keys.LastFrame() + 60; frames > check.DefaultFrames {
		return min(frames, 6*check.DefaultFrames)
	}
	return 0
}

// withTrial opens a trial's timeline for use, which calls runFrames to take it to its end.
func (p *program) withTrial(ctx context.Context, t trial, use func(timeline *debugger.Timeline, runFrames func() error) error) error {
	options := t.run.Options()
	options.Budget, options.PassOverruns = -1, true
	return withTimeline(ctx, t.run, options, p.newReporter(io.Discard), func(timeline *debugger.Timeline) error {
		return use(timeline, func() error {
			return p.supervise(ctx, timeline.Status, func(ctx context.Context) error { return timeline.Goto(ctx, t.frames) })
		})
	})
}
