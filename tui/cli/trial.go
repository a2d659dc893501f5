package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A trial is a run that only serves to measure the sim, so its log is not shown.

// addTrialFrames adds the flag --frames to a command that makes a trial.
func addTrialFrames(cmd *cobra.Command, least int) *int {
	frames := notGiven
	addWholeFlag(cmd, &frames, "frames", least, maxCheckedFrames, "run `N` frames (default 600, or all of the keys or the recording)")
	return &frames
}

func defaultTrialFrames(run *launch.Run) int {
	if run.Recording != nil {
		return min(len(run.Recording.Frames), maxCheckedFrames)
	}
	return max(check.DefaultFrames, framesForKeys(run.Spec.Keys))
}

// framesForKeys returns enough frames to see what the last key does: one second more, but at most a minute in all.
// It returns zero if the default is enough.
func framesForKeys(keys launch.Keys) int {
	if frames := keys.LastFrame() + 60; frames > check.DefaultFrames {
		return min(frames, 6*check.DefaultFrames)
	}
	return 0
}

// withTrial opens a trial's timeline, and passes it to use. That calls runFrames to take the timeline to its end.
func (p *program) withTrial(ctx context.Context, run *launch.Run, frames int, use func(timeline *debugger.Timeline, runFrames func() error) error) error {
	if frames == notGiven {
		frames = defaultTrialFrames(run)
	}
	options := run.Options()
	options.Budget, options.PassOverruns = -1, true
	return withTimeline(ctx, run, options, p.newReporter(io.Discard), func(timeline *debugger.Timeline) error {
		return use(timeline, func() error {
			return p.supervise(ctx, timeline.Status, func(ctx context.Context) error { return timeline.Goto(ctx, frames) })
		})
	})
}
