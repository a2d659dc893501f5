package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// These are the rules that the conformance programs leave out. Each program runs for
// three frames, and must neither fail nor be warned.
func TestFeatures(t *testing.T) {
	for _, test := range []struct{ name, source, log string }{
		{"each system has a Local of its own", `
			const seen = Local(new Set<number>()), count = Local(0);
			const tick = defineSystem([seen, count, Res(Time)], (s, n, time) => {
				s.get().add(s.get().size); n.modify((v) => v + 2);
				if (time.frameCount === 3) console.log(s.get().size, n.get());
			});
			addSystem(tick); addSystem(tick);`, "3 6\n3 6"},
		{"a condition has parameters of its own, and all of a list must hold", `
			const odd = defineCondition([Local(0)], (n) => { n.set(n.get() + 1); return n.get() % 2 === 1; });
			addSystem(defineSystem([Res(Time)], (t) => console.log(t.frameCount), { runIf: [odd, () => true] }));
			addSystem(defineSystem([], () => console.log('never'), { runIf: [odd, () => false] }));`, "1\n3"},
		{"a second filter narrows the first, and Changed is a filter", `
			const A = defineComponent('A', { n: 0 }), B = defineTag('B'), C = defineTag('C');
			once([Commands()], (c) => { c.spawn().insert(A).insert(B); c.spawn().insert(A).insert(B).insert(C); c.spawn().insert(C); });
			each([Query().filter(With(B)).filter(Without(C)), Query().filter(Or(Changed(A), Added(C)))], (q, fresh) => console.log(q.count(), fresh.count()));`,
			"1 3\n1 0\n1 0"},
		{"get and an optional built-in write through Mut", `
			let a: number, b: number;
			once([Commands()], (c) => { a = c.spawn('a').insert(Transform).id(); b = c.spawn('b').id(); });
			once([Query(Name, Optional(Mut(Transform)))], (q) => { q.get(a)[2].position.x = 4; console.log(q.get(b)[2], q.get(null)); });
			once([Query(Transform)], (q) => console.log(q.single()[1].position.x));`, "null null\n4"},
		{"an observer runs at once for a change through the world, and the system goes on", `
			const Lit = defineTag('Lit');
			addObserver(OnAdd(Lit), defineSystem([Trigger(), Query(Mut(Transform))], (on, q) => { q.get(on.entity)[1].position.y = 7; console.log(on.event); }));
			once([GetWorld(), Query(Mut(Transform))], (world, q) => {
				const e = world.spawn(); world.insert(e, Transform);
				const { position } = q.get(e)[1];
				world.insert(e, Lit); position.x = 1;
				console.log({ ...position }, { ...world.get(e, Transform).position });
			});`, "undefined\n{ x: 1, y: 7, z: 0 } { x: 1, y: 7, z: 0 }"},
		{"observers of one trigger share its event", `
			const Hit = defineEvent('Hit'), Ping = defineEvent('Ping');
			addObserver(On(Hit), defineSystem([Trigger(Hit)], (on) => { on.event.amount--; }));
			addObserver(On(Hit), defineSystem([Trigger(Hit), Commands()], (on, c) => { console.log(on.event.amount, on.entity); c.trigger(Ping); }));
			addObserver(On(Ping), defineSystem([], () => console.log('ping')));
			once([Commands()], (c) => c.trigger(Hit, { amount: 3 }));`, "2 0\nping"},
		{"unrelate takes one target or all, and never takes no entity for all", `
			const Likes = defineRelation('Likes'); let a, b, d;
			const show = () => once([Relations(Likes), Query().with(Likes)], (likes, q) => console.log(likes.targets(a).length, likes.has(a, d), likes.target(a) === d, q.count()));
			once([Commands()], (c) => { b = c.spawn().id(); d = c.spawn().id(); a = c.spawn().relate(Likes, b).relate(Likes, d).id(); });
			once([Commands()], (c) => c.entity(a).unrelate(Likes, b).unrelate(Likes, INVALID_ENTITY)); show();
			once([Commands()], (c) => c.entity(a).unrelate(Likes)); show();`, "1 true true 1\n0 false false 0"},
		{"a tag can require, and what is required is nobody else's", `
			const Bag = defineComponent('Bag', { items: [] }), Hero = defineTag('Hero', { requires: [Bag, Transform] });
			once([Commands()], (c) => { c.spawn().insert(Hero); c.spawn().insert(Hero); });
			once([Query(Mut(Bag), Transform)], (q) => q.forEach((e, bag, t) => console.log(bag.items.push(e), t.scale.x)));`, "1 1\n1 1"},
		{"a behavior starts again when it is added again, and may change the structure", `
			const Tail = defineTag('Tail'); let e: number;
			const Cat = defineBehavior('Cat', { state: { life: 1 },
				start({ self, set, world }) { console.log('start', self.life); set(Tail, {}); world.spawn(); },
				destroy(ctx) { console.log('destroy', ctx.self.life); } });
			once([Commands()], (c) => { e = c.spawn().insert(Cat).id(); });
			each([Commands(), Res(Time)], (c, t) => { if (t.frameCount === 1) c.entity(e).remove(Cat).insert(Cat, { life: 2 }); else c.entity(e).remove(Cat); });`,
			"start 1\ndestroy 1\nstart 2\ndestroy 2"},
		{"a behavior gets the fixed step", `
			const Tick = defineBehavior('Tick', { schedule: Schedule.FixedUpdate, update(ctx, dt) { console.log(dt === ctx.time.fixedDelta); ctx.commands.despawn(ctx.entity); } });
			once([Commands()], (c) => c.spawn().insert(Tick));`, "true"},
		{"timers pause, reset and cancel, and a callback may use commands that it has kept", `
			once([Res(TimerRes), Commands()], (timers, c) => {
				const paused = timers.delay(0, () => console.log('resumed')).pause(), doomed = { cancel() {} };
				timers.interval(0, (t) => { c.spawn('shot'); doomed.cancel(); if (t.repeatCount === 1) { paused.resume(); t.cancel(); } });
				const late = timers.delay(0, () => console.log('never')); doomed.cancel = () => late.cancel();
				timers.interval(0.03, (t) => { console.log('once', t.id); timers.cancelAll(); }).reset().pause();
			});
			each([Query(Name), Res(TimerRes)], (q, timers) => console.log(q.count(), timers.activeCount));`, "1 3\n2 2\nresumed\n2 1"},
		{"Time.scale can be set with the whole value", `
			once([ResMut(Time)], (time) => time.set({ ...time.get(), scale: -1 }));
			each([Res(Time)], (t) => { if (t.frameCount === 1) console.log(t.delta, t.unscaledDelta > 0, t.scale); });`, "0 true -1"},
		{"a plugin reaches the world and resources, and orders its systems", `
			const Score = defineResource({ n: 1 }), say = (name: string) => defineSystem([], () => console.log(name), { name });
			addPlugin({ build(app) {
				app.world.onSpawn((e) => console.log('spawned', app.world.get(e, Name).value)); app.world.spawn('early');
				console.log(app.hasResource(Score), app.hasResource(Time), app.getResource(Score).n++, app.getResource(Time).frameCount);
				app.getResource(TimerRes).delay(0, () => console.log('timer', app.getResource(Score).n));
				app.addStartupSystem(say('b')).addSystemToSchedule(Schedule.Startup, say('a'), { runBefore: ['b'] })
					.addSystemToSchedule(Schedule.Startup, say('never'), { runIf: () => false });
			} });`, "spawned early\nfalse true 1 0\na\nb\ntimer 2"},
		{"getAllEntities gives the oldest first, whatever their slots", `
			once([GetWorld()], (world) => {
				const [a, b] = ['a', 'b', 'c'].map((name) => world.spawn(name));
				world.despawn(a); world.despawn(b); world.insert(world.spawn('d'), Transform); world.spawn('e');
				console.log(world.getAllEntities().map((e) => world.get(e, Name).value).join(), world.isStale(a));
			});`, "c,d,e true"},
		{"markChanged excuses a write without Mut", `
			const Heat = defineComponent('Heat', { n: 0 }); let e: number;
			once([Commands()], (c) => { e = c.spawn().insert(Heat).id(); });
			each([GetWorld(), Res(Time)], (world, t) => { if (t.frameCount === 3) { world.get(e, Heat).n++; world.markChanged(e, Heat); } });
			each([Query(Changed(Heat))], (q) => console.log(q.count()));`, "1\n0\n1"},
		{"instantiate gives every entity, and takes every kind of override", `
			const Cargo = defineComponent('Cargo', { tons: 0 });
			once([Res(Prefabs), GetWorld()], async (prefabs, world) => {
				const { root, entities } = await prefabs.instantiate('prefabs/Crate.esprefab', { baseUrl: '', overrides: [
					{ type: 'name', value: 'Box' }, { type: 'component_removed', componentType: 'Transform' },
					{ type: 'component_added', prefabEntityId: 'b', componentData: { type: 'Cargo', data: { tons: 9 } } }] });
				console.log([...entities.keys()], entities.get(0) === root, world.get(root, Name).value, world.has(root, Transform), world.get(entities.get(1), Cargo));
			});`, "[ 0, 1 ] true Box false { tons: 9 }"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := run(t, test.source, "assets/prefabs/Crate.esprefab", cratePrefab).frames(3).wantLog(test.log)
			wantNotes(t, s.warnings)
		})
	}
}

func TestMisuseAtLoadTeaches(t *testing.T) {
	const defined = `const A = defineTag('A'), E = defineEvent('E'), R = defineRelation('R'), G = defineState('G', ['menu']), s = defineSystem([], () => {});` + "\n"
	for source, want := range map[string]string{
		`inState(G, 'meun')`:                                   `the state G has no value 'meun'. Did you mean "menu"?`,
		`OnEnter(A, 'menu')`:                                   "needs what defineState returns",
		`defineState('H', 'a', 'b')`:                           "needs a list of values",
		`each([ResMut(G)], () => {})`:                          "commands.setState(G, value)",
		`addObserver(OnEnter(G, 'menu'), s)`:                   "Use addSystemToSchedule",
		`addSystemToSchedule(OnAdd(A), s)`:                     "Use addObserver",
		`addObserver(A, s)`:                                    "needs OnAdd(Component)",
		`addObserver(On(E), defineSystem([], async () => {}))`: "cannot be async",
		`addSystem(defineSystem([Trigger()], () => {}))`:       "only an observer has a Trigger",
		`defineSystem([], () => {}, { runIf: true })`:          "runIf needs a condition",
		`every(0)`: "above 0",
		`addSystem(defineSystemSet('x', { systems: [s] }))`: "Write addSystemSetToSchedule",
		`defineSystemSet('x', { systems: [() => {}] })`:     "member 1 of the set x",
		`Query(R)`:                               "ask for Relations(R)",
		`Query(Or(With(A)))`:                     ".filter(",
		`Query().filter(A)`:                      "Write With(A) or Without(A)",
		`Optional(Changed(A))`:                   "cannot have both",
		`let f = With(A); for (;;) f = Or(f, f)`: "more than 1000 terms",
		`defineRelation('S', { onTargetDespawn: 'delete' })`: "'unlink' or 'despawn'",
		`defineParam('n', 'many')`:                           "needs a number",
		`Axis2D(Key('KeyW'))`:                                "Use Keys2D",
		`Button('Space')`:                                    "such as Key('Space')",
		`defineInputMap({ jump: Key('Space') })`:             "must be a Button",
		`addPlugin(() => {})`:                                "a method build",
		`addPlugin({ build(app) { app.addPlugin({ dependencies: ['x'], build() {} }); } })`:                                                            "depends on the plugin x",
		`addPlugin({ build: (app) => app.addPlugins(['a', 'b'].map((name) => ({ name, after: ['a', 'b'].filter((n) => n !== name), build() {} }))) })`: "a after b after a",
	} {
		project, err := script.OpenFS(files("main.ts", preamble+defined+source), "main.ts", patient)
		if err == nil {
			_, err = project.Sim.New(ecs.Config{}, nil)
		}
		wantError(t, err, want)
		if !strings.HasPrefix(source, "each") {
			wantError(t, err, "main.ts:2:")
		}
	}
}

func TestAnErrorInOneCallbackSparesTheOthers(t *testing.T) {
	s := run(t, `const B = defineBehavior('B', { state: { n: 0 }, update(ctx) { if (ctx.self.n === 1) throw new Error('hook'); console.log(ctx.self.n); } });
		once([Commands(), Res(TimerRes)], (c, timers) => {
			for (const n of [1, 2]) c.spawn().insert(B, { n });
			timers.delay(0, () => { throw new Error('timer'); }); timers.delay(0, () => console.log('next'));
		});
		addSystem(defineSystem([], () => console.log('never'), { runIf: () => null.x }));
		addSystem(defineSystem([], () => console.log('never'), { runIf: () => every(1) }));`).frames(1)
	wantNotes(t, s.failures, "main.ts:4:34: timer", "hook", "main.ts:6:78: null has no value", "Give that one to runIf itself")
	if !slices.Equal(s.log, []string{"next", "2"}) {
		t.Errorf("logged %q", s.log)
	}
}

func TestAnInputMapReportsEachPressToOneFixedStep(t *testing.T) {
	s := run(t, `const controls = defineInputMap({ jump: Button(Key('Space')) }); let presses = 0, releases = 0, frames = 0;
		addSystemToSchedule(Schedule.FixedUpdate, defineSystem([], () => { presses += +controls.pressed('jump'); releases += +controls.released('jump'); }));
		each([], () => console.log(presses, releases, frames += +controls.pressed('jump')));`)
	press, release := ecs.InputEvent{Kind: ecs.Press, Key: ecs.Space}, ecs.InputEvent{Kind: ecs.Release, Key: ecs.Space}
	s.frame(time.Millisecond, press)
	s.frame(time.Millisecond, release)
	s.frame(3 * step)
	s.frame(3*step, press)
	s.frame(step, release, press)
	s.frame(step, release)
	s.wantLog("0 0 1", "0 0 1", "1 1 1", "2 1 2", "3 2 3", "3 3 3")
}

func TestInputHasFields(t *testing.T) {
	s := run(t, `each([Res(Input)], (i) => console.log(i.keysDown, i.keysPressed.size, i.keysReleased, i.mouseButtons, i.mouseX, i.scrollDeltaY, i.touches.size));`)
	s.frame(step, ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD}, ecs.InputEvent{Kind: ecs.Press, Key: ecs.MouseRight}, ecs.InputEvent{Kind: ecs.Point, X: 12})
	s.frame(step, ecs.InputEvent{Kind: ecs.Release, Key: ecs.KeyD}, ecs.InputEvent{Kind: ecs.Scroll, Y: 2})
	s.wantLog("Set(1) { 'KeyD' } 1 Set(0) {} Set(1) { 2 } 12 0 0", "Set(0) {} 0 Set(1) { 'KeyD' } Set(1) { 2 } 12 2 0")
}

func TestAParameterComesFromTheCommandLine(t *testing.T) {
	project := compile(t, patient, `const count = defineParam('count', 10 * 10); once([], () => console.log(count));`)
	start(t, project).wantLog("100")
	params, err := project.Sim.ParseParams("Count=7")
	if err != nil {
		t.Fatal(err)
	}
	build := project.Sim.Build
	project.Sim.Build = func(app *ecs.App, _ sims.Params) error { return build(app, params) }
	start(t, project).wantLog("7")
	_, err = project.Sim.ParseParams("cuont=7")
	wantError(t, err, `Did you mean "count"?`)
}

// A script that reaches the module as a whole gets every export made, used or not.
func TestAScriptsOwnDisabledAndTimerResKeepTheirNames(t *testing.T) {
	const body = `const Disabled = es.defineComponent('Disabled', { why: 'ice' }), TimerRes = es.defineResource({ left: 3 });
		es.addSystem(es.defineSystem([es.Commands(), es.ResMut(TimerRes)], (c, t) => { c.spawn('Bo').insert(Disabled); t.get().left--; }));`
	var hashes []string
	for _, head := range []string{"import * as es from 'esengine'; {", "import * as all from 'esengine'; { const es = { ...all };"} {
		project, err := script.OpenFS(files("main.ts", head+body+"}"), "main.ts", patient)
		if err != nil {
			t.Fatal(err)
		}
		s := start(t, project).frames(1)
		wantNotes(t, s.wantLog().warnings)
		if why, left := s.component("Bo", "Disabled"), s.value("TimerRes", "left"); why.String() != `{why: "ice"}` || left.Number() != 2 {
			t.Errorf("%s: %v and %v", head, why, left)
		}
		hashes = append(hashes, s.World().Hash())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the exports that it does not use change its hash: %v", hashes)
	}
}

func TestGizmosReachTheEngine(t *testing.T) {
	s := run(t, `each([Gizmos()], (g) => {
		g.arrow(vec2(1, 2), vec3(3, 4)); g.circle({ x: 5, y: 6 }, 7, { r: 1, g: 0, b: 0 }); g.text(vec2(), 42); g.line(1, 2);
	});`).frames(1)
	var drawn []string
	for _, g := range s.World().Gizmos() {
		drawn = append(drawn, fmt.Sprint(g.X, g.Y, g.X2, g.Y2, g.Radius, g.Color, g.Text))
	}
	if want := []string{"1 2 3 4 0 [0 0 0 0]", "5 6 0 0 7 [1 0 0 1]", "0 0 0 0 0 [0 0 0 0]42"}; !slices.Equal(drawn, want) {
		t.Errorf("drew %q, want %q", drawn, want)
	}
	wantNotes(t, s.failures, "line needs { x, y }")
}

func TestTouchesTellsWhatASystemReaches(t *testing.T) {
	s := run(t, `addSystem(defineSystem([GetWorld()], () => {}, { name: 's', touches: () => ({ reads: ['Transform'], writes: [Late], opaque: false }) }));
		const Late = defineTag('Late');`)
	if access := s.system("s").Access(); fmt.Sprint(access.Reads.Components, access.Writes.Components) != "[Transform] [Late]" {
		t.Errorf("it has the access %+v", access)
	}
}

func (s *session) system(label string) inspect.System {
	s.t.Helper()
	system, err := s.World().System(label)
	if err != nil {
		s.t.Fatal(err)
	}
	return system
}

// component returns the component of the entity with that name.
func (s *session) component(entity, name string) value.Value {
	s.t.Helper()
	v, err := s.World().Read(inspect.Path{Entity: s.World().Find(entity), Name: name})
	if err != nil {
		s.t.Fatal(err)
	}
	return v
}

func TestTimersHaveALimit(t *testing.T) {
	s := run(t, `once([Res(TimerRes)], (timers) => { timers.delay(1, () => {}).cancel(); for (;;) timers.delay(1, () => {}); });`)
	wantNotes(t, s.failures, "10000 timers are waiting, which is the limit")
}
