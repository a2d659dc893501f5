package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const hive = `
class Bee { constructor(public pollen: number) {} work() { this.pollen += GAIN; } }
const GAIN = 1;
let hatched = 0, queen;
const visits = new Map();
const Worker = defineComponent('Worker', { bee: null, age: 0, mood: 'calm', spare: 1 });
const Drone = defineComponent('Drone', {});
once([Commands()], (c) => { queen = c.spawn('Queen').insert(Drone).id(); });
each([Commands(), Res(Time)], (c, time) => {
	if (time.frameCount === 2) { c.spawn('Maya').insert(Worker, { bee: new Bee(0) }); hatched++; }
	visits.set(queen, (visits.get(queen) ?? 0) + 1);
});
each([Query(Mut(Worker))], (all) => { for (const [, worker] of all) { worker.bee.work(); worker.age++; } });`

func TestAScriptKeepsItsWorldUnderNewCode(t *testing.T) {
	builder := func(source string) func() (*ecs.App, error) {
		project := compile(t, patient, source)
		return func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }
	}
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: builder(hive)})
	if err != nil {
		t.Fatal(err)
	}
	want := func(answer string, lines ...string) {
		t.Helper()
		var reply debugger.Reply
		for _, line := range lines {
			if reply, err = timeline.Exec(t.Context(), line); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
		if reply.Answer != answer {
			t.Errorf("%s gave %s, want %s", lines, reply.Answer, answer)
		}
	}
	want(`{"bee":{"pollen":99},"age":99,"mood":"calm","spare":1}`, "goto 100", "print Maya.Worker")

	changed := strings.NewReplacer(
		"GAIN = 1", "GAIN = 1000", "mood: 'calm', spare: 1", "mood: 5, wings: 4", "'Drone'", "'Royal'", "queen = c.spawn", "c.spawn('Egg'); queen = c.spawn",
	).Replace(hive)
	if err := timeline.ReloadKeeping(t.Context(), builder(changed), recording.Origin{}); err != nil {
		t.Fatal(err)
	}
	const later = `{"bee":{"pollen":100099},"age":199,"mood":5,"wings":4}`
	want(later, "goto 200", "print Maya.Worker")
	want("2", `print count("Name")`)
	for name, value := range map[string]string{"hatched": "1", "queen": "1v1", "visits": "{$map: [[1v1, 200]]}"} {
		if got, _ := timeline.World().Read(inspect.VariablePath(name)); got.String() != value {
			t.Errorf("%s is %s, want %s", name, got, value)
		}
	}
	var warnings []string
	for _, problem := range timeline.Problems() {
		warnings = append(warnings, strings.TrimPrefix(problem.Text, "the reload has kept the world, but "))
	}
	if diff := cmp.Diff([]string{
		"the component Drone is gone", "Worker.mood was text and is now a number, so it has its default again", "the field Worker.spare is gone",
	}, warnings); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}

	want("49", "goto 50", "print Maya.Worker.bee.pollen")
	want("20099", "goto 120", "print Maya.Worker.bee.pollen")
	want("81001", "set Maya.Worker.bee.pollen = 1", "goto 201", "print Maya.Worker.bee.pollen")
	want(later, "undo", "goto 200", "print Maya.Worker")
	if because := timeline.Overview().RerunsBecause; because != "" {
		t.Errorf("the past is run again because %s", because)
	}
}

// keep reloads a journey with a project's code, and keeps the world.
func (j *journey) keep(project *script.Project) error {
	return j.ReloadKeeping(j.t.Context(), func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }, recording.Origin{})
}

// lastFrame returns the hash, and all that the latest frame has logged or failed with.
func (j *journey) lastFrame() (seen []string) {
	notes, _ := j.Notes()
	for _, note := range notes {
		if note.At.Frame == j.Position().Frame && note.Kind == trace.Logged {
			seen = append(seen, note.Text)
		}
	}
	for _, problem := range j.Problems() {
		if problem.Kind == trace.Failed {
			seen = append(seen, problem.Text)
		}
	}
	return append(seen, j.World().Hash())
}

func TestAWorldThatIsKeptGoesOnAsIfThereHadBeenNoReload(t *testing.T) {
	kept, refused := 0, 0
	for seed := range len(habits) + *extraSeeds {
		random := rand.New(rand.NewPCG(uint64(seed), 21))
		source, _, refusals := randomScript(random, seed)
		project := compile(t, patient, source)
		subject, straight := travel(t, project), travel(t, project)
		for frame := range 14 {
			if diff := cmp.Diff(straight.goTo(frame).lastFrame(), subject.goTo(frame).lastFrame()); diff != "" {
				t.Fatalf("seed %d, frame %d (-never reloaded +kept):\n%s\n%s", seed, frame, diff, source)
			}
			if random.IntN(4) != 0 {
				continue
			}
			err := subject.keep(project)
			if err == nil {
				kept++
				continue
			}
			refused++
			if !debugger.CannotKeep(err) || !slices.ContainsFunc(refusals, func(cause string) bool { return strings.Contains(err.Error(), cause) }) {
				t.Fatalf("seed %d, frame %d: %v\n%s", seed, frame, err, source)
			}
		}
	}
	t.Logf("%d reloads kept the world, and %d were refused", kept, refused)
	if kept == 0 || refused == 0 {
		t.Error("the scripts do not try both ways")
	}
}

func TestWhatTheRunHasChangedStaysAndTheRestFollowsTheSource(t *testing.T) {
	for name, c := range map[string]struct{ setUp, change, from, to, look, want string }{
		"a setting beside state":  {`const hero = { speed: 2, x: 0 }`, `hero.x = 7`, "speed: 2", "speed: 3, jump: 1", `hero`, "{ speed: 3, x: 7, jump: 1 }"},
		"a shared constant":       {`const FLOOR = { t: '.' }, WALL = { t: '#' }, grid = [FLOOR, FLOOR]`, `grid[1] = WALL`, "'#'", "'X'", `grid, grid[1] === WALL`, "[ { t: '.' }, { t: 'X' } ] true"},
		"another first choice":    {`const ALL = { fist: { dmg: 1 }, axe: { dmg: 9 } }; let first = ALL.fist, held`, `held = ALL.fist`, "first = ALL.fist", "first = ALL.axe", `first, held`, "{ dmg: 9 } { dmg: 1 }"},
		"a list in another order": {`const ALL = [{ n: 'bow' }, { n: 'axe' }]; let held`, `held = ALL[0]`, "{ n: 'bow' }, { n: 'axe' }", "{ n: 'axe' }, { n: 'net' }, { n: 'bow' }", `held, ALL.indexOf(held)`, "{ n: 'bow' } 2"},
		"a shorter list of state": {`const foes = [{ hp: 5 }, { hp: 5 }]`, `foes[1].hp = 1`, ", { hp: 5 }]", "]", `foes`, "[ { hp: 5 }, { hp: 1 } ]"},
		"a method and a static":   {`class Orc { static born = 0; static MAX = 3; id = ++Orc.born; hit() { return 1; } } let orc`, `orc = new Orc()`, "3; id = ++Orc.born; hit() { return 1", "4; id = ++Orc.born; hit() { return 2", `orc.hit(), Orc.born, Orc.MAX`, "2 1 4"},
		"a closure's counter":     {`const next = (() => { let n = 0; return () => n += 1; })()`, `next(), next()`, "n += 1", "n += 10", `next()`, "12"},
		"another kind of value":   {`let score: any = 0`, `score = 5`, "any = 0", "any = { points: 0 }", `score`, "{ points: 0 }"},
		"a larger typed array":    {`const cells = new Uint8Array(2)`, `cells[1] = 4`, "Array(2)", "Array(3)", `[...cells]`, "[ 0, 4 ]"},
	} {
		source := fmt.Sprintf("%s; each([Res(Time)], (time) => { if (time.frameCount === 1) { %s } if (time.frameCount === 3) console.log(%s); })", c.setUp, c.change, c.look)
		j := travel(t, compile(t, patient, source)).goTo(2)
		if err := j.keep(compile(t, patient, strings.Replace(source, c.from, c.to, 1))); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := j.goTo(3).lastFrame()[0]; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAReloadThatIsRefusedNamesTheCauseAndChangesNothing(t *testing.T) {
	for source, cause := range map[string]string{
		"\nonce([Res(TimerRes)], (timers) => timers.delay(9, () => console.log(1)))": "the resource TimerRes holds the function from main.ts:2, which was made while the sim ran",
		"\nlet kept; once([Commands()], (c) => { kept = c; })":                       "the variable kept (main.ts:2) holds a system's parameter",
		"\nonce([], () => defineTag('Late'))":                                        "the component Late was defined while the sim ran",
	} {
		project := compile(t, patient, source+"; each([], () => {}); each([], () => {})")
		j := travel(t, project).goTo(3)
		j.exec("step system")
		where, hash := j.Position(), j.World().Hash()
		wantError(t, j.keep(project), cause)
		if j.Position() != where || j.World().Hash() != hash || len(j.Edits()) > 0 {
			t.Errorf("after %q, the run is at %v with %d edits", cause, j.Position(), len(j.Edits()))
		}
	}
}

func TestSystemsThatWereMovedByHandStayMoved(t *testing.T) {
	project := compile(t, patient, `for (const name of 'ab') addSystem(defineSystem([], () => console.log(name), { name }))`)
	j := travel(t, project).goTo(1)
	j.exec("move b before a")
	if err := j.keep(project); err != nil {
		t.Fatal(err)
	}
	if got := j.goTo(2).lastFrame()[:2]; !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("the order is %v", got)
	}
}
