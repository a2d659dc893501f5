package estest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

const samples = "../../../testdata/tests"

var launcher = launch.Launcher{}

func sample(t testing.TB) string {
	data, err := os.ReadFile(filepath.Join(samples, "fall.estest"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// run runs the tests in a text on a script.
func run(t *testing.T, tests, script string) []Result {
	t.Helper()
	file, err := Read("a.estest", strings.NewReader(tests))
	if err != nil {
		t.Fatal(err)
	}
	results, err := RunAll(t.Context(), launcher, script, file)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestTheSampleOfVersion1HoweverItIsSaved(t *testing.T) {
	clean := sample(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":    clean,
		"Windows":  "\ufeff" + strings.ReplaceAll(clean, "\n", " \r\n"),
		"old Mac":  strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":   utf16,
		"pasted":   strings.ReplaceAll(clean, " ", "\u00a0"),
		"indented": "# Mine\n" + strings.ReplaceAll(clean, "\n", "\n\t"),
		"capitals": strings.NewReplacer("test:", "Test :", "dt: 50ms", "DT:50 MS", "assert", "ASSERT", "Space@", "space @ ").Replace(clean),
	} {
		var got []bool
		for _, result := range run(t, text, filepath.Join(samples, "fall.ts")) {
			got = append(got, result.Passed())
		}
		if want := []bool{true, false, true}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const head, sound = "tests: 1\ntest: a\n", "assert true\n"
	for text, want := range map[string]string{
		"":                               "a.estest: the file is empty",
		"test: a\n":                      ":1: this is not a test file",
		"tests: 2\nwho knows":            ":1: these tests have format 2",
		"tests: one":                     `:1: "one" is not a version`,
		"tests: 1\n":                     "a.estest: the file has no tests",
		"tests: 1\nstep":                 ":2: this line belongs to a test",
		"tests: 1\ndt: 5ms":              ":2: dt: belongs to a test",
		"tests: 1\ntests: a":             ":2: tests: gives the version",
		head + "step\ntest: b\n" + sound: ":2: this test asserts nothing",
		head + "step":                    ":2: this test asserts nothing",
		head + sound + "test: a":         ":4: the test in line 2 has this name",
		head + "sim: a.ts":               ":3: a file has one sim:",
		head + "step\ndt: 5ms":           ":4: dt: shapes the whole run",
		head + "dt: 50":                  `:3: dt: "50" needs a unit`,
		head + "keys: Spcae@1":           `"Space"`,
		head + "seed: -1":                `:3: seed: "-1" is not a whole number`,
		head + "seed: 1\nseed: 2":        ":4: this test has a seed: already",
		head + "recording: a.esrec\nkeys: Space@1": ":4: a recording has its own",
		head + "hnit: look":                        `"hint"`,
		head + "\x1b[1mstep":                       ":3: this line has a terminal's colour codes",
		head + "hint:":                             ":3: hint: has nothing after it",
		head + "stpe 3":                            `"step"`,
		head + "assert 1 +":                        ":3: ",
		head + "save a.esscene":                    ":3: a test cannot write a file",
		head + "record a.esrec":                    ":3: a test cannot write a file",
		head + "share a.esrec":                     ":3: a test cannot write a file",
		head + "hint: caf\xe9":                     ":3: this is not UTF-8",
		head + strings.Repeat("step\n", maxBytes):  "at most 1 MiB",
	} {
		_, err := Read("a.estest", strings.NewReader(text))
		if _, isMistake := errors.AsType[*userfile.Mistake](err); !isMistake || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q gave %v, want %s", text, err, want)
		}
	}
}

const brittle = `import { Input, Res, ResMut, Time, addSystem, defineResource, defineSystem } from 'esengine';
const Count = defineResource({ n: 0, dice: 0 }, 'Count');
addSystem(defineSystem([ResMut(Count)], (count) => { count.get().n++; count.get().dice = Math.random(); }, { name: 'count' }));
addSystem(defineSystem([Res(Input), Res(Time)], (input, time) => {
    if (input.isKeyDown('KeyX') && time.frameCount === 7) throw new Error('ouch');
}, { name: 'trip' }));
`

func scriptFile(t *testing.T, code string) string {
	path := filepath.Join(t.TempDir(), "sim.ts")
	if err := os.WriteFile(path, []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Each failure must also lead back to its position, by the lines that the sandbox is given.
func TestEachKindOfFailureSaysWhyAndWhere(t *testing.T) {
	script := scriptFile(t, brittle)
	for _, c := range []struct {
		steps       string
		kind        Kind
		says, where string
	}{
		{"step 3\nassert Count.n == 2\nassert false", FalseAssertion, "At frame 3, Count.n should be 2, and is 3.\nIt was last written by count in frame 3", "frame 3"},
		{"step 3\nassert abs(Count.n + 30) < 0.1", FalseAssertion, "Count.n should be about -30, and is 3.", "frame 3"},
		{"step 3\nassert abs(Count.n - (2 + 5)) <= 1", FalseAssertion, "Count.n should be about 7, and is 3.", "frame 3"},
		{"step 3\nassert abs(Count.n - 3) > 1", FalseAssertion, "abs(Count.n - 3) should be more than 1, and is 0.\nCount.n is 3", "frame 3"},
		{"step 3\nassert Count.n >= Time.frameCount * 2", FalseAssertion, "Count.n should be at least 6, and is 3.", "frame 3"},
		{"step 3\nassert Count.n > 5 || Count.n < 1", FalseAssertion, "Not true at frame 3: Count.n > 5 || Count.n < 1\nCount.n is 3", "frame 3"},
		{"spawn \"Bo\" Text\nassert !Bo.Text.enabled", FalseAssertion, "Bo.Text.enabled should be false, and is true.", "frame 0"},
		{"spawn \"Bo\" Text\nassert has(Bo, \"Sprite\")", FalseAssertion, "Bo should have Sprite, and does not.", "frame 0"},
		{"spawn \"Bo\" Text\nassert !alive(Bo)", FalseAssertion, "there should be no entity Bo, and there is one.", "frame 0"},
		{"step\nstep system\nassert false", FalseAssertion, "after count", "frame 2, Update, after count, before trip"},
		{`assert count("Health") == 1`, UnknownName, "Define a component", "frame 0"},
		{"step\nassert Hero.Transform != nil", UnknownName, "\"Hero\" here.\nThe test needs it", "frame 1"},
		{"assert Cuont.n == 0", UnknownName, `Did you mean "Count"?`, "frame 0"},
		{"disable walk\nassert true", UnknownName, "Give a system", "frame 0"},
		{"assert Count.n", FailedLine, "assert Count.n", "frame 0"},
		{"step\npress KeyX\nstep 10000000\nassert true", FailedSystem, "Error in trip (sim.ts:5:", "frame 7, Update, in trip, at sim.ts:5"},
	} {
		result := run(t, "tests: 1\ntest: a\nhint: Look.\n"+c.steps, script)[0]
		if message := result.Message(); result.Passed() || result.Failure.Kind != c.kind || !strings.Contains(message, c.says) ||
			strings.HasSuffix(message, "Hint: Look.") == (c.kind == FailedSystem) {
			t.Errorf("%q gave %+v", c.steps, result.Failure)
		}
		if got := follow(t, result); got != c.where {
			t.Errorf("%q opens at %s, want %s", c.steps, got, c.where)
		}
	}
}

func follow(t *testing.T, result Result) string {
	loaded, err := launcher.Load(result.Spec)
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := loaded.Open(t.Context(), loaded.Options())
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range append([]string{"goto 0"}, result.Lines...) {
		if _, err := timeline.Exec(t.Context(), line); err != nil {
			t.Fatal(err)
		}
	}
	return placeOf(timeline.World())
}

func TestEachTestHasAFreshRunWithItsOwnSeed(t *testing.T) {
	const steps = "step 2\nassert Count.n == 2\nassert Count.dice < 0\n"
	results := run(t, "tests: 1\ntest: a\n"+steps+"test: b\n"+steps+"test: c\nseed: 9\n"+steps, scriptFile(t, brittle))
	a, b, c := results[0].Message(), results[1].Message(), results[2].Message()
	if !strings.Contains(a, "Count.dice should be less than 0") || a != b || a == c {
		t.Errorf("got\n%s\n%s\n%s", a, b, c)
	}
}

func TestASimThatDoesNotLoadFailsItsTests(t *testing.T) {
	for _, code := range []string{"const = 1;", "throw new Error('early');"} {
		if result := run(t, "tests: 1\ntest: a\nassert true", scriptFile(t, code))[0]; result.Passed() || result.Failure.Kind != DoesNotLoad {
			t.Errorf("%q gave %+v", code, result.Failure)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Add("tests: 1\ntest: a\nrecording: 'a b.esrec'\nset: a=1,b=2\nassert true")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read("a.estest", strings.NewReader(text))
		if err != nil {
			if _, isMistake := errors.AsType[*userfile.Mistake](err); !isMistake {
				t.Errorf("%v names no file", err)
			}
			return
		}
		again, err := Read("a.estest", strings.NewReader(file.WithSim("other.ts")))
		if err != nil || again.Sim != "other.ts" || len(again.Tests) != len(file.Tests) {
			t.Errorf("with another sim it reads as %+v, %v", again, err)
		}
	})
}
