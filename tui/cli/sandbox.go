package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

func (p *program) sandboxCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:  p.name + " [SIM]",
		Long: p.introduction(),
		Example: p.examples(
			"$",
			"$ SIM --paused",
			"$ SIM --keys KeyD@1-30 -e 'goto 60'",
			"$ run SIM --frames 600 --json"),
		ValidArgsFunction: p.completeSim,
	}
	options := addScreenFlags(cmd)
	cmd.Flags().BoolVar(&options.Edit, "edit", false, "open the script in the editor, even if it does not load")
	spec := p.addShapeFlags(cmd)
	addRecordFlag(cmd, spec)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		spec.Sim = p.simIn(args)
		if spec.Sim == "" && slices.ContainsFunc([]string{"execute", "keys", "set", "record"}, cmd.Flags().Changed) {
			if p.child != nil {
				return p.chooseInFolder()
			}
			return wrongCall("-e, --keys, --set and --record need a sim. Name one, as in `%s %s`", p.name, p.exampleSim())
		}
		options.Spec = *spec
		typed := p.exampleSim()
		if len(args) > 0 {
			typed = shellWord(args[0])
		}
		err := p.openSandbox(cmd.Context(), *options, "run "+typed+" --frames 60")
		if p.child == nil && trace.DiagnosisOf(err).Source.File != "" && userfile.Exists(spec.Sim) && !options.Edit && terminal.Available() {
			return fmt.Errorf("%w\nTo fix it in the sandbox: %s %s --edit", err, p.name, shellWord(spec.Sim))
		}
		return err
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && !(launch.Launcher{Sims: p.sims}).Knows(args[0]) {
			choices := append(p.simNames(), commandNames(cmd)...)
			return wrongCall("there is no sim, file or command %q.%s", args[0], english.Suggest(args[0], choices))
		}
		return arguments(0, 1)(cmd, args)
	}
	return cmd
}

func (p *program) introduction() string {
	if len(p.sims) == 1 {
		return strings.TrimSuffix(p.sims[0].Name+": "+p.sims[0].Description, ": ") + "\n\n" +
			"Play it, pause it, and step it forwards and backwards. Press ? there for the keys.\n" +
			"SIM can be left out. It can also be a .ts, .js or .esscene file, or a project folder."
	}
	return "Run, step and understand an entity component system, in your terminal.\n\n" +
		"SIM is a built-in sim's name, a .ts, .js or .esscene file, or the folder of a\n" +
		"project or a Go program. Without it, a menu opens.\nPress ? in the sandbox for the keys."
}

// addScreenFlags gives a command the flags that say how the sandbox opens.
func addScreenFlags(cmd *cobra.Command) *tui.Options {
	options := &tui.Options{}
	cmd.Flags().BoolVar(&options.Paused, "paused", false, "stop after Startup, at frame 0")
	cmd.Flags().StringArrayVarP(&options.Lines, "execute", "e", nil, "run a console `LINE` first, to open at a position")
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw without Unicode")
	return options
}

// openSandbox runs the interface. Without a terminal, it points to the headless command.
func (p *program) openSandbox(ctx context.Context, options tui.Options, headless string) error {
	chosen, err := settings.Load(settings.Path())
	if err != nil {
		return err
	}
	if options.Tab = p.tab; p.tab != nil {
		// A tab has no shell to suspend to, and Ctrl+C is pressed there in order to copy.
		chosen.Keys = chosen.Keys.Without("suspend", "quit-now")
	}
	options.Settings, options.Launcher, options.Notice = chosen, p.launcherFor(chosen), cmp.Or(options.Notice, p.folderRemark)
	if folder := p.runsFolder(); folder != "" {
		options.Launcher.Store = kept.NewStore(folder)
	}
	if options.GoFolder = p.child; !p.official || p.child != nil {
		options.Launcher.Build = gofolder.OwnChecksum()
	}
	// A user's own program is about its sims, unless it has been asked for a course.
	options.CourseFirst = p.official || options.Learner != nil
	switch err = tui.Run(ctx, options); {
	case errors.Is(err, terminal.ErrNoTerminal):
		return wrongCall("the sandbox needs a terminal. Without one, use `%s %s`", p.name, headless)
	case errors.Is(err, terminal.ErrInterrupted):
		return &interruption{}
	}
	return err
}
