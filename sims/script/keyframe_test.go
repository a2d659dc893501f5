package script_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A habit is one way for a script to keep state. A # in it stands for a number that is its own.
type habit struct {
	setUp string
	// turn is the body of a system that has the parameters c, q, world and time. It returns
	// what it can see of its state, which is logged, so that hidden state shows too.
	turn string
	// obstacle is in the cause that a keyframe gives while the habit cannot be saved.
	obstacle string
	// refusal is in the error of a reload that cannot keep the habit's state. Most are always kept.
	refusal string
}

var habits = []habit{
	{setUp: `let n# = 0, text# = ''`, turn: `text# += n#++ % 3; return text#`},
	{setUp: `const map# = new Map<number, { hits: number }>()`, turn: `
		const key = dice(5); map#.has(key) && dice(3) ? map#.get(key)!.hits++ : map#.delete(key) || map#.set(key, { hits: 0 }); return map#`},
	{setUp: `const set# = new Set(), list#: any[] = []`, turn: `
		set#.delete(dice(4)) || set#.add(dice(4)); dice(3) ? list#.push({ at: dice(9) }) : list#.splice(dice(2), 2); return [set#, list#]`},
	{setUp: `class Walker# { static made = 0; id = Walker#.made++; steps = 0; walk() { return ++this.steps + this.id; } } let walker# = new Walker#()`,
		turn: `if (!dice(4)) walker# = new Walker#(); return [walker#.walk(), walker#]`},
	{setUp: `class Team# { score = 0; win() { this.score++; } } const Member# = defineComponent('Member#', { team: null as any })`, turn: `
		const members = world.getEntitiesWithComponents([Member#]).map((e) => [e, world.get(e, Member#)] as const);
		if (dice(2)) c.spawn().insert(Member#, { team: dice(3) && members.length ? members[0][1].team : new Team#() });
		if (members.length > 3) c.despawn(members[dice(3)][0]);
		members[0]?.[1].team.win(); return members.map(([, m]) => m.team)`},
	{setUp: `const shared# = { n: 0 }, Box# = defineResource<any>(null, 'Box#')`, turn: `
		shared#.n++; if (!dice(3)) c.insertResource(Box#, dice(2) ? shared# : { ...shared# }); return shared#`},
	{setUp: `const counter# = (n: number) => ({ up: () => ++n, get now() { return n; } }); let count# = counter#(0)`, refusal: "made while the sim ran",
		turn: `if (!dice(5)) count# = counter#(count#.now * 2); return count#.up()`},
	{setUp: `const later#: (() => unknown)[] = []`, refusal: "made while the sim ran", turn: `
		const seen: number[] = []; later#.push(() => (seen.push(dice(9)), seen)); if (later#.length > 3) later#.shift(); return later#.map((f) => f())`},
	{setUp: `{ let hidden = 0; const trail: number[] = []; each([], () => console.log(trail.push(hidden += dice(5)), hidden)); }`, turn: `return 0`},
	{setUp: `const Hit# = defineEvent('Hit#'), last# = { n: 0 };
		each([EventReader(Hit#), EventWriter(Hit#)], (hits, out) => { for (const hit of hits) console.log(hit === last#, hit.n++); out.send(last#); })`, turn: `return last#`},
	{setUp: `const grid# = new Uint8Array(4), when# = new Date(0), word# = /a/g`, turn: `
		grid#[dice(4)]++; when#.setTime(+when# + dice(9)); return [grid#, when#, word#.exec('aaaaa')?.index]`},
	{setUp: `let home#: any, clock#: any`, turn: `
		if (!dice(4)) home# = q.single()?.[1].position; if (home#) home#.z++; clock# ??= time; return [home#, clock#.frameCount, clock# === time]`},
	{setUp: `let row#: any`, refusal: "a row of a query", turn: `if (!dice(4)) row# = q.single(); if (row#) row#[1].scale.x++; return row#?.[1].scale`},
	{turn: `const g = globalThis as any; g.total# = (g.total# ?? 0) + 1; if (!dice(4)) delete g.total#; return g.total#`},
	{turn: `const m = Math as any; console.count('c#'); return m.calls# = (m.calls# ?? 0) + 1`},
	{setUp: `const Gold# = defineResource(0, 'Gold#'); each([ResMut(Gold#)], (gold) => console.log(gold.extra = (gold.extra || 0) + 1, gold.set(gold.get() + 1)))`, refusal: "a system's parameter", turn: `return 0`},
	{turn: `if (time.frameCount > 6) world.get(q.single()![0], Sprite); return 0`}, // it warns once
	{setUp: `const FLOOR# = { hits: 0 }, WALL# = Object.freeze({ hits: 9 }), tiles#: any[] = [FLOOR#, FLOOR#, WALL#, FLOOR#]`, turn: `
		tiles#[dice(4)] = [FLOOR#, WALL#, { hits: 0 }, tiles#[dice(4)]][dice(4)]; const tile = tiles#[dice(4)]; if (tile !== WALL#) tile.hits++;
		return [tiles#, tiles#.map((t) => tiles#.indexOf(t)), tiles#.indexOf(FLOOR#)]`},
	{setUp: `class Node# { static all: Node#[] = []; static best?: Node#; links: Node#[] = []; constructor(public id = Node#.all.length) { Node#.all.push(this); } get odd() { return this.id % 2; } }
		class Leaf# extends Node# { seen = new Set<Node#>(); } new Node#()`, turn: `
		const any = () => Node#.all[dice(Node#.all.length)], made = dice(2) ? new Node#() : new Leaf#(); made.links.push(any()); any().links.unshift(made); Node#.best = any();
		if (made instanceof Leaf#) made.seen.add(any()); if (!dice(5)) Object.freeze(made);
		return Node#.all.map((n) => [n.odd, n instanceof Leaf# && n.seen.has(Node#.best!), Object.isFrozen(n), n.links.map((l) => l.id)].join()).join(';')`},
	{setUp: `namespace Stats# { export let shots = 0; let misses = 0; export const miss = () => ++misses; } const next# = (() => { let n = 0; return () => ++n; })()`,
		turn: `return [++Stats#.shots, Stats#.miss(), next#()]`},
	{setUp: `const idle# = () => 'idle', run# = () => 'run', KEY# = Symbol('key'); let state# = idle#; const bag#: any = { first: 1, [KEY#]: 0 }`, turn: `
		state# = dice(2) ? idle# : run#; bag#[KEY#]++; bag#[Symbol.for('all')] = dice(9); bag#.why = new RangeError('no ' + dice(9)); bag#.bytes = new Int16Array(4).subarray(1);
		if (dice(2)) delete bag#.first; else bag#.first = 2; return [state#(), Object.keys(bag#), bag#[KEY#], bag#.why.message]`},
	{setUp: `const Odd# = defineTag('Odd#'), Age# = defineComponent('Age#', { n: 0 }); each([Removed(Odd#), Query(Added(Odd#))], (gone, added) => console.log([...gone], added.count()))`, turn: `
		const all = world.getEntitiesWithComponents([Age#]), e = all[dice(all.length)]; if (dice(2)) c.spawn().insert(Age#); else c.spawn().insert(Transform).insert(Age#);
		if (e) world.has(e, Odd#) ? c.entity(e).remove(Odd#) : c.entity(e).insert(Odd#); return all`},

	{setUp: `function* steps#() { for (let i = 0; i < 4; i++) yield i; } let path#: any`, obstacle: "a generator", refusal: "a generator",
		turn: `if (!dice(6)) path# = steps#(); const step = path#?.next(); if (step?.done) path# = null; return step`},
	{setUp: `class Safe# { #n = 0; add() { return ++this.#n; } } let safe#: any`, obstacle: "#private", refusal: "#private",
		turn: `if (!dice(3)) safe# = dice(2) ? new Safe#() : null; return safe#?.add()`},
	{setUp: `let timers#: any, rung# = 0; once([Res(TimerRes)], (t) => { timers# = t; t.interval(0.03, () => rung#++); })`, refusal: "the resource TimerRes", turn: `
		const by = dice(9); if (by < 4) timers#.delay(by / 60, () => rung# += by); return [rung#, timers#.activeCount]`},
	{setUp: `const Pet# = defineBehavior('Pet#', { state: { age: 0 }, start: (ctx) => console.log('born', ctx.entity), destroy: (ctx) => console.log('aged', ctx.self.age),
		update(ctx) { if (ctx.self.age++ > dice(4)) ctx.commands.despawn(ctx.entity); } })`, turn: `
		if (dice(2)) c.spawn().insert(Pet#); return world.getAllEntities()`},
	{setUp: `const keys# = defineInputMap({ go: Button() }); each([ResMut(Time)], (t) => { t.get().scale = 1 + dice(2); })`, turn: `
		if (dice(2)) keys#.setBindings('go', [...keys#.getBindings('go'), Key('KeyW')]); return [keys#.getBindings('go').length, time.delta]`},
	{setUp: `const Mode# = defineState('Mode#', ['a', 'b']), Mark# = defineTag('Mark#'), odd# = defineCondition([Local({ n: 0 })], (l) => l.get().n++ % 2 === 1);
		addObserver(OnAdd(Mark#), defineSystem([Local(new Set()), Trigger()], (seen, on) => console.log(seen.get().add(on.entity).size), { runIf: odd# }))`, turn: `
		c.setState(Mode#, dice(2) ? 'a' : 'b').spawn().insert(Mark#).despawnOnExit(Mode#, 'a'); return world.entityCount()`},
	{setUp: `addPlugin({ build(app) { once([], () => { const seen: number[] = []; app.world.onSpawn((e) => console.log(seen.push(e))); }); } })`, refusal: "the listener", turn: `
		if (dice(2)) c.spawn(); return 0`},
	{setUp: `let wake#: any`, obstacle: "callback of a promise", refusal: "callback of a promise", turn: `
		if (wake# && !dice(2)) wake# = void wake#(); else if (!dice(4)) new Promise((r) => wake# = r).then(() => console.log('woken')); return !wake#`},
}

// randomScript returns a script with a few habits, and the obstacles and refusals that it may meet.
func randomScript(random *rand.Rand, first int) (source string, obstacles, refusals []string) {
	source = `const dice = (n: number) => Math.floor(Math.random() * n);
		once([Commands()], (c) => { c.spawn('A').insert(Transform); c.spawn('B').insert(Transform); });
		each([Query(Mut(Transform))], (q) => { for (const [, t] of q) t.position.x += dice(3); });
		let bonus = 0; each([], () => console.log(bonus++));`
	for i, chosen := range []int{first % len(habits), random.IntN(len(habits)), random.IntN(len(habits))} {
		h := habits[chosen]
		code := fmt.Sprintf("\n%s;\neach([Commands(), Query(Mut(Transform)), GetWorld(), Res(Time)], (c, q, world, time) => console.log((() => { %s })()));", h.setUp, h.turn)
		source += strings.NewReplacer("#n", "#n", "#", fmt.Sprint(i)).Replace(code)
		if h.obstacle != "" {
			obstacles = append(obstacles, h.obstacle)
		}
		if h.refusal != "" {
			refusals = append(refusals, h.refusal)
		}
	}
	return source, obstacles, refusals
}

// A deed is an edit, or else the turn of the next system.
type deed struct{ edit *inspect.Edit }

// do returns all that can be seen of a deed.
func (s *session) do(d deed) string {
	s.log, s.warnings = nil, nil
	if d.edit == nil {
		s.Step(inspect.Frame{Duration: step})
	} else if _, err := s.Apply(*d.edit); err != nil {
		s.t.Fatal(err)
	}
	wantNotes(s.t, s.failures)
	return fmt.Sprintln(s.World().Where(), s.World().Hash(), s.log, len(s.warnings))
}

var extraSeeds = flag.Int("scripts", 0, "the number of further random scripts that are tested")

// The subject jumps between keyframes and makes edits. After each jump, it must do just
// what a fresh App does that has been given the same past.
func TestEveryRestoredPositionIsThatOfAFreshRun(t *testing.T) {
	restored, refused := 0, 0
	for seed := range len(habits) + *extraSeeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		source, obstacles, _ := randomScript(random, seed)
		project := compile(t, patient, source)
		subject := start(t, project)

		type keyframe struct {
			world *inspect.World
			past  []deed
		}
		keyframes := []keyframe{{subject.Keyframe(nil), nil}}
		for range 4 {
			from := keyframes[random.IntN(len(keyframes))]
			if err := subject.Restore(from.world); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			restored++
			past, fresh := slices.Clone(from.past), replayed(t, project, from.past)
			if subject.World().Hash() != fresh.World().Hash() {
				t.Fatalf("seed %d: the world is not restored at %s\n%s", seed, fresh.World().Where(), source)
			}
			for range 30 {
				next := deed{}
				if random.IntN(15) == 0 {
					next.edit = &inspect.Edit{Op: inspect.Set, Path: inspect.VariablePath("bonus"), Value: value.OfNumber(random.Float64())}
				}
				past = append(past, next)
				if got, want := subject.do(next), fresh.do(next); got != want {
					t.Fatalf("seed %d: got\n%swant\n%s%s", seed, got, want, source)
				}
				if random.IntN(5) != 0 {
					continue
				}
				world := subject.Keyframe(from.world)
				cause := world.WhyNotRestorable()
				if subject.CanRestore(world) {
					keyframes = append(keyframes, keyframe{world, slices.Clone(past)})
				} else if refused++; !slices.ContainsFunc(obstacles, func(o string) bool { return strings.Contains(cause, o) }) {
					t.Fatalf("seed %d: refused because %q\n%s", seed, cause, source)
				}
			}
		}
	}
	if restored == 0 || refused == 0 {
		t.Errorf("%d keyframes were restored and %d refused", restored, refused)
	}
}

func replayed(t *testing.T, project *script.Project, past []deed) *session {
	s := start(t, project)
	for _, d := range past {
		s.do(d)
	}
	return s
}

func TestAKeyframeSaysWhatItCannotSave(t *testing.T) {
	for source, want := range map[string]string{
		"\nconst path = (function* () {})(); each([], () => path.next())":                            "the variable path (main.ts:2) holds a generator",
		"const Seen = defineResource(new WeakSet(), 'Seen')":                                         "the resource Seen holds a WeakMap or a WeakSet",
		"const A = defineComponent('A', { f: Math.abs.bind(0) })":                                    "the defaults of A hold a function made with bind",
		"{ const steps = [1].values();\n addSystem(defineSystem([], () => steps.next())) }":          "the code at main.ts:2 holds an iterator",
		"let hero; once([Commands()], (c) => { hero = c.spawn(); })":                                 "the variable hero (main.ts:1) holds an entity's builder",
		"let rows; once([Query(Name)], (q) => { rows = q[Symbol.iterator](); })":                     "holds a query's iterator",
		"once([], () => { globalThis.cache = new WeakMap(); })":                                      "the global globalThis holds a WeakMap",
		"once([], () => { const brief = new WeakMap(), steps = (function* () {})(); steps.next() })": "",
	} {
		s := run(t, source).wantLog()
		keyframe := s.Keyframe(nil)
		if got := keyframe.WhyNotRestorable(); !strings.Contains(got, want) || s.CanRestore(keyframe) != (want == "") {
			t.Errorf("%s: the cause is %q, want %q", source, got, want)
		}
	}
}

func TestOnlyAKeyframeOfTheSameAppRestoresAScript(t *testing.T) {
	project := compile(t, patient, "each([Res(Time)], (time) => { if (time.frameCount === 3) defineResource(0, 'Late'); })")
	s := start(t, project).frames(1)
	keyframe := s.Keyframe(nil)
	if !s.CanRestore(keyframe) || s.CanRestore(s.World().Snapshot(nil)) || start(t, project).CanRestore(keyframe) {
		t.Error("CanRestore is wrong about a keyframe, a snapshot or another App")
	}
	if s.frames(3).CanRestore(keyframe) || s.Restore(keyframe) == nil {
		t.Error("a resource that was defined since cannot be taken back")
	}
}

func TestKeyframesCountTheirMemory(t *testing.T) {
	s := run(t, "const hide = (list: number[]) => () => list.length, count = hide(new Array(100_000).fill(1)); each([], () => count())")
	first := s.Keyframe(nil)
	second := s.frames(1).Keyframe(first)
	whole, added := first.Retain(), second.Retain()
	if whole < 1_000_000 || added > whole/10 || first.Release()+second.Release() != whole+added {
		t.Errorf("the first keyframe takes %d bytes, and the second %d more", whole, added)
	}
}

func TestTheStarterCanBeRestored(t *testing.T) {
	s := start(t, openStarter(t)).frames(100)
	keyframe := s.Keyframe(nil)
	want := s.frames(100).World().Hash()
	if err := s.Restore(keyframe); err != nil || keyframe.WhyNotRestorable() != "" || s.frames(100).World().Hash() != want {
		t.Errorf("it goes differently: %v, %s", err, keyframe.WhyNotRestorable())
	}
}

func TestAKeyframeEndsWhenAListenerComesOrGoes(t *testing.T) {
	s := run(t, `let stop: any; each([GetWorld(), Res(Time)], (world, time) => { if (time.frameCount === 2) stop = world.onSpawn(() => {}); if (time.frameCount === 4) stop(); })`)
	for frame := 1; frame <= 5; frame++ {
		keyframe := s.Keyframe(nil)
		if got, want := s.frames(1).CanRestore(keyframe), frame%2 == 1; got != want {
			t.Errorf("after frame %d, CanRestore is %v", frame, got)
		}
	}
}
