package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func (p *program) markCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mark TESTS ANSWER...",
		Short: "Run one set of tests on many answers",
		Long: "Run the tests with each answer, a script or a project, as the sim.\n\n" +
			"TESTS is an .estest file, an exercise's folder, or a built-in exercise's name. Each answer\n" +
			"has a process of its own, with limits on time and memory. The exit status is 0 whatever the marks.",
		Example: p.examples("$ mark fall.estest answers/*.ts", "$ mark week3/01-fall answers/*.ts --csv > marks.csv"),
	}
	asCSV := cmd.Flags().Bool("csv", false, "print a table for a spreadsheet")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON array, with the reason for each failure")
	timeout := cmd.Flags().Duration("timeout", 10*time.Second, "give each test of each answer this `DURATION`")
	isWorker := cmd.Flags().Bool("worker", false, "")
	cmd.Flags().Lookup("worker").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args = expandPatterns(args)
		switch {
		case *isWorker:
			// Marks do not depend on the settings file.
			return marking.Serve(cmd.Context(), settings.Default().Launcher(), os.Stdin, os.Stdout)
		case len(args) < 2:
			return wrongCall("name the tests and then the answers, as in `%s mark fall.estest answers/*.ts`", p.name)
		case *asCSV && *asJSON:
			return wrongCall("choose one of --csv and --json")
		case *timeout <= 0:
			return wrongCall("--timeout needs a time above zero, such as 30s")
		}
		paper, err := marking.OpenPaper(args[0])
		if err != nil {
			return callError{err}
		}
		marks, err := p.markAll(cmd.Context(), paper, args[1:], *timeout)
		switch {
		case err != nil:
			return err
		case *asCSV:
			return marking.WriteCSV(p.stdout, paper, marks)
		case *asJSON:
			p.stdout.printJSON(marks, "")
		default:
			p.printMarks(paper, marks)
		}
		return nil
	}
	return cmd
}

func (p *program) markAll(ctx context.Context, paper *marking.Paper, answers []string, timeout time.Duration) ([]marking.Mark, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var done atomic.Int64
	var marks []marking.Mark
	marker := marking.Marker{
		Paper: paper, Timeout: timeout, OnMark: func() { done.Add(1) },
		Worker: []string{self, "mark", "--worker"}, Environment: append(os.Environ(), crash.OffVariable+"=1"),
	}
	status := func() history.Status {
		marked := int(done.Load())
		return history.Status{Done: marked, Total: len(answers), Count: fmt.Sprint(marked, " of ", english.Count(len(answers), "answer"))}
	}
	err = p.supervise(ctx, status, func(ctx context.Context) (err error) {
		marks, err = marker.MarkAll(ctx, answers)
		return err
	})
	if err != nil {
		return nil, err
	}
	return marks, nil
}

// printMarks gives each answer a line with its first failure, and then each test a line with its count.
func (p *program) printMarks(paper *marking.Paper, marks []marking.Mark) {
	const maxReason = 100
	out, styles := p.stdout, p.stdout.styles
	width, passes := 0, make([]int, len(paper.Tests.Tests))
	for _, mark := range marks {
		width = max(width, text.Width(english.Safe(mark.Answer)))
	}
	for _, mark := range marks {
		line := []string{styles.name(text.Fit(english.Safe(mark.Answer), width)), fmt.Sprintf("  %d/%d  ", mark.Passed, mark.Total)}
		for i, verdict := range mark.Tests {
			if verdict.Passed {
				passes[i]++
				line = append(line, styles.good("✓"))
			} else {
				line = append(line, styles.failure("✗"))
			}
		}
		if at := slices.IndexFunc(mark.Tests, func(v marking.Verdict) bool { return !v.Passed }); at >= 0 {
			reason, _, _ := strings.Cut(mark.Tests[at].Message, "\n")
			line = append(line, "  ", styles.muted(text.Truncate(english.Safe(reason), maxReason)))
		}
		out.printStyled(line...)
	}
	out.printStyled()
	for i, test := range paper.Tests.Tests {
		count := fmt.Sprintf("%*d of %d pass  ", len(fmt.Sprint(len(marks))), passes[i], len(marks))
		out.printStyled(count, styles.plain(english.Safe(test.Name)))
	}
}
