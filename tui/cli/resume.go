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
		Use:   "resume [FOLDER] [N]",
		Short: "Go on with your latest run",
		Long: "Open your latest run, paused where you left it, with its edits and its past.\n\n" +
			"Every run in the sandbox is kept as it goes, so this also works after a crash.\n" +
			"N chooses an earlier one, by its number in --list. A Go program has runs of its\nown, which FOLDER chooses.",
		Example:           p.examples("$ resume", "$ resume --list", "$ resume 3"),
		Args:              arguments(0, 2),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	list := cmd.Flags().Bool("list", false, "list the runs that are kept")
	options := addScreenFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if args, err = p.afterFolder(args); err != nil {
			return err
		}
		runs := kept.NewStore(p.runsFolder()).List()
		options.Resume = 1
		switch {
		case *list && len(args) > 0:
			return wrongCall("--list lists all the runs, and takes no number")
		case *list:
			p.listRuns(runs)
			return nil
		case len(runs) == 0:
			return fmt.Errorf("no run has been kept yet. Start one, as in `%s %s`", p.name, p.exampleSim())
		case len(args) > 0:
			if options.Resume, err = parseWhole("resume", args[0], 1, len(runs)); err != nil {
				return err
			}
		}
		return p.openSandbox(cmd.Context(), *options, "replay "+shellWord(runs[options.Resume-1].Recording)+p.ownFolder()+" --verify")
	}
	return cmd
}

// afterFolder returns the arguments that follow the folder of a Go program, and leaves the command to that program.
func (p *program) afterFolder(args []string) ([]string, error) {
	if len(args) == 0 {
		return nil, nil
	}
	switch _, notNumber := strconv.Atoi(args[0]); {
	case p.isOwnFolder(args[0]):
		return args[1:], nil
	case notNumber != nil && p.isGoFolder(args[0]):
		p.becomeGoProgram(args[0])
	case len(args) > 1:
		return nil, wrongCall("%q is one argument too many, since %s is not the folder of a Go program", args[1], args[0])
	}
	return args, nil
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
	return kept.Folder(ownName())
}
