package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

// mostCheckedFrames is an hour. A check runs them a dozen times or more.
const mostCheckedFrames = 216_000

// shapingFlags are those that a check passes on to the commands in its report.
var shapingFlags = []string{"dt", "keys", "set", "seed", "max-fixed-steps"}

func (p *program) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check " + p.simArgument(),
		Short: "Look for hidden bugs, by experiment",
		Long: "Look for hidden bugs, by running a sim many times: with systems swapped, at\n" +
			"three frame rates, and twice in the same way.\n\n" +
			"A problem is a bug, and makes the exit status 1. A note may be meant. Only code\n" +
			"that runs is checked, so give a game some input, with --keys or a recording.",
		Example: p.examples(
			"$ check SIM",
			"$ check SIM --keys KeyD@1-60,Space@12 --frames 120",
			"$ check --recording play.esrec",
			"$ check SIM --strict --json"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	typedFrames := cmd.Flags().String("frames", "", "check `N` frames (default 600, or all of the keys or the recording)")
	recording := cmd.Flags().String("recording", "", "take the input, edits and settings from the recording `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print the findings as one JSON array")
	strict := cmd.Flags().Bool("strict", false, "fail on notes too")
	flags := p.addShapeFlags(cmd, "record")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		frames, err := parseWhole("--frames", *typedFrames, 1, mostCheckedFrames)
		if err != nil && cmd.Flags().Changed("frames") {
			return err
		}
		run, err := p.loadChecked(cmd, flags, *recording, args)
		if err != nil {
			return err
		}
		if last := run.Spec.Keys.LastFrame(); frames == 0 && last > 540 {
			frames = min(last+60, 6*600) // with a second to see what the last key does
		}
		start := time.Now()
		report, err := p.check(cmd.Context(), run, frames)
		if err != nil {
			return err
		}
		view := findingsView{files: run.Sim.Files, sim: run.Spec.Sim, opener: p.opener(cmd, run.Spec)}
		if *asJSON {
			err = view.writeJSON(p.stdout, report.Findings)
			view.writeSummary(p.stderr, run.Sim.Name, report, time.Since(start))
		} else {
			view.writeText(p.stdout, report.Findings)
			view.writeSummary(p.stdout, run.Sim.Name, report, time.Since(start))
		}
		if slices.ContainsFunc(report.Findings, func(f debug.Finding) bool { return f.IsProblem() || *strict }) {
			return errReported
		}
		return err
	}
	return cmd
}

// loadChecked also takes a recording in the place of the sim.
func (p *program) loadChecked(cmd *cobra.Command, flags *shape, recording string, args []string) (*launch.Run, error) {
	if !cmd.Flags().Changed("recording") {
		if len(args) == 0 || !strings.EqualFold(filepath.Ext(args[0]), ".esrec") {
			return p.load(flags, args)
		}
		recording, args = args[0], nil
	}
	if recording == "" {
		return nil, wrongCall("--recording needs the name of a file")
	}
	if i := slices.IndexFunc(shapingFlags, cmd.Flags().Changed); i >= 0 {
		return nil, wrongCall("a recording has its own input and settings, so leave out --%s", shapingFlags[i])
	}
	return p.loadSpec(launch.Spec{Recording: recording, Sim: strings.Join(args, "")})
}

func (p *program) check(ctx context.Context, run *launch.Run, frames int) (report debug.Report, err error) {
	var latest atomic.Pointer[debug.Status]
	latest.Store(&debug.Status{})
	result := make(chan debug.Report, 1)
	err = p.supervise(ctx, func() debug.Status { return *latest.Load() }, func(ctx context.Context) error {
		report, err := debug.Check(ctx, run.Options(), frames, func(status debug.Status) { latest.Store(&status) })
		result <- report
		return err
	})
	if err != nil {
		return debug.Report{}, err
	}
	return <-result, nil
}

// opener returns the words of the command that opens the sandbox on the same run.
func (p *program) opener(cmd *cobra.Command, spec launch.Spec) []string {
	words := []string{p.name}
	if spec.Recording != "" {
		words = append(words, "replay", unlikeFlag(spec.Recording))
	}
	if args := cmd.Flags().Args(); len(args) > 0 && args[0] != spec.Recording {
		words = append(words, unlikeFlag(args[0]))
	} else if spec.Recording == "" {
		words = append(words, spec.Sim)
	}
	for _, name := range shapingFlags {
		flag := cmd.Flags().Lookup(name)
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.Changed {
				words = append(words, "--"+name, value)
			}
		}
	}
	return words
}

func unlikeFlag(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
