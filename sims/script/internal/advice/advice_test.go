package advice

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

const worldFile = "export const Cargo = defineComponent('Cargo', { tons: 1 }), Best = defineResource({ height: 0 }); const secret = 1;"

// addSeeds gives a target scripts with a place in each, and returns what esengine has.
func addSeeds(f *testing.F) []reference.Entry {
	seeds := []string{
		"", ".", "a.b(", "(a) => ", "for (const [", "import { Cargo, } from './world'; Cargo.", "let é = é.é(é)[é] // 2", "x = { y: (1, 2) }; y",
		"defineSystem([Query(Cargo), ResMut(Best)], (rows, best) => { rows.forEach((e, c) => best.get().height = c); })",
	}
	slips, _ := filepath.Glob("../../../../testdata/slips/*.ts")
	for _, path := range slips {
		seeds = append(seeds, read(f, path))
	}
	for _, code := range seeds {
		f.Add(code, uint(len(code)*2/3))
	}
	return readEngine(f)
}

func readEngine(t testing.TB) []reference.Entry {
	return reference.Parse(read(t, "../host/esengine.d.ts"))
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// errorsAbout returns one error of each kind that the rules look for.
func errorsAbout(word string) []string {
	return []string{
		"Unexpected " + word, "Invalid assignment target", "cannot import", `No matching export in "world.ts" for import`,
		"Cannot assign to", "has already been declared", "ReferenceError: " + word + " is not defined",
		"TypeError: Object has no member '" + word + "'", "TypeError: Cannot read property '" + word + "' of undefined",
		"TypeError: Not a function", "TypeError: it is not iterable", "needs a component, not undefined, is a filter, must be an object",
		`has no field "` + word + `"`,
	}
}

func FuzzAdviceNamesAPlaceInTheScript(f *testing.F) {
	engine := addSeeds(f)
	f.Fuzz(func(t *testing.T, code string, place uint) {
		s := Read(map[string]string{"main.ts": code, "world.ts": worldFile}, engine, func(string) bool { return true })
		slips := s.Review()
		if all := tokens.Split(code); len(all) > 0 {
			token := all[place%uint(len(all))]
			for _, message := range errorsAbout(token.Text) {
				raw := Slip{trace.SourceAfter("main.ts", []byte(code[:token.Offset])), message}
				slips = append(slips, s.ExplainRefusal(raw), s.ExplainThrow(raw))
			}
		}
		lines := strings.Split(code, "\n")
		for _, slip := range slips {
			isGarbled := slip.Text == "" || strings.Contains(slip.Text, "%!") && !strings.Contains(code, "%")
			if at := slip.Source; isGarbled || at.File != "main.ts" || at.Line < 1 || at.Line > len(lines) {
				t.Fatalf("the advice is %+v", slip)
			}
			if quote := Quote([]rune(lines[slip.Source.Line-1]), slip.Source.Column); quote != "" && strings.Count(quote, "\n") != 1 {
				t.Fatalf("the quote is %q", quote)
			}
		}
	})
}

func FuzzCompletionsFinishTheWord(f *testing.F) {
	engine := addSeeds(f)
	f.Fuzz(func(t *testing.T, code string, place uint) {
		offset := int(place % uint(len(code)+1))
		from, offers := Complete("main.ts", code, offset, func(path string) string { return map[string]string{"world.ts": worldFile}[path] }, engine)
		for _, offer := range offers {
			if !strings.HasPrefix(strings.ToLower(offer.Name), strings.ToLower(code[from:offset])) || offer.ImportAt < 0 || offer.ImportAt > len(code) {
				t.Fatalf("%q is offered %+v", code[from:offset], offer)
			}
		}
	})
}

// A script is reviewed whenever it loads. This measures the work by its memory, which a busy machine does not change.
func TestReviewingALongSystemTakesWorkInProportion(t *testing.T) {
	engine := readEngine(t)
	for _, line := range []string{"n = n * 2, n++;\n", "console.log(time.delta);\n"} {
		work := func(lines int) uint64 {
			code := "defineSystem([Res(Time)], (time) => { let n = 0;\n" + strings.Repeat(line, lines) + "})"
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			Read(map[string]string{"main.ts": code}, engine, nil).Review()
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if short, long := work(50), work(500); long > 25*short {
			t.Errorf("ten times %q takes %d times the memory", line, long/short)
		}
	}
}
