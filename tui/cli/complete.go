package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// addCompletionCommand adds cobra's command for completion, and makes it refuse an unknown shell.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil && cmd != root {
		cmd.Short = "Print the completion script for a shell"
		cmd.Args = arguments(0, 1)
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return wrongCall("there is no completion for %q.%s", args[0], english.Suggest(args[0], commandNames(cmd)))
		}
	}
}

// completeSim offers the built-in sims. If none fits, the shell offers files.
func (p *program) completeSim(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	choices := english.Words(p.sims, func(sim sims.Sim) string { return cobra.CompletionWithDesc(sim.Name, sim.Description) })
	return startingWith(prefix, choices), cobra.ShellCompDirectiveDefault
}

func (p *program) completeParams(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	var choices []string
	for _, sim := range p.sims {
		if len(p.sims) > 1 && !slices.Contains(args, sim.Name) {
			continue
		}
		for _, param := range sim.Params {
			choices = append(choices, cobra.CompletionWithDesc(param.Name+"=", param.Description))
		}
	}
	return startingWith(prefix, choices), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(flag, complete) // it fails only where the command lacks the flag
}

func startingWith(prefix string, choices []string) []string {
	return slices.DeleteFunc(choices, func(choice string) bool { return !strings.HasPrefix(choice, prefix) })
}
