package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func (p *program) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a sim of your own",
		Long: "Write a small, commented sim into a folder: a TypeScript project, which reloads\n" +
			"whenever you save, or a Go program. Both come with tests. For a class, write an exercise\n" +
			"or a lesson instead. No file is ever overwritten.",
		Example:           p.examples("$ new mine && "+p.name+" mine", "$ new mine --go", "$ new week3/01-fall --exercise"),
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	inGo := cmd.Flags().Bool("go", false, "write a Go program")
	asExercise := cmd.Flags().Bool("exercise", false, "write an exercise: a task, a stub, tests and a model answer")
	asLesson := cmd.Flags().Bool("lesson", false, "write a lesson and its script")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := args[0]
		if strings.TrimSpace(dir) == "" {
			return wrongCall("the folder needs a name, as in `%s new mine`", p.name)
		}
		switch {
		case *inGo && (*asExercise || *asLesson) || *asExercise && *asLesson:
			return wrongCall("choose one of --go, --exercise and --lesson")
		case *inGo:
			return p.newGoProgram(dir)
		case *asExercise:
			return p.newExercise(dir)
		case *asLesson:
			return p.newLesson(dir)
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
