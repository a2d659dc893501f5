package stages_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const prelude = `import {
	Changed, Commands, EventReader, EventWriter, GetWorld, Local, Mut, Not, OnAdd, Or, Query, Relations, Removed, Res, ResMut, With,
	addObserver, addStartupSystem, addSystem, defineComponent, defineEvent, defineRelation, defineResource, defineState, defineSystem, defineTag, inState,
} from 'esengine';
const Pos = defineComponent('Pos', { x: 0 }), Vel = defineComponent('Vel', { x: 0 }), Player = defineTag('Player'), Sick = defineTag('Sick');
const Score = defineResource({ value: 0 }, 'Score'), Hit = defineEvent('Hit'), Knows = defineRelation('Knows'), Game = defineState('Game', ['on', 'off']);
const SPEED = 3, LIMITS = { low: 0, high: 9 }, NAMES = ['a', 'b'], grid = [[0]], queue = [];
let laps = 0, e = 0;
const lap = () => { laps++; };
addStartupSystem(defineSystem([Commands()], (c) => { e = c.spawn().insert(Pos).insert(Vel).id(); }));
const add = (name, params, run = () => {}, options = {}) => addSystem(defineSystem(params, run, { name, ...options }));
`

func worldOf(t *testing.T, code string) *inspect.World {
	t.Helper()
	project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: []byte(prelude + code)}}, "main.ts", script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }})
	if err == nil {
		err = timeline.Goto(t.Context(), 2)
	}
	if err != nil {
		t.Fatal(err)
	}
	return timeline.World()
}

func TestWhatHoldsASystemBack(t *testing.T) {
	const seen = " (seen in the run)"
	for _, test := range []struct{ a, b, reason string }{
		{"[Query(Pos)]", "[Query(Pos)]", ""},
		{"[Query(Mut(Vel))]", "[Query(Mut(Vel))]", "both write Vel"},
		{"[Query(Mut(Pos))]", "[Query(Pos)]", "a writes Pos, and b reads it"},
		{"[Query(Changed(Pos))]", "[Query(Mut(Pos))]", "a reads Pos, and b writes it"},
		{"[Query(Mut(Pos))]", "[Query(Vel).with(Pos)]", ""},
		{"[Query(Mut(Pos)).with(Player)]", "[Query(Mut(Pos)).without(Player)]", ""},
		{"[Query(Mut(Pos)).with(Player)]", "[Query(Mut(Pos)).with(Sick)]", "both write Pos"},
		{"[Query(Mut(Pos)).filter(Or(With(Player), With(Sick)))]", "[Query(Mut(Pos)).filter(Not(With(Player))).without(Sick)]", ""},
		{"[Query(Mut(Pos)).filter(Or(With(Player), With(Sick)))]", "[Query(Mut(Pos)).without(Sick)]", "both write Pos"},
		{"[Res(Score)]", "[Res(Score)]", ""},
		{"[ResMut(Score)]", "[Res(Score)]", "a writes Score, and b reads it"},
		{"[Local(0)]", "[Local(0)]", ""},
		{"[EventWriter(Hit)]", "[EventReader(Hit)]", ""},
		{"[EventWriter(Hit)]", "[EventWriter(Hit)]", "both send Hit"},
		{"[]", "[], () => {}, { runAfter: ['a'] }", "declared to run after it"},
		{"[], () => { Math.random(); }", "[], () => { Math.random(); }", "both write Rand" + seen},

		{"[GetWorld()]", "[]", "a takes the World"},
		{"[GetWorld()], () => {}, { touches: { writes: [Pos] } }", "[Query(Mut(Vel))]", ""},
		{"[GetWorld()], () => {}, { touches: { reads: [Vel] } }", "[Query(Mut(Vel))]", "a reads Vel, and b writes it"},
		{"[GetWorld()], () => {}, { touches: { opaque: true } }", "[]", "a takes the World"},
		{"[GetWorld()], (w) => w.set(e, Vel, { x: 1 }), { touches: {} }", "[Query(Vel)]", "a writes Vel, and b reads it" + seen},

		{"[], () => laps + SPEED", "[], () => Math.max(laps, SPEED)", ""},
		{"[], () => lap()", "[], () => laps", `a writes variable("laps"), and b reads it`},
		{"[], () => { [laps] = [1]; }", "[], () => { for (laps of [1]); }", `both write variable("laps")`},
		{"[], () => { let laps = 0; laps++; }", "[], () => laps", ""},
		{"[], () => Math.min(LIMITS.low, 1)", "[], () => { const { high } = LIMITS; return high; }", ""},
		{"[], () => { LIMITS.low++; }", "[], () => LIMITS.high", `a writes variable("LIMITS"), and b reads it`},
		{"[], () => NAMES.includes('a')", "[], () => { for (const name of NAMES) name.length; }", ""},
		{"[], () => { NAMES.reverse(); }", "[], () => NAMES[0]", `a may change variable("NAMES"), and b reads it`},
		{"[], () => { const row = grid[0]; row[0]++; }", "[], () => grid[0][0]", `a may change variable("grid"), and b reads it`},
		{"[], () => { queue.push(1); }", "[], () => { queue.pop(); }", `both may change variable("queue")`},

		{"[Commands()], (c) => { c.spawn().insert(Sick); }", "[Commands()], (c) => { c.spawn().insert(Sick); }", ""},
		{"[Commands()], (c) => { c.spawn().insert(Sick); }", "[Query(Pos)]", ""},
		{"[Commands()], (c) => { c.spawn().insert(Pos); }", "[Query(Pos)]", "a spawns entities with Pos, and b reads it" + seen},
		{"[Commands()], (c) => { c.spawn(); }", "[Query().without(Pos)]", "a spawns entities that b asks for" + seen},
		{"[Query(Pos).without(Sick)]", "[Commands()], (c) => { c.entity(e).insert(Sick); }", "a filters by Sick, and b inserts it" + seen},
		{"[Commands()], (c) => { c.entity(e).remove(Player); }", "[Commands()], (c) => { c.spawn().id(); c.entity(e).insert(Sick); }", ""},
		{"[Removed(Vel)]", "[Commands()], (c) => { c.entity(e).remove(Vel); }", "a reads who has lost Vel, and b removes it" + seen},
		{"[Commands()], (c) => { c.entity(e).relate(Knows, e); }", "[Relations(Knows)]", "a writes Knows, and b reads it" + seen},
		{"[Commands()], (c) => c.setState(Game, 'on')", "[Commands()], (c) => c.setState(Game, 'on')", "both write Game" + seen},
		{"[Commands()], (c) => c.setState(Game, 'on')", "[], () => {}, { runIf: inState(Game, 'on') }", ""},
		{"[Commands()], (c) => { c.entity(e).insert(Player); }); addObserver(OnAdd(Player), defineSystem([ResMut(Score)], () => {})",
			"[Res(Score)]", "a writes Score, and b reads it" + seen},
		{"[Commands()], (c) => { c.entity(e).insert(Player); }); addObserver(OnAdd(Player), defineSystem([GetWorld()], () => {})",
			"[]", "a sets off an observer that takes the World" + seen},
	} {
		w := worldOf(t, fmt.Sprintf("add('a', %s); add('b', %s);", test.a, test.b))
		b, got := stages.Find(stages.Of(w), "b"), ""
		for _, wait := range b.HeldBy() {
			got = strings.TrimPrefix(b.Explain(wait), "waits for a: ")
		}
		if got != test.reason || (b.Stage == 1) != (got == "") {
			t.Errorf("%s and %s: stage %d because %q, want %q", test.a, test.b, b.Stage, got, test.reason)
		}
		// The Systems panel marks just the pairs that hold each other back without having said so.
		if isMarked := len(check.UndeclaredPairs(w)) > 0; isMarked != (b.Stage == 2 && !b.Waits[0].IsDeclared) {
			t.Errorf("%s and %s: stage %d, and marked is %v", test.a, test.b, b.Stage, isMarked)
		}
	}
}

func TestTheLongestChainLimitsTheGain(t *testing.T) {
	schedules := stages.OfFrame(stages.Of(worldOf(t, `
add('steer', [Query(Mut(Vel))]); add('score', [ResMut(Score)]); add('move', [Query(Mut(Pos), Vel)]); add('show', [Res(Score)]); add('clamp', [Query(Mut(Pos))]);`)))
	timing := stages.Time(schedules, map[string]time.Duration{"steer": 1, "move": 2, "clamp": 1, "score": 5, "show": 1, "propagateTransforms": 2})
	var got []string
	for _, s := range schedules[0].Systems {
		got = append(got, fmt.Sprint(s.Label, " ", s.Stage, " ", timing.Spans[s]))
	}
	want := "steer 1 {0s 1ns false}, score 1 {0s 5ns true}, move 2 {1ns 3ns false}, show 2 {5ns 6ns true}, clamp 3 {3ns 4ns false}"
	if strings.Join(got, ", ") != want || timing.Gain() != 12.0/8 {
		t.Errorf("%q with a gain of %v", got, timing.Gain())
	}
}
