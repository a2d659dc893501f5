package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

func (p *program) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE [SIM]",
		Short: "Open a recording, or verify that it still runs the same",
		Long: "Open a recording in the sandbox, or verify that it still runs the same.\n\n" +
			"The recording names its sim. Give SIM only if a script has moved, or to try\n" +
			"other code. A file from the console's `share` opens paused where it was shared.",
		Example: p.examples(
			"$ SIM --record play.esrec",
			"$ replay play.esrec -e 'goto 300'",
			"$ replay play.esrec --verify"),
		Args: arguments(1, 2),
	}
	verify := cmd.Flags().Bool("verify", false, "run it without a terminal, and compare hashes")
	options := addScreenFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		spec := launch.Spec{Recording: args[0]}
		if len(args) > 1 {
			spec.Sim = p.simNamed(args[1])
		}
		switch {
		case spec.Recording == "":
			return wrongCall("the recording needs a name, as in `%s replay play.esrec`", p.name)
		case *verify && len(options.Lines) > 0:
			return wrongCall("--verify runs the recording as it is, so it takes no -e")
		case *verify:
			return p.verify(cmd.Context(), spec)
		}
		options.Spec = spec
		return p.openSandbox(cmd.Context(), *options, "replay "+shellWord(spec.Recording)+p.ownFolder()+" --verify")
	}
	return cmd
}

func (p *program) verify(ctx context.Context, spec launch.Spec) error {
	run, err := p.loadSpec(spec)
	if err != nil {
		return err
	}
	recorded := run.Recording
	if err := recorded.CheckHashVersion(); err != nil {
		return fmt.Errorf("%w. To write it again, with hashes that can be verified:\n  %s", err, p.rewriteCommand(spec.Recording, recorded))
	}
	if run.Digest != recorded.Origin.Digest {
		fmt.Fprintf(p.stderr, "warning: the source of %s has changed since it was recorded\n", recorded.Origin.Sim)
	}
	for _, sentence := range recorded.Shortcomings() {
		fmt.Fprintln(p.stderr, "warning:", sentence)
	}
	var done atomic.Int64
	frames := len(recorded.Frames)
	status := func() history.Status { return history.Status{Done: int(done.Load()), Total: frames} }
	return p.supervise(ctx, status, func(ctx context.Context) error {
		err := recorded.Verify(ctx, run.Build, func(frame int) { done.Store(int64(frame)) })
		if err == nil {
			fmt.Fprintf(p.stdout, "%s: verified %s of %s\ncompared %s\n",
				spec.Recording, english.Count(frames, "frame"), run.Sim.Name, english.Count(recorded.Hashes(), "hash"))
		}
		return err
	})
}

// rewriteCommand returns the command line that writes a recording again, beside the old one.
func (p *program) rewriteCommand(path string, old *recording.Recording) string {
	next := strings.TrimSuffix(path, filepath.Ext(path)) + "-new.esrec"
	if old.Bookmark != nil {
		return fmt.Sprintf("%s debug %s -e %s", p.name, shellWord(path), shellWord(command.Share{File: next}.String()))
	}
	return fmt.Sprintf("%s run %s --record %s", p.name, shellWord(path), shellWord(next))
}
