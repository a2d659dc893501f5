package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A tester runs the command test.
type tester struct {
	*program
	launcher launch.Launcher
	paths    []string
	// sim, if it is set, takes the place of each file's own.
	sim    string
	asJSON bool
}

// A suite is a test file, with the sim to run it on.
type suite struct {
	*estest.File
	sim string
}

// A testLine is one element of `test --json`.
type testLine struct {
	File    string `json:"file"`
	Name    string `json:"name"`
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
}

func (p *program) testCommand() *cobra.Command {
	t := tester{program: p}
	cmd := &cobra.Command{
		Use:   "test [PATH]...",
		Short: "Run the tests of a sim",
		Long: "Run .estest files: console lines with assertions. A folder stands for all the test\n" +
			"files below it, and the default is the current one.\n\n" +
			"The exit status is 1 if a test fails, and 2 for a mistake in a file or if there are no tests.",
		Example: p.examples("$ test", "$ test mine --watch", "$ test fall.estest --sim other.ts", "$ test fall.estest --open 2"),
	}
	cmd.Flags().StringVar(&t.sim, "sim", "", "test `SIM`, and not the one that each file names")
	cmd.Flags().BoolVar(&t.asJSON, "json", false, "print one JSON array of the results")
	watch := cmd.Flags().Bool("watch", false, "run them again after every save")
	open := cmd.Flags().String("open", "", "open the sandbox where the file's `N`th test ends")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if t.launcher, err = p.launcher(); err != nil {
			return err
		}
		if t.paths = args; len(args) == 0 {
			t.paths = []string{"."}
		}
		if !*watch || !p.isGoFolder(t.sim) {
			t.sim = p.simNamed(t.sim)
		}
		switch opening := cmd.Flags().Changed("open"); {
		case opening && (*watch || t.asJSON):
			return wrongCall("--open opens the sandbox, and takes no --watch and no --json")
		case opening:
			return t.open(cmd.Context(), *open)
		case *watch && p.child == nil:
			return p.interruptibly(cmd.Context(), t.watch)
		}
		return p.interruptibly(cmd.Context(), t.run)
	}
	return cmd
}

// suites reads every file before any test runs, so that all mistakes are told at once.
func (t tester) suites() ([]suite, error) {
	paths, err := estest.Find(expandPatterns(t.paths))
	if err != nil {
		return nil, callError{err}
	}
	if len(paths) == 0 {
		return nil, wrongCall("there is no %s file below %s. A project from `%s new` has one to start from",
			estest.Extension, strings.Join(t.paths, " or "), t.name)
	}
	if err := t.checkSim(); err != nil {
		return nil, err
	}
	var suites []suite
	var mistakes []error
	for _, path := range paths {
		s, err := t.read(path)
		suites, mistakes = append(suites, s), append(mistakes, err)
	}
	if err := errors.Join(mistakes...); err != nil {
		return nil, callError{err}
	}
	return suites, nil
}

// checkSim refuses a --sim that does not exist. One that exists and does not load only fails its tests.
func (t tester) checkSim() error {
	if _, err := os.Stat(t.sim); t.sim == "" || err == nil {
		return nil
	}
	_, err := t.launcher.Load(launch.Spec{Sim: t.sim})
	return blame("--sim", err)
}

func (t tester) read(path string) (s suite, err error) {
	if s.File, err = estest.Open(path); err != nil {
		return s, err
	}
	s.sim = t.sim
	if s.sim == "" {
		s.sim, err = s.FindSim(t.launcher)
	}
	return s, cmp.Or(err, s.CheckRecordings())
}

func (t tester) run(ctx context.Context) error {
	suites, err := t.suites()
	if err != nil {
		return err
	}
	var lines []testLine
	failed := 0
	for _, s := range suites {
		for i, test := range s.Tests {
			result, err := estest.Run(ctx, t.launcher, s.sim, test)
			if err != nil {
				return err
			}
			lines = append(lines, testLine{s.Path, test.Name, result.Passed(), result.Message()})
			if !result.Passed() {
				failed++
			}
			if !t.asJSON {
				t.report(s, i, result)
			}
		}
	}
	out := t.stdout
	switch {
	case t.asJSON:
		out.printJSON(lines, "")
	case failed > 0:
		out.printStyled("\n", out.failure(fmt.Sprintf("%d of %s failed", failed, text.Count(len(lines), "test"))))
	default:
		out.printStyled("\n", out.good(text.Count(len(lines), "test")+" passed"))
	}
	if failed > 0 {
		return errReported
	}
	return nil
}

func (t tester) report(s suite, index int, result estest.Result) {
	out := t.stdout
	if index == 0 {
		out.printStyled(out.heading(s.Path))
	}
	const indent = "      "
	if result.Passed() {
		out.printStyled("  ", out.good("✓"), " ", out.plain(result.Test.Name))
		for line := range strings.Lines(result.Message()) {
			out.printStyled(indent, out.warning(strings.TrimSuffix(line, "\n")))
		}
		return
	}
	place := fmt.Sprintf("(line %d)", cmp.Or(result.Failure.Line, result.Test.Line))
	out.printStyled("  ", out.failure("✗ "+result.Test.Name), " ", out.muted(place))
	for line := range strings.SplitSeq(result.Message(), "\n") {
		out.printStyled(indent, out.plain(line))
	}
	if result.Failure.Kind != estest.DoesNotLoad {
		open := fmt.Sprintf("%s test %s --open %d", t.name, shellWord(s.Path), index+1)
		if t.child != nil {
			open += " --sim" + t.ownFolder()
		} else if t.sim != "" {
			open += " --sim " + shellWord(t.sim)
		}
		out.printStyled(indent, out.muted("See it: "), out.name(open))
	}
}

// watch runs the tests after every save. It prints a mistake in a test file, and then waits for the next save too.
func (t tester) watch(ctx context.Context) error {
	run := t.run
	if t.isGoFolder(t.sim) {
		// Each build runs the tests once.
		run = func(ctx context.Context) error {
			_, err := t.runGoProgram(ctx, t.sim)
			return err
		}
	}
	for {
		awaitSave := userfile.Watch(t.watchedPaths()...)
		if err := run(ctx); err != nil && !errors.Is(err, errReported) && ctx.Err() == nil {
			fmt.Fprintf(t.stderr, "%s: %v\n", t.name, err)
		}
		t.stderr.printStyled(t.stderr.muted("Waiting for a save. Ctrl+C ends it."), "\n")
		if err := awaitSave(ctx); err != nil {
			return err
		}
	}
}

// watchedPaths adds the folders of the sims and the recordings, which may lie elsewhere.
func (t tester) watchedPaths() []string {
	watched := expandPatterns(t.paths)
	paths, _ := estest.Find(watched) // The run that follows reports any error.
	for _, path := range paths {
		s, _ := t.read(path)
		switch info, err := os.Stat(s.sim); {
		case err != nil:
			watched = append(watched, filepath.Dir(path))
		case info.IsDir():
			watched = append(watched, s.sim)
		default:
			watched = append(watched, filepath.Dir(s.sim))
		}
		for i := 0; s.File != nil && i < len(s.Tests); i++ {
			if recording := s.Tests[i].Spec.Recording; recording != "" {
				watched = append(watched, recording)
			}
		}
	}
	return watched
}

// open runs one test, and opens the sandbox at the position where it ended.
func (t tester) open(ctx context.Context, typed string) error {
	suites, err := t.suites()
	if err != nil {
		return err
	}
	if len(suites) > 1 {
		return wrongCall("--open needs one file, as in `%s test %s --open %s`", t.name, shellWord(suites[0].Path), typed)
	}
	number, err := parseWhole("--open", typed, 1, len(suites[0].Tests))
	if err != nil {
		return err
	}
	result, err := estest.Run(ctx, t.launcher, suites[0].sim, suites[0].Tests[number-1])
	if err != nil {
		return err
	}
	return t.openSandbox(ctx, optionsAt(result), "test "+shellWord(suites[0].Path))
}

// optionsAt open the sandbox where a test has ended.
func optionsAt(result estest.Result) tui.Options {
	options := tui.Options{Spec: result.Spec, Lines: result.Lines, Paused: true}
	if !result.Passed() {
		options.Reveal = result.Failure.Subject
	}
	return options
}
