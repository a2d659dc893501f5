package script_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

func TestAnErrorHasTheScriptsOwnCalls(t *testing.T) {
	const helpers = `
function distance(a, b) { return a.x - b.x; }
const near = (a, b) => [b].some((other) => distance(a, other) < 3);
function down(n) { return n === 0 ? near({}, undefined) : down(n - 1); }
`
	s := run(t, helpers+"once([Res(TimerRes)], (timers) => timers.delay(0, () => down(50)));").frames(1)
	wantNotes(t, s.failures, "main.ts:2:42: b has no value here")
	var calls []string
	for _, call := range s.failures[0].Stack.Calls() {
		calls = append(calls, fmt.Sprint(call.Function, ":", call.Source.Line))
	}
	if got, want := strings.Join(calls, " "), "distance:2 :3 near:3 down:4 down:4 :5"; got != want {
		t.Errorf("the calls are %s, want %s", got, want)
	}
	_, err := compile(t, patient, helpers+"down(0);").Sim.New(ecs.Config{}, nil)
	wantError(t, err, "main.ts:2:42: b has no value here", "called from main.ts:4:", "called from main.ts:5:")
}

func TestASystemThatIsStoppedForTimeSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, compileWithSlowSpawns(t, "once([GetWorld()], (world) => { Math.abs(1);\nwhile (true) world.spawn(); }); once([], () => { throw 1; });"))
		wantNotes(t, s.failures, "main.ts:2:20: stopped for running longer", "threw 1")
		if s.failures[0].Code != trace.Overran || s.failures[1].Code != "" {
			t.Errorf("the codes are %q and %q", s.failures[0].Code, s.failures[1].Code)
		}
	})
}

func TestAnUnnamedSystemGoesByItsVariable(t *testing.T) {
	s := run(t, `
export const move: unknown = defineSystem([], () => {});
const spare = defineSystem([], () => {}), hasFuel = defineCondition([], () => false);
addSystem(move); addSystem(defineSystem([], () => {}, { runIf: hasFuel }));`).frames(1)
	if move := s.system("move"); move.Title() != "move" || move.Label != "main.ts:2" {
		t.Errorf("its title is %s and its label %s", move.Title(), move.Label)
	}
	if other := s.system("main.ts:4"); other.Title() != "main.ts:4" || other.SkippedBy != "hasFuel" {
		t.Errorf("%s was skipped by %q", other.Title(), other.SkippedBy)
	}
	if unadded := s.World().Unadded(); len(unadded) != 1 || unadded[0].Title() != "spare" || unadded[0].Source.Line != 3 {
		t.Errorf("never added: %+v", unadded)
	}
}

func TestAnEnumsMembersShowByName(t *testing.T) {
	s := run(t, `enum Mood { Calm, Angry = 4 }
		const Face = defineComponent('Face', { mood: Mood.Calm, age: 0, past: [] as Mood[] }), Weather = defineResource(Mood.Calm);
		once([Commands()], (c) => c.spawn('Bo').insert(Face));
		each([Query(Mut(Face))], (q) => q.forEach((_, face) => { face.past.push(face.mood); face.mood = Mood.Angry; }));`).frames(1)
	if got, want := fmt.Sprint(s.component("Bo", "Face"), s.value("Weather")), "{mood: Angry (4), age: 0, past: [Calm (0)]} Calm (0)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnIdInAnEventIsAnEntityAlsoOnceItIsDespawned(t *testing.T) {
	app, err := compile(t, patient, `const Died = defineEvent('Died');
		once([Commands(), EventWriter(Died)], (c, died) => { const who = c.spawn().id(); c.despawn(who); died.send({ who, n: 7 }); });`).Sim.New(ecs.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	driver, sent := inspect.Drive(app), ""
	driver.Observe(func(note trace.Note) {
		if note.Kind == trace.Sent {
			sent = note.Value.String()
		}
	})
	if err := driver.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	driver.Step(inspect.Frame{})
	if want := "{who: 1v1 (despawned), n: 7}"; sent != want {
		t.Errorf("sent %s, want %s", sent, want)
	}
}

// BenchmarkRegisteringUnnamedSystems shows that ten times the systems take about ten times as long.
func BenchmarkRatioTenTimesTheUnnamedSystems(b *testing.B) {
	// Both sides load 4,000 systems and keep them, so that they pay the collector alike.
	loading := func(count int) func() float64 {
		project := compile(b, patient, strings.Repeat("\naddSystem(defineSystem([], () => {}));", count/2)+
			fmt.Sprintf("\nfor (let i = 0; i < %d; i++) addSystem(defineSystem([Local(0)], () => {}));", count/2))
		return func() float64 {
			runtime.GC()
			sessions, began := make([]*session, 4000/count), time.Now()
			for i := range sessions {
				sessions[i] = start(b, project)
			}
			defer runtime.KeepAlive(sessions)
			return time.Since(began).Seconds() / float64(len(sessions))
		}
	}
	large, small := loading(4000), loading(400)
	for b.Loop() {
		// They run by turns, so that a slow moment of the machine hits both.
		ratios := make([]float64, 11)
		for i := range ratios {
			ratios[i] = large() / small()
		}
		slices.Sort(ratios)
		b.ReportMetric(ratios[len(ratios)/2], "ratio")
	}
	b.ReportMetric(12, "at-most")
}
