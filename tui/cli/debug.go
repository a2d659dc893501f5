package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const maxInputLine = 1 << 20

func (p *program) debugCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "debug " + p.simArgument() + " [-e LINE]...",
		Short: "Run console lines on a sim, without the sandbox",
		Long: "Run console lines on a sim, from frame 0 or from where a file was shared.\n" +
			"Without -e they come from standard input, and a terminal gets a prompt. The\n" +
			"line `help` lists the others.\n\n" +
			"Only answers go to standard output. News and the sim's log go to standard error.",
		Example: p.examples(
			"$ debug SIM -e 'goto 60' -e hash",
			"$ debug SIM --keys KeyD@1-30 -e 'goto 60' -e 'why Player.Transform.position.x'",
			"$ debug SIM < lines.txt"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	lines := cmd.Flags().StringArrayP("execute", "e", nil, "run a console `LINE`")
	spec := p.addShapeFlags(cmd)
	addRecordFlag(cmd, spec)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		run, err := p.load(cmd, *spec, args)
		if err != nil {
			return err
		}
		return withTimeline(cmd.Context(), run, run.Options(), p.newReporter(p.stderr), func(timeline *debugger.Timeline) error {
			if bookmark := run.Bookmark(); bookmark != nil {
				printLines(p.stderr, bookmark.Note)
			}
			timeline.Plots.Set(run.Sim.Plots)
			return console{p, timeline}.run(cmd.Context(), *lines)
		})
	}
	return cmd
}

// A console runs lines on a timeline.
type console struct {
	*program
	timeline *debugger.Timeline
}

func (c console) run(ctx context.Context, lines []string) error {
	err := c.supervise(ctx, c.timeline.Status, c.timeline.Resume)
	switch {
	case err != nil:
		return err
	case len(lines) > 0:
		for i := 0; err == nil && i < len(lines); i++ {
			err = c.exec(ctx, lines[i])
		}
		return err
	case term.IsTerminal(int(os.Stdin.Fd())) && c.stderr.terminal:
		return c.prompt(ctx)
	}
	return c.read(ctx, os.Stdin)
}

func (c console) exec(ctx context.Context, line string) error {
	return c.supervise(ctx, c.timeline.Status, func(ctx context.Context) error {
		reply, err := c.timeline.Exec(ctx, line)
		printLines(c.stderr, reply.News)
		printLines(c.stdout, reply.Answer)
		return err
	})
}

func printLines(w io.Writer, lines string) {
	if lines != "" {
		fmt.Fprintln(w, strings.TrimSuffix(lines, "\n"))
	}
}

// read stops at the first line that fails, since the later ones depend on it.
func (c console) read(ctx context.Context, input io.Reader) error {
	lines := bufio.NewScanner(userfile.Text(input))
	lines.Buffer(nil, maxInputLine)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if isQuit(line) {
			return nil
		}
		if err := c.exec(ctx, line); err != nil {
			return fmt.Errorf("line %d of standard input: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d of standard input is longer than the limit of %d KiB", number, maxInputLine>>10)
	}
	return lines.Err()
}

func isQuit(line string) bool {
	return strings.EqualFold(line, "quit") || strings.EqualFold(line, "exit")
}
