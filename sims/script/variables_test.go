package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

const raceSource = `
	import { lap } from './track';
	import settings from './settings.json';
	enum Phase { Ready, Go }
	class Car { fuel = 3; }
	const Fast = defineTag('Fast'), parts = [Fast, Transform], double = (n: number) => 2 * n;
	const SPEED = 200; /* 🏁 */ let count = 0, { best, cars } = { best: Phase.Go, cars: new Map([['red', new Car()]]) };
	var onFinish = () => {};
	addSystem(defineSystem([], () => { count += double(SPEED); lap(); }, { name: 'drive' }));
	addSystem(defineSystem([], () => console.log(count, best, cars, Phase, settings, parts.length, onFinish.name), { name: 'report' }));`

func runRace(t *testing.T) *session {
	return run(t, raceSource, "settings.json", "{}", "track.ts", "let count = 10;\nexport function lap() { count++; }")
}

func (s *session) set(path inspect.Path, to value.Value, fields ...string) *session {
	s.t.Helper()
	path.Fields = fields
	if _, err := s.Apply(inspect.Edit{Op: inspect.Set, Path: path, Value: to}); err != nil {
		s.t.Fatal(err)
	}
	return s
}

func TestModuleVariablesAreListedByFile(t *testing.T) {
	w := runRace(t).frames(1).World()
	var got []string
	for _, v := range w.Variables() {
		value, _ := w.Read(v.Path())
		got = append(got, fmt.Sprintf("%s:%d %s %v %s", v.Source.File, v.Source.Line, w.Spell(v.Path()), v.Constant, value))
	}
	want := []string{
		`track.ts:1 variable("track.ts:count") false 11`,
		`main.ts:7 variable("SPEED") true 200`,
		`main.ts:7 variable("main.ts:count") false 400`,
		`main.ts:7 variable("best") false 1`,
		`main.ts:7 variable("cars") false {$map: [["red", {fuel: 3}]]}`,
		`main.ts:8 variable("onFinish") false [Function onFinish]`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("the variables are\n%s", strings.Join(got, "\n"))
	}
	if got := w.VariablesUsedBy("drive"); !slices.Equal(got, []string{"track.ts:count", "SPEED", "main.ts:count"}) {
		t.Errorf("drive uses %q", got)
	}
	for name, want := range map[string]string{"count": `Write variable("track.ts:count") or variable("main.ts:count")`, "bets": `Did you mean "best"?`} {
		_, err := w.Read(inspect.VariablePath(name))
		wantError(t, err, want)
	}
	if best, err := w.Read(inspect.VariablePath("main.ts:best")); err != nil || best.Number() != 1 {
		t.Errorf("with its file, best gives %s, %v", best, err)
	}
}

func TestVariablesAreFoundAfterAnyKindOfLineEnd(t *testing.T) {
	for _, end := range []string{"\r", "'\u2028';\n", "/*\u2029*/\n"} {
		explore(t, end+"let laps = 0;\neach([], () => { laps++; });", "step").wants("print laps", "1")
	}
}

func TestAnEditOfAVariableIsInDiffsAndInTheHash(t *testing.T) {
	s := runRace(t)
	before := s.World().Snapshot(nil)
	s.set(inspect.VariablePath("SPEED"), value.OfNumber(1)).set(inspect.VariablePath("cars"), value.OfNumber(9), "red", "fuel")
	var changes []string
	for change := range inspect.Diff(before, s.World()) {
		changes = append(changes, fmt.Sprint(before.Spell(change.Path), " ", change.Old, " ", change.New))
	}
	if !slices.Equal(changes, []string{`variable("SPEED") 200 1`, `variable("cars").red.fuel 3 9`}) {
		t.Errorf("the changes are %q", changes)
	}
	if before.Hash() == s.World().Hash() {
		t.Error("the hash has not changed")
	}
	if log := s.frames(1).log[0]; !strings.HasPrefix(log, "2 1 Map(1) { 'red' => Car { fuel: 9 } }") {
		t.Errorf("the script sees %s", log)
	}
}
