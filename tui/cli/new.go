package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func (p *program) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a sim of your own",
		Long: "Write a small, commented sim into a folder: a TypeScript project, which reloads\n" +
			"whenever you save, or a Go program. No file is ever overwritten.",
		Example:           p.examples("$ new mine && "+p.name+" mine", "$ new mine --go"),
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	inGo := cmd.Flags().Bool("go", false, "write a Go program")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := args[0]
		if strings.TrimSpace(dir) == "" {
			return wrongCall("the folder needs a name, as in `%s new mine`", p.name)
		}
		if *inGo {
			return p.newGoProgram(dir)
		}
		if err := script.Scaffold(dir); err != nil {
			return err
		}
		fmt.Fprintf(p.stdout, "Wrote a TypeScript sim to %s. Open it:\n\n  %s %s\n\nThen edit %s. It reloads whenever you save.\n",
			dir, p.name, shellWord(p.asPath(dir)), filepath.Join(dir, "src", "main.ts"))
		return nil
	}
	return cmd
}

// asPath returns a folder's path in a form that no command, flag or built-in sim has.
func (p *program) asPath(dir string) string {
	taken := commandNames(p.rootCommand())
	for _, sim := range p.sims {
		taken = append(taken, strings.ToLower(sim.Name))
	}
	if slices.Contains(taken, strings.ToLower(dir)) || strings.HasPrefix(dir, "-") {
		return "." + string(filepath.Separator) + dir
	}
	return dir
}
