package debugger_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
)

// state is all that a console line can change.
func (s sitting) state() string {
	o := s.Overview()
	return fmt.Sprint(s.World().Position(), s.World().Hash(), o.Edits, o.Undoable, s.Stops.All())
}

func transcripts(t testing.TB) []string {
	paths, err := filepath.Glob(inRepository("testdata", "console", "*.txt"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts", err)
	}
	return paths
}

// A transcript has lines after ">", answers as they are, news after "·" and errors after "!".
func TestTranscripts(t *testing.T) {
	for _, path := range transcripts(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			build := pond
			if filepath.Base(path) == "modern.txt" {
				build = joust
			}
			s := sitBy(t, build)
			var got strings.Builder
			write := func(mark, text string) {
				for line := range strings.Lines(text) {
					got.WriteString(mark + strings.TrimRight(line, "\r\n") + "\n")
				}
			}
			for text := range strings.Lines(contentsOf(t, path)) {
				line, typed := strings.CutPrefix(text, "> ")
				if !typed {
					continue
				}
				before := s.state()
				reply, err := s.Exec(t.Context(), line)
				write("> ", line)
				write("", reply.Answer)
				write("· ", reply.News)
				if err != nil {
					write("! ", err.Error())
				}
				if err != nil || reply.Answer != "" {
					same(t, "the state after "+line, s.state(), before)
				}
			}
			matchesFile(t, path, got.String())
		})
	}
}

func FuzzConsoleLines(f *testing.F) {
	for _, path := range transcripts(f) {
		for text := range strings.Lines(contentsOf(f, path)) {
			if line, typed := strings.CutPrefix(text, "> "); typed {
				f.Add(line)
			}
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		command, err := debugger.Parse(line)
		if _, isSyntax := errors.AsType[*syntax.Error](err); err != nil && !isSyntax {
			t.Errorf("%q does not parse, and gives a %T", line, err)
		}
		if debugger.WritesFile(command) {
			t.Skip()
		}
		s := sitBy(t, pond, "goto 6", "break age")
		before := s.state()
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		shown := strings.Join(s.Complete(strings.Map(withoutControls, line)), "")
		reply, err := s.Exec(ctx, line)
		if shown += fmt.Sprint(reply, err); shown != strings.Map(withoutControls, shown) {
			t.Errorf("%q gives control codes: %q", line, shown)
		}
		if ctx.Err() == nil && (err != nil || reply.Answer != "") {
			same(t, "the state", s.state(), before)
		}
	})
}

func withoutControls(r rune) rune {
	if r != '\n' && unicode.IsControl(r) {
		return -1
	}
	return r
}

func TestEverySpeltPathReadsBack(t *testing.T) {
	s := sitBy(t, pond, "goto 6", `spawn "Ripple" Hunger {value: 4}`, `spawn "9v1" Fly`, `spawn "tab\there" Frog`, "spawn Frozen")
	for _, name := range []string{"not", "true", "null", "NaN", "in", "let", "count", "it", "frédéric", "FREDDY", "Enemy 1v1", "if", "matches"} {
		s.say(fmt.Sprintf("spawn %q Hunger", name))
	}
	w, tried := s.World(), 0
	var try func(path inspect.Path)
	try = func(path inspect.Path) {
		want, err := w.Read(path)
		noError(t, err)
		if got, err := s.Eval(w.Spell(path)); err != nil || !got.Equal(want) {
			t.Errorf("%s is %v (%v), want %v", w.Spell(path), got, err, want)
		}
		tried++
		for field := range want.All() {
			inner := path
			inner.Fields = slices.Concat(path.Fields, []string{field})
			try(inner)
		}
	}
	for e := range w.Entities(1) {
		for _, name := range w.Components(e) {
			try(inspect.Path{Entity: e, Name: name})
		}
	}
	for _, name := range w.Resources() {
		try(inspect.Path{Name: name})
	}
	if tried < 200 {
		t.Errorf("only %d paths", tried)
	}
}

func TestCompletion(t *testing.T) {
	s := sitBy(t, pond)
	for typed, want := range map[string][]string{
		"brea":                                {"break", "breaks"},
		"max-f":                               {"max-fixed-steps"},
		"help wh":                             {"help where", "help why"},
		"step f":                              {"step fixed", "step frame"},
		"break h":                             {"break hatch", "break hop"},
		"break event ":                        {"break event Splash"},
		"break when 1 < fred":                 {"break when 1 < Freddy"},
		"why Freddy.Transform.p":              {"why Freddy.Transform.position"},
		"why Freddy.H":                        {"why Freddy.Hunger"},
		`print entity("Li`:                    {`print entity("Lily Pad")`},
		`print entity("Lily Pad").Pa`:         {`print entity("Lily Pad").Parent`},
		"print Freddy.Children.entities[0].N": {"print Freddy.Children.entities[0].Name"},
		`print count("Fl`:                     {`print count("Fly")`},
		"query Frog, !Froz":                   {"query Frog, !Frozen"},
		"explain Freddy st":                   {"explain Freddy starve"},
		"goto 3 after ho":                     {"goto 3 after hop"},
		"move hop a":                          {"move hop after"},
		"plot of":                             {"plot off"},
		"plot Ripple.count,Freddy.H":          {"plot Ripple.count,Freddy.Hunger"},
		"nonsense x":                          nil,
	} {
		same(t, typed, s.Complete(typed), want)
	}
}

func TestLabelsWithSpacesAndKeywords(t *testing.T) {
	s := sitBy(t, pondWith(func(app *ecs.App) {
		app.AddSystem(func() {}, ecs.Named("error"))
		app.AddSystem(func() {}, ecs.Named("deep water"))
		app.AddSystem(func() {}, ecs.Named("deep water"))
	}))
	s.say(`break "error"`, "break deep water#2", "continue")
	same(t, "where", s.say("where"), "frame 1, Update, after ripple, before error")
	s.say("move deep water#2 before deep water", "goto 2 after deep water#2")
	same(t, "where", s.say("where"), "frame 2, Update, after deep water#2, before deep water")
}

func TestSaveWritesASceneOrNothing(t *testing.T) {
	s, folder := sitBy(t, pond), t.TempDir()
	path := filepath.Join(folder, "my pond.esscene")
	s.say(`save "` + path + `"`)
	if text := contentsOf(t, path); !strings.Contains(text, `"name": "my pond"`) || !strings.Contains(text, "Lily Pad") {
		t.Error(text)
	}
	saved, err := os.Stat(path)
	noError(t, err)
	ordinary, err := os.Create(filepath.Join(folder, "ordinary"))
	noError(t, err)
	defer ordinary.Close()
	usual, err := ordinary.Stat()
	noError(t, err)
	same(t, "permissions", saved.Mode(), usual.Mode())
	_, err = s.Exec(t.Context(), "save "+folder)
	failsWith(t, err, "it is a folder")
	_, err = s.Exec(t.Context(), "record "+filepath.Join(folder, "none", "run.esrec"))
	failsWith(t, err, "there is no folder")
}

func TestLimitsOfALine(t *testing.T) {
	s := sitBy(t, pond)
	for line, want := range map[string]string{
		"print " + strings.Repeat("1+", 3000):              "at most 4096 bytes",
		"print len(1..100000000)":                          "too large",
		"print map([1..5000], all(#, all(1..5000, true)))": "too large",
	} {
		_, err := s.Exec(t.Context(), line)
		failsWith(t, err, want)
	}
}

func TestTheManualListsEveryLine(t *testing.T) {
	table, _, _ := strings.Cut(sitBy(t, pond).say("help"), "\n\n")
	rows := regexp.MustCompile(`(?m)^(.+?)  +(.+)$`).ReplaceAllString(strings.ReplaceAll(table, "|", `\|`), "| `$1` | $2 |")
	path := inRepository("docs", "console.md")
	matchesFile(t, path, regexp.MustCompile(`(?m)^\| Line \| What it does \|\r?\n(\|.*\n)+`).
		ReplaceAllLiteralString(strings.ReplaceAll(contentsOf(t, path), "\r\n", "\n"), "| Line | What it does |\n|---|---|\n"+rows+"\n"))
}

func TestTheManualsExamplesWork(t *testing.T) {
	s := sitWith(t, debugger.Options{
		Build: func() (*ecs.App, error) { return playground.Sim.New(ecs.Config{}, nil) },
		Frames: func(frame int) inspect.Frame {
			key := map[int][]ecs.InputEvent{1: {{Kind: ecs.Press, Key: ecs.KeyD}}, 31: {{Kind: ecs.Release, Key: ecs.KeyD}}}
			return inspect.Frame{Duration: time.Second / 60, Input: key[frame]}
		},
	}, "goto 60")
	page := contentsOf(t, inRepository("docs", "console.md"))
	if why := s.say("why Player.Transform.position.x"); !strings.Contains(page, "\n"+why) {
		t.Error("the manual lacks", why)
	}
	_, section, _ := strings.Cut(page, "## Expressions")
	expressions := regexp.MustCompile("(?m)^\\| `(.+?)` \\|").FindAllStringSubmatch(section, -1)
	lines := regexp.MustCompile("`((?:query|spawn) .+?)`").FindAllStringSubmatch(section, -1)
	same(t, "examples found", len(expressions) > 5 && len(lines) > 1, true)
	for _, match := range expressions {
		s.say("print " + match[1])
	}
	for _, match := range lines {
		s.say(match[1])
	}
}
