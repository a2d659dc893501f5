package script_test

import (
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// These tests pin down small points in which the sandbox follows Estella.

func TestATimerThatHasEndedReadsZero(t *testing.T) {
	s := run(t, `const all: any[] = [], show = (t: any) => [t.isActive, t.elapsed.toFixed(2), t.repeatCount].join(' ');
		once([Res(TimerRes)], (timers) => all.push(
			timers.delay(0.15, (t) => console.log('delay', show(t))),
			timers.interval(0.08, (t) => { console.log('interval', show(t)); if (t.repeatCount === 1) t.cancel(); }),
			timers.interval(0.08, () => {})));
		each([], () => console.log(all.map(show).join(', ')));`)
	s.frame(100 * time.Millisecond)
	s.frame(100 * time.Millisecond)
	s.wantLog("interval true 0.10 0", "true 0.10 0, true 0.02 1, true 0.02 1",
		"delay true 0.20 0", "interval true 0.12 1", "false 0.00 0, false 0.00 0, true 0.04 2")
}

func TestGetEntitiesWithComponentsTakesFilters(t *testing.T) {
	s := run(t, `const A = defineTag('A'), B = defineTag('B'), C = defineTag('C');
		once([GetWorld()], (w) => {
			for (const [name, tags] of Object.entries({ a: [A], ab: [A, B], abc: [A, B, C], b: [B] })) {
				const e = w.spawn(name);
				for (const tag of tags) w.insert(e, tag);
			}
			for (const lists of [[[A]], [[A], [B]], [[A], [B], [C]], [[], undefined, [A, C]]]) {
				console.log(w.getEntitiesWithComponents(...lists).map((e) => w.get(e, Name).value).join(' '));
			}
		});`)
	wantNotes(t, s.wantLog("a ab abc", "ab abc", "ab", "b").warnings)
}

func TestABindingMayBeSpeltAsInEstella(t *testing.T) {
	s := run(t, `const map = defineInputMap({ turn: Axis1D() });
		map.setBindings('turn', [{ kind: 'keys1d', neg: 'KeyA', pos: 'KeyD' }]);
		each([], () => console.log(map.value('turn')));`)
	s.frame(step, ecs.InputEvent{Kind: ecs.Press, Key: "KeyA"})
	s.wantLog("-1")
}

const familyPrefab = `{"entities": [{"prefabEntityId": "root", "name": "Root"}, {"prefabEntityId": "kid", "name": "Kid", "parent": "root"}]}`

func TestAnInstanceHasItsHierarchyOnceItIsAwaited(t *testing.T) {
	for _, test := range []struct{ body, want string }{
		{`show(await make())`, "Kid in Root in Home"},
		{`for (const _ of q) make().then(show)`, "Kid in Root in Home"},
		{`const i = await make(); w.removeParent(i.root); later = i`, "Kid in Root"},
		{`const i = await make(); w.despawn(i.root); console.log(w.entityCount())`, "1"},
		// Rows cannot move under an open loop, so there the links wait until the system returns.
		{`for (const _ of q) later = await make()`, "Kid in Root in Home"},
		{`const off = w.onSpawn(() => { off(); make().then(show); }); w.spawn()`, "Kid in Root in Home"},
	} {
		t.Run(test.body, func(t *testing.T) {
			s := run(t, `let later: any, show: any;
				once([Res(Prefabs), GetWorld(), Query(Name)], async (prefabs, w, q) => {
					const parent = w.spawn('Home'), make = () => prefabs.instantiate('family.esprefab', { parent });
					const path = (e) => w.get(e, Name).value + (w.has(e, Parent) ? ' in ' + path(w.get(e, Parent).entity) : '');
					show = (i) => console.log(path(w.get(i.root, Children).entities[0]));
					`+test.body+`;
				});
				once([], () => { if (later) show(later); });`, "family.esprefab", familyPrefab)
			wantNotes(t, s.wantLog(test.want).warnings)
		})
	}
}

func TestAWrongTypeFromAPrefabIsNamed(t *testing.T) {
	s := run(t, `const P = defineComponent('P', { x: 0, y: 0, z: 0 });
		once([Res(Prefabs)], (prefabs) => prefabs.instantiate('p.esprefab', { overrides: [{ type: 'property', componentType: 'P', propertyName: 'y', value: true }] }));
		each([Query(P)], (q) => q.toArray());`, "p.esprefab", `{"entities": [{"components": [{"type": "P", "data": {"x": "abc"}}]}]}`)
	wantNotes(t, s.frames(2).wantLog().warnings, "the field x of P is set to", "the field y of P is set to true")
}

func TestAnAssetsHandleFitsANumbersField(t *testing.T) {
	s := run(t, `const Skin = defineResource({ texture: 0 });
		once([Res(Assets), ResMut(Skin)], async (assets, skin) => { skin.get().texture = (await assets.loadTexture('a.png')).handle; });`)
	wantNotes(t, s.wantLog().warnings)
}

func TestTheItemsOfAListMayBeOfAnyType(t *testing.T) {
	s := run(t, `const Log = defineResource([]); once([ResMut(Log)], (log) => log.get().push(1, 'a'));`)
	wantNotes(t, s.wantLog().warnings)
}
