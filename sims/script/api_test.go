package script_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

const cratePrefab = `{"version": "2", "rootEntityId": "a", "entities": [
	{"prefabEntityId": "a", "name": "Crate", "children": ["b"], "components": [
		{"type": "Transform", "data": {}}, {"type": "Cargo", "data": {"tons": 3}}]},
	{"prefabEntityId": "b", "name": "Lid", "parent": "a", "components": [{"type": "Sprite", "data": {}}]}]}`

// Each program runs for three frames, and must neither fail nor be warned.
func TestRules(t *testing.T) {
	for _, test := range []struct{ name, source, log string }{
		{"children follow their parents a frame later", `
			let moon: number;
			once([Commands(), GetWorld()], (c, world) => {
				const planet = c.spawn().insert(Transform, { position: { x: 30 }, scale: { x: 2 } }).id();
				moon = c.spawn().insert(Transform, { position: { x: 4 } }).id();
				world.setParent(moon, planet);
				console.log(world.get(moon, Parent).entity === planet, world.get(planet, Children).entities[0] === moon);
			});
			each([GetWorld(), Res(Time)], (world, time) => {
				console.log(world.get(moon, Transform).worldPosition.x);
				if (time.frameCount === 2) world.removeParent(moon);
			});`, "true true\n0\n38\n4"},
		{"a builder sets parents, and a despawn takes the family", `
			let root: number;
			once([Commands()], (c) => {
				root = c.spawn('root').id();
				c.spawn('a').setParent(root); c.spawn('b').insert(Parent, { entity: root });
				c.spawn('c').childOf(root).removeParent(); c.spawn('d').setParent(root).remove(Parent);
			});
			once([Commands()], (c) => c.despawn(root));
			once([Query(Name)], (q) => console.log(q.toArray().map(([, n]) => n.value).sort().join()));`, "c,d"},
		{"Added and Changed wrap Mut", `
			const Heat = defineComponent('Heat', { n: 0 });
			once([Commands()], (c) => c.spawn().insert(Heat).insert(Transform));
			each([Query(Added(Mut(Transform)), Changed(Mut(Heat)))], (q) => { for (const [, t, h] of q) { t.position.y++; h.n++; } });
			each([Query(Transform, Heat).with(Changed(Heat))], (q) => q.forEach((_, t, h) => console.log(t.position.y, h.n)));`, "1 1"},
		{"a loop that is left early changes only what it has visited, and closes", `
			const Seen = defineTag('Seen');
			once([Commands()], (c) => { for (let i = 0; i < 3; i++) c.spawn().insert(Velocity); });
			each([Query(Mut(Velocity)), GetWorld()], (q, world) => {
				for (const _ of q) break;
				const [[first]] = q;
				try { q.forEach(() => { throw 1; }); } catch {}
				world.set(first, Seen, {}); world.remove(first, Seen);
			});
			each([Query(Changed(Velocity))], (q) => console.log(q.count()));`, "3\n1\n1"},
		{"two rows of one entity see each other's writes", `
			once([Commands()], (c) => c.spawn().insert(Transform));
			once([Query(Mut(Transform)), GetWorld()], (q, world) => {
				for (const [e, a] of q) for (const [, b] of q) {
					a.position.x += 1; b.position.x += 2; b.position.y = 5; a.position.x += 4;
					console.log({ ...world.get(e, Transform).position });
				}
			});`, "{ x: 7, y: 5, z: 0 }"},
		{"parts of a built-in behave as plain objects do", `
			once([Commands()], (c) => c.spawn().insert(Transform, { position: { x: 1 } }));
			once([Query(Mut(Transform))], (q) => {
				const t = q.single()[1], old = t.position;
				t.position = t.position;
				console.log(t.position === old, 'x' in old, JSON.stringify(old));
				t.position = { ...old, x: 2 }; old.y = 9;
				Object.assign(t.scale, { y: 3 });
				console.log(old, q.single()[1].position, q.single()[1].scale.y);
			});`, "true true {\"x\":1,\"y\":0,\"z\":0}\n{ x: 1, y: 9, z: 0 } { x: 2, y: 0, z: 0 } 3"},
		{"a position that is kept is a copy, and a row that is kept still writes", `
			const trail: any[] = []; let kept: any;
			once([Commands()], (c) => c.spawn().insert(Transform));
			each([Query(Mut(Transform))], (q) => {
				for (const p of trail) p.y = 99;
				const t = q.single()[1]; t.position.x++; trail.push(t.position); kept = t;
			});
			each([], () => { kept.scale.x = 5; });
			each([Query(Transform)], (q) => console.log(trail.map((p) => p.x).join(), q.single()[1].position.y, q.single()[1].scale.x));`,
			"1 0 5\n1,2 0 5\n1,2,3 0 5"},
		{"zeros are taken literally", `
			once([Commands(), GetWorld()], (c, world) => {
				const e = c.spawn().insert(Sprite, { size: { x: 0, y: 0 }, enabled: false }).id();
				world.set(e, Transform, { scale: { x: 0, y: 0, z: 0 } });
				console.log(world.get(e, Sprite).size.x, world.get(e, Sprite).enabled, world.get(e, Transform).scale.x);
			});`, "0 false 0"},
		{"defaults of any kind belong to each entity", `
			class Clock { t = 0; tick() { return ++this.t; } }
			const Kit = defineComponent('Kit', { clock: new Clock(), seen: new Set(), grid: [[0]], bytes: new Uint8Array(1), hint: undefined });
			once([Commands()], (c) => { c.spawn().insert(Kit); c.spawn().insert(Kit, { hint: 1, grid: undefined }); });
			once([Query(Mut(Kit))], (q) => q.forEach((e, k) =>
				console.log(k.clock.tick(), k.seen.add(e).size, ++k.grid[0][0], ++k.bytes[0], k.hint, Array.isArray(k.grid))));`,
			"1 1 1 1 undefined true\n1 1 1 1 1 true"},
		{"a component is the same object however it is reached", `
			const Bag = defineComponent('Bag', { owner: null });
			const owner = {};
			once([Commands()], (c) => c.spawn().insert(Bag, { owner }));
			once([Query(Bag), Query(Mut(Bag)), GetWorld()], (plain, mut, world) => {
				const [e, bag] = plain.single();
				console.log(bag === mut.single()[1], bag === world.get(e, Bag), bag.owner === owner);
			});`, "true true true"},
		{"get, change and set is no stray write", `
			const Fuel = defineComponent('Fuel', { litres: 1 });
			once([Commands()], (c) => c.spawn('tank').insert(Fuel).insert(ProgressBar).insert(Transform));
			once([GetWorld(), Commands()], (world, c) => {
				const e = findEntityByName(world, 'tank'), fuel = world.get(e, Fuel), bar = world.get(e, ProgressBar);
				fuel.litres = 2; fuel.note = 'full'; bar.value = 0.5;
				world.set(e, Fuel, { ...fuel }); world.set(e, ProgressBar, { ...bar });
				const { position } = world.get(e, Transform); position.y += 8;
				c.spawn().insert(Transform, { position });
				console.log(world.get(e, Fuel), world.get(e, ProgressBar), findEntityByName(world, 'none'), world.valid(null), INVALID_ENTITY);
			});`, "{ litres: 2, note: 'full' } { value: 0.5 } null false 0"},
		{"insertResource is buffered and replaces the whole value", `
			const Mode = defineResource({ a: 1, b: 2 }), Lives = defineResource(3);
			once([Commands(), Res(Mode), ResMut(Lives)], (c, mode, lives) => {
				c.insertResource(Mode, { a: 5 }); lives.modify((n) => n - 1); console.log(mode);
			});
			once([Res(Mode), Res(Lives)], (mode, lives) => console.log(mode, lives));`, "{ a: 1, b: 2 }\n{ a: 5 } 2"},
		{"events of any kind reach fixed readers unharmed", `
			const Mail = defineEvent('Mail');
			each([EventWriter(Mail), Res(Time)], (out, time) => { if (time.frameCount === 1) { out.send(); out.send(new Map([[1, () => 7]])); } });
			addSystemToSchedule(Schedule.FixedUpdate, defineSystem([EventReader(Mail)], (mail) => {
				if (!mail.isEmpty()) console.log([...mail][0], mail.toArray()[1].get(1)());
			}));`, "undefined 7"},
		{"Removed lists entities", `
			const Wet = defineTag('Wet'); let e: number;
			once([Commands()], (c) => { e = c.spawn().insert(Wet).id(); c.entity(e).remove(Wet); });
			each([Removed(Wet)], (gone) => console.log(gone.isEmpty(), [...gone].map((x) => x === e).join()));`, "false true\ntrue \ntrue "},
		{"an awaited prefab has its components", `
			const Cargo = defineComponent('Cargo', { tons: 0, tags: new Set(['dry']) });
			once([Res(Prefabs), GetWorld()], async (prefabs, world) => {
				const { root } = await prefabs.instantiate('prefabs/Crate.esprefab');
				console.log(world.get(root, Cargo));
				await prefabs.instantiate('nothing.esprefab').catch(() => console.log('caught'));
			});`, "{ tons: 3, tags: Set(1) { 'dry' } }\ncaught"},
		{"prefabs take overrides and a parent inside a loop, without await", `
			const Cargo = defineComponent('Cargo', { tons: 0 });
			once([Commands()], (c) => c.spawn('Ship').insert(Transform, { position: { x: 6 } }));
			once([Res(Prefabs), Query(Transform)], (prefabs, ships) => {
				for (const [parent, t] of ships) prefabs.instantiate('assets/prefabs/Crate.esprefab', { parent, overrides: [
					{ type: 'property', componentType: 'Transform', propertyName: 'position', value: t.position },
					{ type: 'property', prefabEntityId: 'b', componentType: 'Sprite', propertyName: 'layer', value: 4 }] });
			});
			once([Query(Transform, Cargo, Parent), Query(Sprite)], (crates, lids) =>
				console.log(crates.single()[1].position.x, lids.single()[1].layer));`, "6 4"},
		{"parts that only draw hold any data", `
			once([Commands(), GetWorld(), Res(Assets)], async (c, world, assets) => {
				const texture = (await assets.loadTexture('ship.png')).handle;
				const e = c.spawn().insert(Sprite, { texture }).insert(UINode, { width: percent(50), flexGrow: 1 }).id();
				console.log(world.get(e, Sprite).texture, world.get(e, UINode).width.value, world.get(e, UINode).flexGrow);
			});`, "ship.png 50 1"},
		{"clocks follow sim time", `
			const began = Date.now(); let time: any;
			once([Res(Time)], (t) => { time = t; });
			each([], () => console.log(Date.now() - began, performance.now().toFixed(1), time.frameCount));`, "16 16.7 1\n33 33.3 2\n50 50.0 3"},
		{"modules may await, and timers fire in order while something does", `
			const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms, ms));
			clearTimeout(setTimeout(() => console.log('never')));
			console.log(await Promise.all([60000, 5].map(async (ms) => console.log(await sleep(ms)))).then(() => 'loaded'));
			async function* twice() { yield 1; yield 2; }
			once([], async () => { for await (const n of twice()) console.log(n); });`, "5\n60000\nloaded\n1\n2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := run(t, test.source, "assets/prefabs/Crate.esprefab", cratePrefab).frames(3).wantLog(test.log)
			wantNotes(t, s.warnings)
		})
	}
}

func TestEveryDeclaredExportExists(t *testing.T) {
	source := "console.log(["
	for _, name := range host.Exports() {
		source += name + ","
	}
	run(t, source+"].includes(undefined), typeof defineSystem)").wantLog("false function")
}

func TestEachEntityGetsItsOwnCopyOfAnInstanceInTheDefaults(t *testing.T) {
	run(t, `class Player { n = 0; label() { return 'Player #1'; } }
		class Stack extends Array { top() { return this.at(-1); } }
		class Bag extends Map { size2 = 2; set(key, n) { return super.set(key, n * this.size2); } }
		class Safe { #code = 7; code() { return this.#code; } }
		class Vault extends Safe {}
		const Kit = defineComponent('Kit', { player: new Player(), stack: Stack.of(1), bag: new Bag().set('a', 1), vault: new Vault() });
		once([GetWorld()], (world) => {
			const [a, b] = [1, 2].map(() => world.insert(world.spawn(), Kit));
			console.log(Object.keys(a).filter((name) => a[name] === b[name]), a.stack.top(), [...a.bag.set('b', 2).values()], a.vault.code());
		});`).wantLog("[ 'vault' ] 1 [ 2, 4 ] 7") // Private fields cannot be copied.
}

func TestClearingAnOldTimeoutSparesANewOne(t *testing.T) {
	run(t, `let id;
		each([], () => new Promise((wake) => {
			const old = id;
			id = setTimeout(wake, 1, 'awake');
			clearTimeout(old);
		}).then(console.log));`).frames(2).wantLog("awake", "awake")
}

func TestInput(t *testing.T) {
	s := run(t, `each([Res(Input), Res(UICameraInfo)], (input, camera) => console.log(
		input.isKeyDown('KeyD'), input.isKeyPressed('KeyD'), input.isKeyReleased('KeyD'),
		input.isMouseButtonDown(2), input.isMouseButtonPressed(0), input.getScrollDelta().y, camera.valid, camera.worldMouseX));`)
	s.frame(step, ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD}, ecs.InputEvent{Kind: ecs.Point, X: 12})
	s.frame(step, ecs.InputEvent{Kind: ecs.Press, Key: ecs.MouseRight}, ecs.InputEvent{Kind: ecs.Scroll, Y: 2})
	s.frame(step, ecs.InputEvent{Kind: ecs.Release, Key: ecs.KeyD}, ecs.InputEvent{Kind: ecs.Press, Key: ecs.MouseLeft})
	s.wantLog("true true false false false 0 true 12", "true false false true false 2 true 12", "false false true true true 0 true 12")
}

func TestWarningsComeOnceWithTheirLine(t *testing.T) {
	s := run(t, `
const Dial = defineComponent('Dial', { at: { x: 0 }, marks: [] }), Knob = defineComponent('Knob', { marks: [] });
const Tally = defineResource({ n: 0 }), Swapped = defineResource({ n: 0 });
once([Commands()], (c) => { c.insertResource(Swapped, { n: 1 }); for (const _ of [1, 2]) c.spawn().insert(Transform).insert(Dial).insert(Knob); });
each([Query(Transform, Dial, Knob), Res(Tally), Res(Time), GetWorld()], (q, tally, time, world) => {
  for (const [e, transform, dial, knob] of q) {
    transform.position.x = 1;
    dial.at.x = 1;
    knob.marks.push(1);
    tally.n++;
    time.delta = 0;
    if (world.get(e, Sprite) !== undefined) throw 'found';
  }
});
addSystem(defineSystem([Res(Swapped), Commands()], (swapped, c) => {
  swapped.n++;
  c.spawn().insert(Text, { fontSize: 3, content: 4 });
}));`).frames(3).wantLog()
	wantNotes(t, s.warnings,
		"main.ts:12:15: entity 1v1 has no Sprite, and get gave undefined. Use tryGet",
		"main.ts:7:24: this write to Transform is lost",
		"main.ts:8:13: Dial is written without Mut",
		"main.ts:9:16: Knob is written without Mut",
		"main.ts:10:11: Tally is written through Res",
		"main.ts:11:10: this write to Time is lost",
		"main.ts:17:13: Text.fontSize means nothing here",
		"main.ts:15:11: Swapped is written through Res")
	for _, note := range s.warnings {
		if lost := note.Subject == "Transform" || note.Subject == "Time"; lost != (note.Code == trace.LostWrite) {
			t.Errorf("%q has the code %q", note.Text, note.Code)
		}
	}
}

func TestAComponentMayShareABuiltInsName(t *testing.T) {
	s := run(t, `const Mine = defineComponent('Velocity', { dx: 2 });
		once([Commands(), GetWorld()], (c, world) => console.log(world.get(c.spawn().insert(Mine).id(), Mine)));`).wantLog("{ dx: 2 }")
	wantNotes(t, s.warnings, "know yours as Velocity2")
}

func TestAnOverrideOfAFieldThatMeansNothingIsIgnored(t *testing.T) {
	s := run(t, `once([Res(Prefabs), GetWorld()], async (prefabs, world) => {
		const set = (propertyName, value) => ({ type: 'property', componentType: 'Text', propertyName, value });
		const { root } = await prefabs.instantiate('Label.esprefab', { overrides: [set('fontSize', 9), set('content', 'hi')] });
		console.log(world.get(root, Text).content);
	});`, "Label.esprefab", `{"version": 1, "rootEntityId": 0, "entities": [{"prefabEntityId": 0, "components": [{"type": "Text"}]}]}`)
	wantNotes(t, s.wantLog("hi").warnings, "Text.fontSize means nothing here")
}

func TestNumbersHaveALocaleString(t *testing.T) {
	run(t, `console.log((1234567.8912).toLocaleString(), (-1000).toLocaleString('en-US'), NaN.toLocaleString(),
		(100.5).toLocaleString('en', { minimumFractionDigits: 2 }), (999.9).toLocaleString('en', { maximumFractionDigits: 0 }));`).
		wantLog("1,234,567.891 -1,000 NaN 100.50 1,000")
}
