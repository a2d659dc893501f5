package estest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

const (
	version  = 1
	maxBytes = 1 << 20
	maxTests = 1000
)

var (
	// runFields shape a test's run, so they come before its first console line.
	runFields = []string{"dt", "keys", "seed", "set", "recording"}
	allFields = slices.Concat([]string{"tests", "sim", "test", "hint"}, runFields)
	// No console line begins with a word and a colon.
	fieldLine = regexp.MustCompile(`^([A-Za-z-]+)\s*:(.*)$`)
)

// Open reads a test file. Every error is a [*userfile.Mistake].
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file")
	} else if userfile.IsFolder(path) {
		file.Close()
		err = fmt.Errorf("this is a folder. Name one %s file in it", Extension)
	}
	if err != nil {
		return nil, &userfile.Mistake{File: path, Err: err}
	}
	defer file.Close()
	return Read(path, file)
}

// Read parses a test file. The paths in it start at the folder of path.
func Read(path string, source io.Reader) (*File, error) {
	p := parser{File: &File{Path: path}}
	data, tooLong, err := userfile.ReadText(source, maxBytes)
	switch {
	case err != nil:
		return nil, &userfile.Mistake{File: path, Err: err}
	case userfile.IsZip(data):
		return nil, p.mistake(0, "this is a zip, where a %s file belongs", Extension)
	case tooLong:
		return nil, p.mistake(0, "a test file can be at most %d MiB. Split it into several", maxBytes>>20)
	}
	p.lines = strings.Split(userfile.PlainLineEnds(string(data)), "\n")
	for i, line := range p.lines {
		p.line = i + 1
		// Text that is copied from a web page or a slide has no-break spaces.
		if err := p.take(strings.TrimSpace(strings.ReplaceAll(line, "\u00a0", " "))); err != nil {
			return nil, err
		}
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return p.File, nil
}

// A parser fills a File line by line.
type parser struct {
	*File
	line      int
	versioned bool
	// given counts the latest test's run fields, by name.
	given map[string]int
}

func (p *parser) wrong(format string, values ...any) error {
	return p.mistake(p.line, format, values...)
}

// test returns the one that is being read, or nil.
func (p *parser) test() *Test {
	if len(p.Tests) == 0 {
		return nil
	}
	return &p.Tests[len(p.Tests)-1]
}

func (p *parser) take(line string) error {
	var name, value string
	if parts := fieldLine.FindStringSubmatch(line); parts != nil {
		name, value = strings.ToLower(parts[1]), strings.TrimSpace(parts[2])
	}
	switch {
	case !utf8.ValidString(line):
		return p.wrong(userfile.NotUTF8)
	case strings.Contains(line, "\x1b"):
		return p.wrong("this line has a terminal's colour codes in it. Remove them, or type the line again")
	case line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//"):
		return nil
	case !p.versioned:
		return p.takeVersion(name, value)
	case name == "":
		return p.takeStep(line)
	case !slices.Contains(allFields, name):
		return p.wrong("there is no field %q.%s A console line has no colon after its command", name, english.Suggest(name, allFields))
	case value == "":
		return p.wrong("%s: has nothing after it. Fill it in, or remove the line", name)
	}
	return p.takeField(name, value)
}

func (p *parser) takeVersion(name, value string) error {
	given, err := strconv.Atoi(value)
	switch {
	case name != "tests":
		return p.wrong("this is not a test file, which begins with the line: tests: %d", version)
	case err != nil || given < 1:
		return p.wrong("%q is not a version of the format. Write: tests: %d", value, version)
	case given > version:
		return p.wrong("these tests have format %d, and need a newer ecs-sandbox. This one reads format %d", given, version)
	}
	p.versioned = true
	return nil
}

func (p *parser) takeField(name, value string) error {
	switch test := p.test(); {
	case name == "tests":
		return p.wrong("tests: gives the version, once. To begin a test, write test:")
	case name == "test":
		return p.beginTest(value)
	case name == "sim" && (test != nil || p.Sim != ""):
		return p.wrong("a file has one sim:, above its first test. Put the tests of another sim in another file")
	case name == "sim":
		p.Sim, p.SimLine = unquoted(value), p.line
	case test == nil:
		return p.wrong("%s: belongs to a test. Put it below a test:", name)
	case name == "hint":
		test.Hint = strings.TrimSpace(test.Hint + format.SpaceBetween(test.Hint, value) + value)
	case len(test.Steps) > 0:
		return p.wrong("%s: shapes the whole run. Move it above line %d, the test's first console line", name, test.Steps[0].Line)
	default:
		return p.takeRunField(name, value)
	}
	return nil
}

func (p *parser) beginTest(name string) error {
	if err := p.endTest(); err != nil {
		return err
	}
	if at := slices.IndexFunc(p.Tests, func(t Test) bool { return t.Name == name }); at >= 0 {
		return p.wrong("the test in line %d has this name already. Give each its own", p.Tests[at].Line)
	}
	if len(p.Tests) == maxTests {
		return p.wrong("a file can have at most %d tests. Split it into several", maxTests)
	}
	p.Tests, p.given = append(p.Tests, Test{Name: name, Line: p.line}), map[string]int{}
	return nil
}

// takeRunField reads a field in the same way as the flag of that name.
func (p *parser) takeRunField(name, value string) error {
	p.given[name]++
	switch spec := &p.test().Spec; {
	case p.given["recording"] > 0 && len(p.given) > 1:
		return p.wrong("a recording has its own durations, keys, seed and parameters. Keep either recording: or the others")
	case (name == "seed" || name == "recording") && p.given[name] > 1:
		return p.wrong("this test has a %s: already. Remove one of the two", name)
	case name == "recording":
		spec.Recording, spec.Unverified = p.beside(unquoted(value)), true
	default:
		if err := spec.Shape(name, value); err != nil {
			return p.wrong("%s: %w", name, err)
		}
	}
	return nil
}

func (p *parser) takeStep(line string) error {
	test := p.test()
	if test == nil {
		return p.wrong("this line belongs to a test. Begin one above it, such as: test: it falls")
	}
	parsed, err := debugger.Parse(line)
	switch {
	case err != nil:
		return p.wrong("%w", err)
	case debugger.WritesFile(parsed):
		// Test files are handed around, and running one has to be safe.
		return p.wrong("a test cannot write a file. Remove this line")
	}
	test.Steps = append(test.Steps, Step{p.line, parsed})
	return nil
}

func (p *parser) endTest() error {
	asserts := func(s Step) bool {
		_, ok := s.Command.(command.Assert)
		return ok
	}
	if test := p.test(); test != nil && !slices.ContainsFunc(test.Steps, asserts) {
		return p.mistake(test.Line, "this test asserts nothing, so it could never fail. Add a line such as: assert count(\"Apple\") == 1")
	}
	return nil
}

func (p *parser) finish() error {
	switch {
	case !p.versioned:
		return p.mistake(0, "the file is empty. A test file begins with the line: tests: %d", version)
	case len(p.Tests) == 0:
		return p.mistake(0, "the file has no tests. Begin one with a line such as: test: it falls")
	}
	return p.endTest()
}

// unquoted takes off the quotes that a path with spaces would need in a shell.
func unquoted(path string) string {
	if len(path) > 2 && strings.ContainsAny(path[:1], `"'`) && path[0] == path[len(path)-1] {
		return path[1 : len(path)-1]
	}
	return path
}
