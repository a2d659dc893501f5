package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func (p *program) orderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "order " + p.simArgument(),
		Short: "Print a sim's systems in running order",
		Long: "Print a sim's systems in running order, schedule by schedule, with the\n" +
			"constraints that placed them. No system runs.",
		Example:           p.examples("$ order SIM", "$ order SIM --format mermaid > order.mmd"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	formats := []string{"text", "mermaid"}
	typed := cmd.Flags().String("format", formats[0], "the `FORMAT`: text or mermaid")
	completeFlag(cmd, "format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	flags := p.addShapeFlags(cmd, "dt", "keys", "record")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := choose("format", *typed, formats...)
		if err != nil {
			return err
		}
		run, err := p.load(flags, args)
		if err != nil {
			return err
		}
		options := run.Options()
		options.Budget, options.OnNote = -1, p.newReporter(p.stderr).note
		timeline, err := run.Open(cmd.Context(), options)
		if err != nil {
			return err
		}
		if systems := timeline.World().Systems(); format == "mermaid" {
			writeMermaid(p.stdout, systems)
		} else {
			p.printTable(orderRows(systems))
		}
		return nil
	}
	return cmd
}

func orderRows(systems []inspect.System) [][]string {
	var rows [][]string
	for i, system := range systems {
		if i == 0 || system.Schedule != systems[i-1].Schedule {
			rows = append(rows, []string{system.Schedule.String()})
		}
		var remarks []string
		for _, constraint := range system.Constraints {
			remarks = append(remarks, constraint.String())
		}
		for _, trait := range []struct {
			has  bool
			word string
		}{{system.Async, "async"}, {system.Conditional, "conditional"}, {system.Disabled, "disabled"}, {system.Builtin, "built in"}} {
			if trait.has {
				remarks = append(remarks, trait.word)
			}
		}
		rows = append(rows, []string{"  " + system.Label, strings.Join(remarks, ", ")})
	}
	return rows
}

// writeMermaid draws the running order with plain arrows, and constraints with dotted ones.
func writeMermaid(w io.Writer, systems []inspect.System) {
	fmt.Fprintln(w, "flowchart TD")
	for i, system := range systems {
		if i == 0 || system.Schedule != systems[i-1].Schedule {
			fmt.Fprintf(w, "  subgraph %s\n", system.Schedule)
		}
		fmt.Fprintf(w, "    s%d[\"%s\"]\n", i, mermaidText(system.Label))
		if i == len(systems)-1 || system.Schedule != systems[i+1].Schedule {
			fmt.Fprintln(w, "  end")
		}
	}
	for i := 1; i < len(systems); i++ {
		fmt.Fprintf(w, "  s%d --> s%d\n", i-1, i)
	}
	for i, system := range systems {
		for _, constraint := range system.Constraints {
			for j, other := range systems {
				switch {
				case other.Name != constraint.Other || other.Schedule != system.Schedule:
				case constraint.Before:
					fmt.Fprintf(w, "  s%d -. runBefore .-> s%d\n", i, j)
				default:
					fmt.Fprintf(w, "  s%d -. runAfter .-> s%d\n", j, i)
				}
			}
		}
	}
}

// mermaidText writes as an entity code whatever Mermaid, Markdown or HTML could give a meaning to.
func mermaidText(name string) string {
	var b strings.Builder
	letters := []rune(text.Safe(name))
	for i, r := range letters {
		inner := i > 0 && i < len(letters)-1
		if unicode.IsLetter(r) || unicode.IsDigit(r) || inner && strings.ContainsRune(" ._-", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
