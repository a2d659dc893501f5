package script_test

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// Each body fails on line 3, in both frames, and the system after it still runs.
func TestErrorsStayInTheirSystem(t *testing.T) {
	for body, want := range map[string]string{
		`throw new Error('no')`:                                             ":3:7: no",
		`await null; null.x`:                                                ":3:18: null has no value here",
		`'é🙂'; missing()`:                                                   "missing is not defined",
		`c.spawn().insert(Health, { valeu: 1 })`:                            `:3:11: Health has no field "valeu". Did you mean "value"?`,
		`c.spawn().insert(Health, 5)`:                                       "the data of Health must be an object, not 5",
		`new Array(1e9).fill(0)`:                                            "fill is asked for 1000000000 items",
		`new Array(2e9).join('ab')`:                                         "join is asked for",
		`new Float64Array(1e10)`:                                            "Float64Array is asked for",
		`'ab'.repeat(2 ** 33)`:                                              "repeat is asked for",
		`const a: unknown[] = []; a.push(a); a.flat(Infinity)`:              "calls nest more than 5000 deep",
		`JSON.parse('{"a":['.repeat(2e6))`:                                  "nested deeper than the limit of 100000 levels",
		`c.spawn().insert(Time)`:                                            "insert needs a component, but Time is a resource",
		`c.spawn().insert(Transform, { position: 1 })`:                      "Transform.position must be an object, not 1. Write { x: …, y: …, z: … }",
		`q.single()[1].position.x = '1'`:                                    "Transform.position.x must be a number, not '1'",
		`c.despawn(c.spawn())`:                                              "Add .id()",
		`c.spawn().insert(Children)`:                                        "use setParent and removeParent",
		`for (const [e] of q) world.set(e, Health, {})`:                     "inside a query loop",
		`world.setParent(q.single()[0], q.single()[0])`:                     "its own ancestor",
		`world.set(5, Health, {})`:                                          "cannot set Health of",
		`prefabs.instantiate('../out.esprefab')`:                            "../out.esprefab",
		`addSystem(defineSystem([], () => {}))`:                             "addSystem comes too late",
		`(async () => { throw new RangeError('far') })()`:                   "RangeError: far",
		`const f = (): number => f() + 1; f()`:                              "calls nest more than 5000 deep",
		`const f = () => { try { f() } catch {} }; f()`:                     "calls nest more than 5000 deep",
		`while (true) try { console.log('x') } catch {}`:                    "one run logged 100000 lines",
		`let s = 'xx'; for (let i = 0; i < 28; i++) s += s; console.log(s)`: "characters, which is the limit",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			s := run(t, `const Health = defineComponent('Health', { value: 1 }); once([Commands()], (c) => c.spawn().insert(Transform));
				each([Commands(), GetWorld(), Query(Mut(Transform)), Res(Prefabs)], async (c, world, q, prefabs) => {`+
				"\n"+body+"\n}); each([], () => console.log('next'));").frames(2)
			wantNotes(t, s.failures, want, want)
			if len(s.failures) > 0 && s.failures[0].Source.Line != 3 || s.log[len(s.log)-1] != "next" {
				t.Errorf("failed at %v, and logged %q last", s.failures[0].Source, s.log[len(s.log)-1])
			}
		})
	}
}

// The lines that are wanted are those that Node prints.
func TestGuardedBuiltinsGiveTheUsualResults(t *testing.T) {
	s := run(t, `once([], () => {
		const list = [1, [2, , [3, [4]]], , 5], long = JSON.stringify(Array(60000).fill('["\\'));
		console.log(JSON.stringify([list.flat(), list.flat(0), list.flat(2), list.flat(Infinity)]), Object.keys(Array.prototype).length);
		console.log(JSON.stringify({ a: new Date(0), b: undefined, c: { toJSON: () => 1 }, d: NaN }), JSON.stringify({ a: 1, b: 2 }, ['b'], 1).length);
		console.log(JSON.parse(long).length, JSON.parse('[1, 2]', (_, v) => (v === 2 ? 3 : v)), JSON.stringify(undefined));
	});`).frames(1)
	want := []string{
		`[[1,2,[3,[4]],5],[1,[2,null,[3,[4]]],5],[1,2,3,[4],5],[1,2,3,4,5]] 0`,
		`{"a":"1970-01-01T00:00:00.000Z","c":1,"d":null} 11`,
		`60000 [ 1, 3 ] undefined`,
	}
	if !slices.Equal(s.log, want) {
		t.Errorf("logged %q, want %q", s.log, want)
	}
}

func TestAnythingMayBeThrown(t *testing.T) {
	s := run(t, `for (const what of ['words', undefined, { code: 7 }, new Proxy({}, { ownKeys() { throw 1; } }), Symbol('s')])
		once([], () => { throw what; });`)
	wantNotes(t, s.failures, ":2:20: words", "threw undefined", "threw { code: 7 }", "cannot be shown", "threw Symbol(s)")
}

func TestRunawaysAreStopped(t *testing.T) {
	for _, body := range []string{
		`for (;;) try { for (;;) WORK; } catch {} finally { continue; }`,
		`for (;;) { await null; WORK; }`,
		`for (;;) { await new Promise((wake) => setTimeout(wake, 1)); WORK; }`,
		`[2, 1].sort(() => { for (;;) WORK; });`,
		`throw { get [Symbol.toStringTag]() { for (;;) WORK; }, __proto__: new Proxy({}, { getPrototypeOf() { for (;;) WORK; } }) };`,
	} {
		t.Run(body, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				const tooLong = "stopped for running longer than the limit of 250ms"
				system := "each([GetWorld()], async (world) => {" + strings.ReplaceAll(body, "WORK", "world.spawn()") + "});"
				s := start(t, compileWithSlowSpawns(t, system+"each([], () => console.log('next'));")).frames(2)
				wantNotes(t, s.failures, tooLong, tooLong)
				if len(s.log) != 2 {
					t.Errorf("the next system ran %d times", len(s.log))
				}
			})
			// This runs on the real clock, but only an endless loop runs, so it does not matter when it is stopped.
			_, err := compile(t, script.Options{Timeout: 30 * time.Millisecond}, strings.ReplaceAll(body, "WORK", "")).Sim.New(ecs.Config{}, nil)
			wantError(t, err, "stopped for running longer than the limit of 30ms")
		})
	}
}

func TestAPromiseThatNeverSettlesIsAnError(t *testing.T) {
	const body, want = "await new Promise(() => {});", "a promise that will never settle"
	s := run(t, "each([], async () => {"+body+"}); each([], () => console.log('next'));").frames(2)
	wantNotes(t, s.failures, want, want)
	if len(s.log) != 2 {
		t.Errorf("the next system ran %d times", len(s.log))
	}
	_, err := compile(t, patient, body).Sim.New(ecs.Config{}, nil)
	wantError(t, err, want)
}

func TestQuittingStopsASystem(t *testing.T) {
	app, err := compile(t, patient, "once([], () => { console.log('begun'); for (;;); });").Sim.New(ecs.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, quit := context.WithCancel(t.Context())
	var last trace.Note
	driver := inspect.Drive(app)
	driver.Observe(func(note trace.Note) { last = note; quit() })
	if err := driver.Start(ctx); err != nil {
		t.Fatal(err)
	}
	driver.Step(inspect.Frame{})
	wantNotes(t, []trace.Note{last}, "context canceled")
}

func TestEndlessSpawningMeetsTheEntityLimit(t *testing.T) {
	s := start(t, compile(t, patient, "once([Commands()], (c) => { for (;;) c.spawn(); });"))
	wantNotes(t, s.failures, "it holds at most 250000 entities")
}

func TestErrorsAtLoadNameTheirPlace(t *testing.T) {
	for source, want := range map[string][]string{
		"let é = ;":                                       {"lib/dé jà.ts:1:9: ", `did not expect ";"`, "\n    let é = ;\n            ^"},
		"import './nowhere';":                             {"lib/dé jà.ts:1:8: ", "no script or JSON file at lib/nowhere"},
		"import '../../secret';":                          {":1:8: ", "outside the project's folder"},
		"import 'node:fs';":                               {":1:8: ", "Node's own modules are not here"},
		"import 'esengine/physics';":                      {`"esengine/physics"`, "not that part"},
		"import { Tween } from 'esengine'; Tween.to();":   {":1:10: ", `esengine has no "Tween"`},
		"import {\n Time, RigidBody } from 'esengine';":   {":2:8: ", `esengine has no "RigidBody"`},
		"import { Qeury } from 'esengine'; Qeury();":      {`Did you mean "Query"?`},
		"import * as es from 'esengine';\nes.Audio.go()":  {":2:4: ", `esengine has no "Audio"`},
		"import { gone } from '../main'; gone();":         {"main.ts exports no gone"},
		"\n\n  throw new Error('early');":                 {"lib/dé jà.ts:3:9: early"},
		"\n/(?<=a/.test('');":                             {"lib/dé jà.ts:2:1: "},
		"let x = " + strings.Repeat("[", 100_000):         {":1:1009: ", "more than 1000 deep"},
		"let x = " + strings.Repeat("!", 900_000) + "1":   {":1:", "which is the limit"},
		"let x = " + strings.Repeat("x=>", 300_000) + "1": {":1:", "which is the limit"},
		strings.Repeat(" ", 2<<20):                        {"larger than 1 MiB"},
		"import { defineSystem, Time } from 'esengine';\ndefineSystem([Time], () => {})":                    {":2:1: parameter 1", "Write Res(Time)"},
		"import { addSystem } from 'esengine';\naddSystem(() => {})":                                        {":2:1: addSystem needs what defineSystem returns"},
		"import { defineComponent as d } from 'esengine';\nd('A', {x: 1}); d('A', {x: 1});\nd('A', {y: 1})": {":3:1: there is already a component called A"},
		"import { defineResource } from 'esengine';\nconst o = {}; o.o = o; defineResource(o)":              {"contain themselves"},
	} {
		project, err := script.OpenFS(files("main.ts", "import './lib/dé jà'; export {};", "lib/dé jà.ts", source), "main.ts", patient)
		if err == nil {
			_, err = project.Sim.New(ecs.Config{}, nil)
		}
		wantError(t, err, want...)
	}
}

func TestWhatWeLackMayBeImportedAsAType(t *testing.T) {
	run(t, "import './types'; console.log('loaded');", "types.ts", `import { type Tween, Audio, TweenOptions } from 'esengine';
		import type { RigidBody } from 'esengine';
		export let sound: Audio;`)
}

func TestMemoryThatGrowsOverFramesMeetsALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := run(t, `const kept = []; each([], () => { kept.push(new Float64Array(1 << 20)); });`)
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(liveBytes()) + 64<<20))
		// Each frame keeps 8 MiB more. The memory is checked only at intervals.
		for frame := 0; frame < 30 && len(s.failures) == 0; frame++ {
			time.Sleep(time.Second)
			s.frames(1)
		}
		wantNotes(t, s.failures, "Does a list or a map grow in every frame?")
	})
}

func TestEachTurnIsAnnouncedAndCanBeRefused(t *testing.T) {
	var told []string
	options := patient
	options.OnTurn = func(_, who string) (func(), error) {
		if strings.Contains(who, "banned") {
			return nil, errors.New("it must not run")
		}
		told = append(told, who)
		return func() { told = append(told, "end") }, nil
	}
	s := start(t, compile(t, options, `for (const name of ['banned', 'allowed']) addSystem(defineSystem([], () => console.log(name), { name }));`))
	s.frames(1)
	wantNotes(t, s.failures, "it must not run")
	if want := []string{"the top level", "end", "allowed", "end"}; !slices.EqualFunc(told[len(told)-4:], want, strings.Contains) || !slices.Equal(s.log, []string{"allowed"}) {
		t.Errorf("told %q, and logged %q", told, s.log)
	}
}
