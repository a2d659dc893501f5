package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

func (p *program) orderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "order " + p.simArgument(),
		Short: "Print a sim's systems in running order",
		Long: "Print a sim's systems in running order, schedule by schedule, with the\n" +
			"constraints, sets and conditions that place them. Observers come last, under\n" +
			"what sets them off.\n\n" +
			"--format stages says which systems could run at the same time, and why the\n" +
			"others wait. It runs the sim first, to see what its commands change. With any\n" +
			"other format, no system runs.",
		Example:           p.examples("$ order SIM", "$ order SIM --format stages --keys Space@1-60", "$ order SIM --format mermaid > order.mmd"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	format := addChoiceFlag(cmd, "format", "text", []string{"text", "mermaid", "stages"}, "the `FORMAT`: text, mermaid or stages")
	frames := addTrialFrames(cmd, 0)
	spec := p.addShapeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, flag := range []string{"frames", "dt", "keys"} {
			if cmd.Flags().Changed(flag) && *format != "stages" {
				return wrongCall("--%s goes with --format stages. For any other format, no system runs", flag)
			}
		}
		run, err := p.load(cmd, *spec, args)
		if err != nil {
			return err
		}
		if *format == "stages" {
			return p.printStages(cmd.Context(), run, *frames)
		}
		options := run.Options()
		options.Budget, options.OnNote = -1, p.newReporter(p.stderr).note
		timeline, err := run.Open(cmd.Context(), options)
		if err != nil {
			return err
		}
		systems := slices.Concat(timeline.World().Systems(), timeline.World().Observers())
		if *format == "mermaid" {
			writeMermaid(p.stdout, systems)
		} else {
			p.printTable(orderRows(systems))
		}
		return nil
	}
	return cmd
}

func (p *program) printStages(ctx context.Context, run *launch.Run, frames int) error {
	return p.withTrial(ctx, run, frames, func(timeline *debugger.Timeline, runFrames func() error) error {
		err := runFrames()
		if err == nil {
			fmt.Fprintln(p.stdout, debugger.DescribeStages(timeline.World()))
		}
		return err
	})
}

func orderRows(systems []inspect.System) [][]string {
	var rows [][]string
	for i, system := range systems {
		if beginsGroup(systems, i) {
			rows = append(rows, []string{system.Heading()})
		}
		var remarks []string
		if system.Title() != system.Label {
			remarks = append(remarks, "called "+system.Title())
		}
		if system.Chained {
			remarks = append(remarks, "in the chain "+system.Set)
		} else if system.Set != "" {
			remarks = append(remarks, "in the set "+system.Set)
		}
		remarks = append(remarks, english.Words(system.Constraints, declare.Constraint.String)...)
		for _, trait := range []struct {
			has  bool
			word string
		}{{system.Async, "async"}, {system.Disabled, "disabled"}, {system.Builtin, "built in"}} {
			if trait.has {
				remarks = append(remarks, trait.word)
			}
		}
		if len(system.Conditions) > 0 {
			remarks = append(remarks, "conditional on "+strings.Join(system.Conditions, " and "))
		}
		rows = append(rows, []string{"  " + system.Label, strings.Join(remarks, ", ")})
	}
	return rows
}

// beginsGroup reports whether a system is the first under its heading. It is also true at the end of the list.
func beginsGroup(systems []inspect.System, i int) bool {
	return i == 0 || i == len(systems) || systems[i].Heading() != systems[i-1].Heading()
}

// writeMermaid draws the running order with plain arrows, and what is declared with dotted ones.
// The groups that run only on an occasion stand apart.
func writeMermaid(w io.Writer, systems []inspect.System) {
	fmt.Fprintln(w, "flowchart TD")
	for i, system := range systems {
		switch {
		case beginsGroup(systems, i) && isOccasional(system):
			fmt.Fprintf(w, "  subgraph g%d[\"%s\"]\n", i, mermaidText(system.Heading()))
		case beginsGroup(systems, i):
			fmt.Fprintf(w, "  subgraph %s\n", system.Schedule)
		}
		fmt.Fprintf(w, "    s%d[\"%s\"]\n", i, mermaidText(system.Label))
		if beginsGroup(systems, i+1) {
			fmt.Fprintln(w, "  end")
		}
	}
	lastRegular := -1
	for i, system := range systems {
		previous := i - 1
		if !isOccasional(system) {
			previous, lastRegular = lastRegular, i
		}
		if previous >= 0 && (!isOccasional(system) || !beginsGroup(systems, i)) {
			fmt.Fprintf(w, "  s%d --> s%d\n", previous, i)
		}
	}
	for i := range systems {
		writeDeclaredArrows(w, systems, i)
	}
}

func isOccasional(system inspect.System) bool {
	return system.Schedule == inspect.Transition || system.Schedule == inspect.Observer
}

// writeDeclaredArrows draws the constraints of one system, and its place in a chain.
func writeDeclaredArrows(w io.Writer, systems []inspect.System, i int) {
	system, chainedTo := systems[i], -1
	for _, constraint := range system.Constraints {
		for j, other := range systems {
			switch {
			case other.Name != constraint.Other && other.Set != constraint.Other:
			case constraint.Before && slices.Contains(other.Follows, system.Label):
				fmt.Fprintf(w, "  s%d -. runBefore .-> s%d\n", i, j)
			case !constraint.Before && slices.Contains(system.Follows, other.Label):
				fmt.Fprintf(w, "  s%d -. runAfter .-> s%d\n", j, i)
			}
		}
	}
	for j, other := range systems[:i] {
		if system.Chained && other.Set == system.Set && slices.Contains(system.Follows, other.Label) {
			chainedTo = j
		}
	}
	if chainedTo >= 0 {
		fmt.Fprintf(w, "  s%d -. chain .-> s%d\n", chainedTo, i)
	}
}

// mermaidText escapes each character that could have a meaning in Mermaid, Markdown or HTML.
func mermaidText(name string) string {
	var b strings.Builder
	letters := []rune(english.Safe(name))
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
