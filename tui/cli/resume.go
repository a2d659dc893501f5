package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

func (p *program) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume [N]",
		Short: "Go on with your latest run",
		Long: "Open your latest run, paused where you left it, with its edits and its past.\n\n" +
			"Every run in the sandbox is kept as it goes, so this also works after a crash.\n" +
			"N chooses an earlier one, by its number in --list.",
		Example:           p.examples("$ resume", "$ resume --list", "$ resume 3"),
		Args:              arguments(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	list := cmd.Flags().Bool("list", false, "list the runs that are kept")
	options := addScreenFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		runs := kept.NewStore(p.runsFolder()).List()
		options.Resume = 1
		switch {
		case *list && len(args) > 0:
			return wrongCall("--list lists all the runs, and takes no number")
		case *list:
			p.listRuns(runs)
			return nil
		case len(runs) == 0:
			return fmt.Errorf("no run has been kept yet. Start one, as in `%s %s`", p.name, p.sample())
		case len(args) > 0:
			if options.Resume, err = parseWhole("resume", args[0], 1, len(runs)); err != nil {
				return err
			}
		}
		return p.openSandbox(cmd.Context(), *options, "replay "+shellWord(runs[options.Resume-1].Recording)+" --verify")
	}
	return cmd
}

func (p *program) listRuns(runs []kept.Run) {
	var rows [][]string
	for i, run := range runs {
		row := []string{strconv.Itoa(i + 1), run.Name, run.Summary(time.Now())}
		if run.Source != run.Name {
			row = append(row, run.Source)
		}
		rows = append(rows, row)
	}
	p.printTable(rows)
}

// runsFolder is the same for every copy of ecs-sandbox, whatever its file is called.
func (p *program) runsFolder() string {
	if p.official {
		return kept.Folder("ecs-sandbox")
	}
	return kept.Folder(p.name)
}
