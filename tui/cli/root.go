package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
)

const module = crash.Module

// rootCommand is the sandbox, with the other commands under it.
func (p *program) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click on Windows opens the menu
	root := p.sandboxCommand()
	root.AddCommand(p.commands()...)
	root.Version = version()
	root.SetVersionTemplate("ecs-sandbox {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.SetHelpCommand(helpCommand())
	addCompletionCommand(root)
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		guardSingleFlags(cmd)
		cmd.Flags().SortFlags = false
		cmd.Flags().BoolP("help", "h", false, "show this help")
	}
	root.Flags().Bool("version", false, "show the version")
	return root
}

// releaseVersion is set by the linker in the programs that people download.
var releaseVersion string

// version returns the version of this module, even in a user's program that imports it.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Replace == nil && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
