package script_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// slipWorld has two entities, and ends on line 1 of the program.
const slipWorld = `const Health = defineComponent('Health', { value: 1, at: { x: 0 }, marks: [] as number[] }), Poison = defineTag('Poison'); ` +
	`const Gold = defineResource({ value: 5 }), Lives = defineResource(3), Hit = defineEvent('Hit'); ` +
	`once([Commands()], (c) => { for (const _ of [1, 2]) c.spawn().insert(Transform).insert(Health); }); `

// inRow runs body, on line 2, for each entity in each of three frames.
func inRow(t *testing.T, body string) *session {
	t.Helper()
	return run(t, slipWorld+`each([Query(Mut(Transform), Mut(Health)), Res(Time), Res(Input), ResMut(Gold), ResMut(Lives), Commands(), EventWriter(Hit), GetWorld()], `+
		`async (q, time, input, gold, lives, c, hits, world) => { for (const [e, transform, health] of q) {`+"\n"+body+"\n}});").frames(3)
}

func TestEachSlipGivesOneWarningWithItsLine(t *testing.T) {
	for _, test := range []struct{ body, code, want string }{
		{`transform.position.x += time.deltaTime`, trace.MissingField, `Time has no field "deltaTime", so reading it gives undefined. Did you mean "delta"?`},
		{`const { deltaTime } = time`, trace.MissingField, `Time has no field "deltaTime"`},
		{`console.log(input.mousex)`, trace.MissingField, `input has no field "mousex"`},
		{`console.log(transform.pasition)`, trace.MissingField, `Transform has no field "pasition", so reading it gives undefined. Did you mean "position"?`},
		{`console.log(transform.position.w)`, trace.MissingField, `Transform.position has no field "w", so reading it gives undefined. There are x, y and z.`},
		{`health.value -= health.valeu`, trace.MissingField, `health has no field "valeu", so reading it gives undefined. Did you mean "value"?`},
		{`if (health.valeu) console.log('alive')`, trace.MissingField, `health has no field "valeu"`},
		{`console.log(gold.get().amount)`, trace.MissingField, `has no field "amount", so reading it gives undefined. There is only value`},
		{`health.valeu = 2`, trace.MissingField, `this adds a new field "valeu", and leaves the others as they are. Did you mean "value"?`},
		{`transform.y = 2`, trace.MissingField, `It is part of position: write .position.y`},
		{`c.spawn().insert(Text, { fontSize: 9 })`, "", `only Estella's renderer uses it`},
		{`c.spawn().insert(Text, { contents: 'hi' })`, trace.MissingField, `Did you mean "content"?`},
		{`transform.position.x += 0 / 0`, trace.NotANumber, `the field position.x of Transform is set to NaN`},
		{`transform.position = { x: 0 / 0 }`, trace.NotANumber, `Transform is set to NaN`},
		{`health.at.x = Math.sqrt(-1)`, trace.NotANumber, `the field at.x of Health is set to NaN`},
		{`gold.get().value = 0 / 0`, trace.NotANumber, `the field value of Gold is set to NaN`},
		{`gold.set({ value: 0 / 0 })`, trace.NotANumber, `the field value of Gold is set to NaN`},
		{`lives.set(0 / 0)`, trace.NotANumber, `Lives is set to NaN`},
		{`c.spawn().insert(Health, { value: 0 / 0 })`, trace.NotANumber, `the field value of Health is set to NaN`},
		{`c.spawn().insert(Velocity, { linear: { y: 0 / 0 } })`, trace.NotANumber, `the field linear.y of Velocity is set to NaN`},
		{`c.spawn().insert(Health, { value: 'abc' })`, trace.WrongType, `the field value of Health is set to 'abc', but its default is a number`},
		{`world.insert(e, Health, { at: { x: true } })`, trace.WrongType, `the field at.x of Health is set to true`},
		{`world.set(e, Health, { marks: 3 })`, trace.WrongType, `the field marks of Health is set to 3, but its default is a list`},
		{`health.value += '1'`, trace.WrongType, `the field value of Health is set to '11'`},
		{`health.at = { x: [] }`, trace.WrongType, `the field at.x of Health is set to []`},
		{`gold.get().value = 'abc'`, trace.WrongType, `the field value of Gold is set`},
		{`gold.set({ value: 'abc' })`, trace.WrongType, `the field value of Gold is set`},
		{`c.insertResource(Gold, { value: 'abc' })`, trace.WrongType, `the field value of Gold is set`},
		{`lives.modify((n) => n + '!')`, trace.WrongType, `Lives is set to '3!'`},
		{`hits.send({ n: 1 }); hits.send({ n: 'abc' })`, trace.WrongType, `the field n of Hit is set to 'abc', but in the first such event it was a number`},
		{`hits.send({ n: 1 }); c.trigger(Hit, { n: 'abc' })`, trace.WrongType, `the field n of Hit is set`},
		{`gold.value -= 1`, trace.WriteToHandle, `only a handle for Gold, so .value neither reads nor changes Gold`},
		{`gold.value = 1`, trace.WriteToHandle, `Write .get().value`},
		{`input.isKeyDown('w')`, trace.UnknownKey, `KeyW`},
		{`Key('space')`, trace.UnknownKey, `Space`},
		{`c.spawn().insert(Poison, Health)`, trace.DroppedArgument, `so Health is dropped. Call insert once for each component`},
		{`c.spawn().insert(Sprite, {}, Poison)`, trace.DroppedArgument, `insert(component, data) takes no more arguments, so Poison, a component is dropped`},
		{`c.spawn('Bo', Poison)`, trace.DroppedArgument, `Add each component with .insert`},
		{`hits.send(1, 2)`, trace.DroppedArgument, `Send one object`},
		{`defineSystem([], () => {}, { touches: { read: [] } })`, trace.DroppedArgument, `touches has no option read, and ignores it. Did you mean "reads"?`},
		{`defineComponent('Tie', { to: 0 }, { entityField: ['to'] })`, trace.DroppedArgument, `has no option entityField, and ignores it. Did you mean "entityFields"?`},
		{`const o = { n: 1 }; hits.send(o); o.n++; hits.send(o)`, trace.SharedObject, `one object is sent twice as Hit`},
	} {
		t.Run(test.body, func(t *testing.T) {
			s := inRow(t, test.body)
			wantNotes(t, s.failures)
			wantNotes(t, s.warnings, test.want)
			if len(s.warnings) == 1 && (s.warnings[0].Code != test.code || s.warnings[0].Source.Line != 2) {
				t.Errorf("the warning has the code %q and is at %v", s.warnings[0].Code, s.warnings[0].Source)
			}
		})
	}
}

func TestSoundCodeGetsNoWarning(t *testing.T) {
	for _, body := range []string{
		`console.log(JSON.stringify([time, transform, health, gold]), { ...health }, String(transform), input, await health, await time, await gold)`,
		`for (const key of ['a', 'b']) console.log(health[key] ?? 0, time[key], gold.get()[key])`,
		`health.target ??= e; console.log(health.target)`,
		`if (health.stunned) continue; console.log(health.shield ?? 0, !health.boss, time.smoothDelta ?? time.delta)`,
		`health.value = NaN`,
		`health.value = null; health.marks.push('a'); health.marks = []; health.at = transform.position`,
		`c.spawn().insert(defineComponent('Skin', { image: 0, any: null }, { assetFields: [{ field: 'image' }] }), { image: 'a.png', any: 1 })`,
		`[1, 2].forEach(hits.send); ['KeyA'].some(input.isKeyDown); c.spawn('Bo', undefined)`,
		`const o = { n: 1 }; hits.send(o); hits.send(o)`,
		`world.set(e, Health, { ...health }); health.marks.push(1)`,
	} {
		t.Run(body, func(t *testing.T) {
			s := inRow(t, body)
			wantNotes(t, append(s.warnings, s.failures...))
		})
	}
}

func TestASlipChangesNoResult(t *testing.T) {
	s := inRow(t, `if (time.frameCount === 1 && !gold.seen) { gold.seen = true; console.log(gold.seen, gold.get(), health.valeu,
		Object.getPrototypeOf(health) === Object.prototype, health instanceof Object, 'valeu' in health, health); }`)
	s.wantLog("true { value: 5 } undefined true true false { value: 1, at: { x: 0 }, marks: [] }")
}

func TestDroppedArgumentsAtLoad(t *testing.T) {
	s := run(t, `const a = defineSystem([], () => {}), b = defineSystem([], () => {}, { runafter: ['a'] });
		addSystem(a, b);
		addSystem(a, { name: 'a' });
		[a, b].forEach(addSystem);`)
	wantNotes(t, s.warnings, `Did you mean "runAfter"?`, "main.ts:2:3: addSystem(system) takes no more arguments, so a system is dropped", "main.ts:3:3: addSystem(system)")
}

func TestAnObjectThatTwoEntitiesShare(t *testing.T) {
	const program = `const Path = defineComponent('Path', { points: [] as number[] }), points = [1];
		once([Commands()], (c) => { for (const _ of [1, 2]) c.spawn().insert(Path, { points }); });
		each([Query(Mut(Path)), Res(Time)], (q, time) => { if (time.frameCount === 3) %s; });`
	wantNotes(t, run(t, fmt.Sprintf(program, "q.single()[1].points.push(2)")).frames(4).warnings,
		"main.ts:2:65: one object is inserted twice as the field points of Path and is changed")
	wantNotes(t, run(t, fmt.Sprintf(program, "q.single()[1].points.length")).frames(4).warnings)
}

func TestConformanceProgramsHaveNoSlips(t *testing.T) {
	programs, _ := filepath.Glob("../../testdata/conformance/*.ts")
	for _, path := range programs {
		for _, warning := range start(t, open(t, path)).frames(8).warnings {
			switch warning.Code {
			case trace.MissingField, trace.NotANumber, trace.WrongType, trace.WriteToHandle, trace.DroppedArgument, trace.SharedObject, trace.UnknownKey, trace.Suspicious:
				t.Errorf("%v: %s", warning.Source, warning.Text)
			}
		}
	}
}
