package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

type markFlags struct {
	class, tests, output, open string
	asCSV, asJSON, isWorker    bool
	timeout                    time.Duration
}

func (p *program) markCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mark TESTS [ANSWER]...",
		Short: "Run one set of tests on many answers",
		Long: "Run the tests with each answer as the sim. An answer is a script, a folder or a zip.\n\n" +
			"TESTS is an .estest file, the folder of an exercise or a course, or a built-in exercise's name,\n" +
			"or several with commas. Each answer has a process of its own, with limits on time and memory.\n" +
			"The exit status is 0 whatever the marks.",
		Example: p.examples("$ mark fall.estest answers/*.ts", "$ mark freeze,drip --class export.zip -o marks.csv", "$ mark freeze --class export.zip --open 'Learner A'"),
	}
	flags := markFlags{timeout: 10 * time.Second}
	cmd.Flags().StringVar(&flags.class, "class", "", "mark each learner in `PATH`: an export of Canvas or Moodle, or a plain folder")
	cmd.Flags().StringVar(&flags.tests, "tests", "", "also run the tests in `FILE`")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write a table for a spreadsheet to `FILE`")
	cmd.Flags().StringVar(&flags.open, "open", "", "open the answer of the learner `NAME` at its first failed test")
	cmd.Flags().BoolVar(&flags.asCSV, "csv", false, "print a table for a spreadsheet")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON array, with the reason for each failure")
	addFlag(cmd, "timeout", "give each test of each answer this `DURATION` (default 10s)", func(typed string) (err error) {
		if flags.timeout, err = time.ParseDuration(strings.TrimSpace(typed)); err != nil || flags.timeout <= 0 {
			return wrongCall("--timeout needs a time above zero with its unit, such as 30s, not %q", typed)
		}
		return nil
	})
	cmd.Flags().BoolVar(&flags.isWorker, "worker", false, "")
	cmd.Flags().Lookup("worker").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args = expandPatterns(args)
		if flags.output == "-" {
			flags.output, flags.asCSV = "", true
		}
		opening := cmd.Flags().Changed("open")
		switch {
		case flags.isWorker:
			// Marks do not depend on the settings file.
			return marking.Serve(cmd.Context(), settings.Default().Launcher(), os.Stdin, os.Stdout)
		case flags.class != "" && len(args) != 1:
			return wrongCall("with --class, name only the tests, as in `%s mark freeze,drip --class export.zip`", p.name)
		case flags.class == "" && len(args) < 2:
			return wrongCall("name the tests and then the answers, as in `%s mark fall.estest answers/*.ts`, or give --class", p.name)
		case flags.asCSV && flags.asJSON:
			return wrongCall("choose one of --csv and --json")
		case opening && (flags.asCSV || flags.asJSON || flags.output != ""):
			return wrongCall("--open opens the sandbox, and takes no --csv, no --json and no -o")
		}
		papers, err := marking.OpenPapers(args[0], flags.tests)
		if err != nil {
			return callError{err}
		}
		p.mentionIncluded(papers)
		class, release, err := p.submissions(args, flags.class)
		if err != nil {
			return callError{err}
		}
		defer release()
		if opening {
			return p.openAnswer(cmd.Context(), papers, class, flags.open)
		}
		return p.mark(cmd.Context(), papers, class, flags)
	}
	return cmd
}

// submissions returns those in an export, or else one for each argument after the tests.
func (p *program) submissions(args []string, export string) (class []submission.Submission, release func(), err error) {
	if export != "" {
		return submission.OpenClass(export)
	}
	for _, path := range args[1:] {
		s, err := submission.Open(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w. Use `%s mark %s --class %s`", path, err, p.name, shellWord(args[0]), shellWord(path))
		}
		class = append(class, s)
	}
	return class, func() {}, nil
}

func (p *program) mark(ctx context.Context, papers []*marking.Paper, class []submission.Submission, flags markFlags) (err error) {
	var sheet *userfile.Sheet
	if flags.output != "" {
		if sheet, err = userfile.NewSheet(flags.output, marking.Table); err != nil {
			return err
		}
		defer sheet.Close()
	}
	marks, err := p.markAll(ctx, papers, class, flags.timeout)
	if err != nil {
		return err
	}
	p.warnOfMisnamed(marks)
	if sheet != nil {
		if err := marking.WriteCSV(sheet, marks); err != nil {
			return err
		}
		if err := sheet.Save(); err != nil {
			return err
		}
	}
	switch {
	case flags.asCSV:
		return marking.WriteCSV(p.stdout, marks)
	case flags.asJSON:
		p.stdout.printJSON(marks, "")
	default:
		p.printMarks(marks)
	}
	return nil
}

func (p *program) markAll(ctx context.Context, papers []*marking.Paper, class []submission.Submission, timeout time.Duration) ([]marking.Mark, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var done atomic.Int64
	var marks []marking.Mark
	marker := marking.Marker{
		Papers: papers, Timeout: timeout, OnMark: func() { done.Add(1) },
		Worker: []string{self, "mark", "--worker"}, Environment: append(os.Environ(), crash.OffVariable+"=1"),
	}
	status := func() history.Status {
		marked := int(done.Load())
		return history.Status{Done: marked, Total: len(class), Count: fmt.Sprint(marked, " of ", english.Count(len(class), "answer"))}
	}
	err = p.supervise(ctx, status, func(ctx context.Context) (err error) {
		marks, err = marker.MarkAll(ctx, class)
		return err
	})
	if err != nil {
		return nil, err
	}
	return marks, nil
}
