package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// maxCheckedFrames is an hour of play. A check runs its frames a dozen times or more.
const maxCheckedFrames = 216_000

func (p *program) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check " + p.simArgument(),
		Short: "Look for hidden bugs, by experiment",
		Long: "Look for hidden bugs, by running a sim many times: with systems swapped, at\n" +
			"three frame rates, and twice in the same way.\n\n" +
			"A problem is a bug, and makes the exit status 1. A note may be on purpose. Only\n" +
			"code that runs is checked, so give a game some input, with --keys or a recording.\n\n" +
			strings.Join(text.Wrap("The kinds of finding are "+strings.Join(check.Kinds, ", ")+".", 78), "\n"),
		Example: p.examples(
			"$ check SIM",
			"$ check SIM --keys KeyD@1-60,Space@12 --frames 120",
			"$ check --recording play.esrec",
			"$ check SIM --skip order",
			"$ check SIM --strict --json"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	var frames int
	addWholeFlag(cmd, &frames, "frames", 1, maxCheckedFrames, "check `N` frames (default 600, or all of the keys or the recording)")
	recording := cmd.Flags().String("recording", "", "take the input, edits and settings from the recording `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print the findings as one JSON array")
	strict := cmd.Flags().Bool("strict", false, "fail on notes too")
	only := cmd.Flags().StringSlice("only", nil, "look only for findings of this `KIND`")
	skip := cmd.Flags().StringSlice("skip", nil, "do not look for findings of this `KIND`")
	for _, name := range []string{"only", "skip"} {
		completeFlag(cmd, name, cobra.FixedCompletions(check.Kinds, cobra.ShellCompDirectiveNoFileComp))
	}
	spec := p.addShapeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		skipped, err := skippedKinds(*only, *skip)
		if err != nil {
			return err
		}
		run, err := p.loadChecked(cmd, *spec, *recording, args)
		if err != nil {
			return err
		}
		frames = cmp.Or(frames, framesForKeys(run.Spec.Keys))
		start := time.Now()
		view := findingsView{files: run.Sim.Files, sim: run.Spec.Sim, opener: p.opener(cmd, run.Spec)}
		options := check.Options{Skip: skipped}
		if !*asJSON {
			options.OnFinding = func(f check.Finding) { view.writeText(p.stdout, f) }
		}
		report, err := p.check(cmd.Context(), run, frames, options)
		if err != nil {
			return err
		}
		if *asJSON {
			view.writeJSON(p.stdout, report.Findings)
			view.writeSummary(p.stderr, run.Sim.Name, report, time.Since(start))
		} else {
			view.writeSummary(p.stdout, run.Sim.Name, report.Folded(), time.Since(start))
		}
		if slices.ContainsFunc(report.Findings, func(f check.Finding) bool { return f.IsProblem() || *strict }) {
			return errReported
		}
		return nil
	}
	return cmd
}

// skippedKinds turns --only and --skip into the kinds of finding to leave out.
func skippedKinds(only, skip []string) (skipped []string, err error) {
	if err := cmp.Or(chooseKinds("--only", only), chooseKinds("--skip", skip)); err != nil {
		return nil, err
	}
	for _, kind := range check.Kinds {
		if slices.Contains(skip, kind) || len(only) > 0 && !slices.Contains(only, kind) {
			skipped = append(skipped, kind)
		}
	}
	if len(skipped) == len(check.Kinds) {
		return nil, wrongCall("--only and --skip leave nothing to look for")
	}
	return skipped, nil
}

// chooseKinds gives each typed kind its proper spelling.
func chooseKinds(flag string, typed []string) (err error) {
	for i := 0; err == nil && i < len(typed); i++ {
		typed[i], err = choose(flag, typed[i], check.Kinds)
	}
	return err
}

// loadChecked loads the sim to check. A recording can take its place.
func (p *program) loadChecked(cmd *cobra.Command, spec launch.Spec, recording string, args []string) (*launch.Run, error) {
	if !cmd.Flags().Changed("recording") {
		if len(args) == 0 || !strings.EqualFold(filepath.Ext(args[0]), ".esrec") {
			return p.load(cmd, spec, args)
		}
		recording, args = args[0], nil
	}
	if recording == "" {
		return nil, wrongCall("--recording needs the name of a file")
	}
	if i := slices.IndexFunc(shapeFlags, cmd.Flags().Changed); i >= 0 {
		return nil, wrongCall("a recording has its own input and settings, so leave out --%s", shapeFlags[i])
	}
	return p.loadSpec(launch.Spec{Recording: recording, Sim: p.simNamed(strings.Join(args, ""))})
}

func (p *program) check(ctx context.Context, run *launch.Run, frames int, options check.Options) (check.Report, error) {
	var latest atomic.Pointer[history.Status]
	latest.Store(&history.Status{})
	options.Progress = func(status history.Status) { latest.Store(&status) }
	var report check.Report
	err := p.supervise(ctx, func() history.Status { return *latest.Load() }, func(ctx context.Context) (err error) {
		report, err = debugger.Check(ctx, run.Options(), frames, options)
		return err
	})
	if err != nil {
		return check.Report{}, err
	}
	return report, nil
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
	for _, name := range shapeFlags {
		if flag, ok := cmd.Flag(name).Value.(*checkedFlag); ok {
			for _, value := range flag.typed {
				words = append(words, "--"+name, value)
			}
		}
	}
	return words
}

// unlikeFlag returns a path in a form that is not read as a flag.
func unlikeFlag(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
