package format

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const head = "lesson: 1\ntitle: T\n"

func sample(t testing.TB) string {
	data, err := os.ReadFile("../../../testdata/lessons/v1.lesson")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(t *testing.T, text string) *Lesson {
	t.Helper()
	lesson, err := Read("a.lesson", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestTheSampleOfVersion1(t *testing.T) {
	lesson := read(t, sample(t))
	if first := lesson.Pages[0]; lesson.Title != "Lift-off" || len(first.Answers) != 2 || !first.Answers[1].Right || first.Sources[0] != (Field{7, "climb"}) {
		t.Errorf("got %+v", lesson)
	}
	want := Page{
		Line: 15, Heading: "Fill her up", Panels: []string{"world", "inspector"}, Fresh: true,
		Setup: Setup{Script: Field{4, "rocket.ts"}, Durations: []time.Duration{50 * time.Millisecond}, Select: Field{18, "Rocket"}},
		Text:  []Prose{{{Plain, "Give the rocket what it ", 19}, {Strong, "lacks", 19}, {Plain, ", and press ", 19}, {Key, "play", 19}, {Plain, ".", 19}}},
		Goals: []Goal{{Prose{{Plain, "The rocket climbs for 10 frames", 21}}, []Field{{22, `has(Rocket, "Fuel") && Rocket.Transform.position.y > 0`}}, 10}},
		Traps: []Goal{{Prose{{Plain, "Nothing flies without ", 24}, {Code, "climb", 24}, {Plain, ". Enable it again.", 24}}, []Field{{25, "disabled climb"}}, 0}},
		Hints: []Prose{{{Plain, "In the Inspector, ", 26}, {Key, "inspector.insert", 26}, {Plain, " inserts a component.", 26}}},
		Then:  Prose{{Plain, "It matches the query now.", 27}},
	}
	if diff := cmp.Diff(want, lesson.Pages[1]); diff != "" {
		t.Error(diff)
	}
}

func TestSkipIsAFieldOnlyAboveTheFirstPage(t *testing.T) {
	lesson := read(t, head+"Skip: I know it\n# One\nSkip: a word for a jump")
	if lesson.Skip != "I know it" || len(lesson.Pages[0].Text) != 1 {
		t.Errorf("got %+v", lesson)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := sample(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM":        "\ufeff" + clean,
		"UTF-16":     wide,
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"spaces":     strings.ReplaceAll(clean, "\n", " \t\n "),
		"no indents": strings.ReplaceAll(clean, "\n  ", "\n"),
		"other case": strings.NewReplacer("goal:", "Goal :", "world,", "World ,", "50ms", "50 MS", "{play}", "{Play}", "10 frames\ntrap", "10 Frames\nTRAP").Replace(clean),
	} {
		if diff := cmp.Diff(read(t, clean), read(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestASetupHoldsUntilAPageChangesIt(t *testing.T) {
	pages := read(t, head+"# A\nA\ndt: 5ms\nstart: goto 1\npanels: fixed steps\n# B\nB\n# C\nC\nstart: goto 2\n# D\nD\nscript: b.ts").Pages
	a, b, c, d := pages[0], pages[1], pages[2], pages[3]
	if a.Setup.Script.Value != "a.ts" || b.Fresh || !cmp.Equal(a.Setup, b.Setup) || d.Panels[0] != "fixed" {
		t.Errorf("B does not go on from A: %+v", b)
	}
	if !c.Fresh || len(c.Setup.Lines) != 1 || c.Setup.Lines[0].Value != "goto 2" || len(c.Setup.Durations) != 1 {
		t.Errorf("C should replace only the start: %+v", c)
	}
	if !d.Fresh || d.Setup.Lines != nil || d.Setup.Durations != nil {
		t.Errorf("D should keep nothing of another script's setup: %+v", d)
	}
}

func TestProse(t *testing.T) {
	got := read(t, head+"# A\nNote: 2 * 3 * 4 is\nso: {x: 1}\n// unseen\n```\n  goal: `a`\n```\n`{play}` and\n{undo}").Pages[0].Text
	want := []Prose{
		{{Plain, "Note: 2 * 3 * 4 is so: {x: 1}", 4}},
		{{Listing, "  goal: `a`", 7}},
		{{Code, "{play}", 10}, {Plain, " and ", 10}, {Key, "undo", 11}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const page = head + "# A\nText\n\n" // the next line is 6
	for text, want := range map[string]string{
		"":                             ":1: this is not a lesson file",
		"lesson: 2\nquiz: new":         ":1: this lesson has format 2, and needs a newer",
		"lesson: one":                  `:1: "one" is not a version`,
		"lesson: 1\n# A\nText":         ":1: the lesson has no title",
		head:                           ":2: the lesson has no pages",
		head + "Hello\n# A\nText":      ":3: this belongs on a page",
		head + "title: U":              ":3: title: is given in line 2 already",
		head + "#":                     ":3: this page has no heading",
		head + "# A\nhint: x":          ":3: this page says nothing",
		page + "caf\xe9":               ":6: this is not UTF-8",
		page + "gaol: x":               `:6: there is no field "gaol". Did you mean "goal"?`,
		page + "hint:":                 ":6: hint: has nothing after it",
		page + "title: U":              ":6: title: belongs above",
		page + "```\nx":                ":6: this code never ends",
		page + "panels: wrold":         `:6: there is no panel "wrold". Did you mean "world"?`,
		page + "panels: ,":             ":6: a page shows 1 to 3 panels",
		page + "panels: world events":  ":6: there is no panel \"world events\". Put a comma",
		page + "start: Save notes.txt": `:6: a page cannot start with "save"`,
		page + "dt: 50":                `:6: "50" is not how long`,
		page + "dt: 16,7ms":            `:6: "16" is not how long`,
		page + "why: x":                ":6: why: explains an answer",
		page + "when: x":               ":6: when: is part of a goal",
		page + "goal: x":               ":6: nothing says when",
		page + "goal: x\nfor: 2 s":     `:7: "2 s" is not a number of frames`,
		page + "right: x":              ":6: this answer is not explained",
		page + "wrong: x\nwhy: y":      ":6: none of these answers is right",
		page + "then: x":               ":3: this page has a trap: or a then: but no goal",
		page + "right: x\nwhy: y\ngoal: x\nwhen: y":     ":8: a page has answers or goals",
		page + strings.Repeat("right: x\nwhy: y\n", 10): ":24: a page can have at most 9",
		head + strings.Repeat("# A\nText\n", 101):       ":203: a lesson can have at most 100",
		page + strings.Repeat("x", maxBytes):            ": this file can be at most 256 KiB",
	} {
		if _, err := Read("a.lesson", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), "a.lesson"+want) {
			t.Errorf("%.60q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Add(head + "# A\n```\nx\n```\nerror-of: b.ts\nstart: goto 1\n  more\r# B\r*x*")
	f.Fuzz(func(t *testing.T, text string) {
		lesson, err := Read("a.lesson", strings.NewReader(text))
		if wrong, ok := errors.AsType[*userfile.Mistake](err); ok && (wrong.Line < 1 || wrong.Line > len(text)+1) {
			t.Fatalf("there is no such line: %v", err)
		}
		if err != nil {
			return
		}
		for _, page := range lesson.Pages {
			if len(page.Text) == 0 || len(page.Panels) == 0 || page.Setup.Script.Value == "" {
				t.Fatalf("a page cannot be shown: %+v", page)
			}
		}
	})
}
