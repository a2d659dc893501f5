package script_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// explore opens a script whose source begins on line 2, and runs some console lines from the end of Startup.
func explore(t *testing.T, source string, lines ...string) *journey {
	t.Helper()
	j := travel(t, compile(t, patient, source)).goTo(0)
	j.exec(lines...)
	return j
}

func (j *journey) wants(line, want string) *journey {
	j.t.Helper()
	if diff := cmp.Diff(want, j.ask(line)); diff != "" {
		j.t.Errorf("%s (-want +got):\n%s", line, diff)
	}
	return j
}

// lineNumbers repeats a move, and lists the line that each leads to.
func (j *journey) lineNumbers(move string, times int) (numbers []int) {
	j.t.Helper()
	for range times {
		j.exec(move)
		numbers = append(numbers, j.World().Line().Source.Line)
	}
	return numbers
}

func TestEachKindOfCodeIsSteppedInTheOrderInWhichItRuns(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []int
	}{
		"a loop's head on each pass": {`each([], () => {
			for (const n of [1, 2]) {
				if (n === 1) continue;
				n;
			}
			do {
			} while (false);
		});`, []int{3, 4, 4, 3, 4, 5, 3, 8, 3}},
		"a condition, its system and an observer": {`const Ping = defineEvent('Ping');
			addObserver(On(Ping), defineSystem([], () => { console.log(1); }));
			addSystem(defineSystem([Commands()], (c) => { c.trigger(Ping, {}); }, {
				runIf: () => true }));`, []int{5, 4, 3, 5}},
		"a behavior, and a timer's callback": {`const Spin = defineBehavior('Spin', { update() {
				console.log(1); } });
			once([Commands(), Res(TimerRes)], (c, timers) => { c.spawn().insert(Spin);
				timers.delay(0.03, () => console.log(2)); });`, []int{3, 5, 3, 3}},
		"after await": {`each([], async () => {
				await new Promise((resolve) => setTimeout(resolve, 5));
				console.log(1);
			});`, []int{3, 3, 4, 3}},
	} {
		if got := explore(t, "\n"+c.source).lineNumbers("step line", len(c.want)); !cmp.Equal(got, c.want) {
			t.Errorf("%s: the lines are %v, want %v", name, got, c.want)
		}
	}
}

func TestAPackageIsSteppedOverAndItsCallbacksInto(t *testing.T) {
	j := travel(t, open(t, write(t, t.TempDir(),
		"main.ts", preamble+"import { twice } from 'lib';\naddSystem(defineSystem([], () => {\ntwice(function greet() {\nconsole.log(1); });\n}));",
		"node_modules/lib/package.json", `{"main": "index.js"}`, "node_modules/lib/index.js", "export function twice(f) {\nf();\nf();\n}")+"/main.ts")).goTo(0)
	if got := j.lineNumbers("step line", 3); !cmp.Equal(got, []int{3, 4, 4}) {
		t.Errorf("the lines are %v", got)
	}
	j.wants("stack", "greet      main.ts:4\nmain.ts:2  main.ts:3")
}

func TestLocalsAreThoseInScopeAsTheScriptWouldReadThem(t *testing.T) {
	const source = `
		enum Mood { Calm, Angry }
		const Score = defineResource({ n: 1 }), size = 3; let reads = 0;
		class Pet { get loud() { return ++reads; } name = 'Rex'; greet(size: number) {
			return this.name + size; } }
		each([Res(Time), ResMut(Score), Query(Transform)], (time, score, rows) => {
			const mood = reads ? Mood.Calm : 1, unused = 4, trap = { get n() { return ++reads; } };
			function early() {
				return 1; }
			early();
			const late = mood === Mood.Angry;
			new Pet().greet(size + 1);
			return late && early() && trap;
		});`
	j := explore(t, source, "step 2", "break line main.ts:7", "continue")
	j.wants("print [time.frameCount, Time.frameCount]", "[3,3]")
	j.exec("delete all", "step over 3")
	j.wants("locals", `late = true
trap = {n: [Getter]}
unused = 4
mood = Angry (1)
early = [Function early]
time = {delta: 0.01667, elapsed: 0.05, frameCount: 3, fixedDelta: 0.01667, fixedTick: 3, fixedAlpha: 0, scale: 1, unscaledDelta: 0.01667}
score = [handle of Score]
rows = [Query]`)
	j.exec("step line")
	j.wants("locals", "size = 4\nthis = {name: \"Rex\"}").wants("print [size, variable(\"size\"), reads]", "[4,3,0]")
}

func TestAStateWithADotInItsNameShowsAmongTheLocals(t *testing.T) {
	j := explore(t, "each([Res(defineState('game.mode', ['menu']))], (mode) => {\nconsole.log(mode); });", "step line")
	j.wants("print mode.current", `"menu"`)
}

func TestANestedFunctionShowsTheVariablesAroundIt(t *testing.T) {
	const source = `
		each([], () => {
			const unused = 1;
			const before = () => 0;
			[5].forEach((n) => {
				before(); });
			const after = 2;
		});
		let kept: any;
		each([], () => {
			const big = [1], used = 2;
			kept = () => {
				return used; };
			kept();
		});`
	j := explore(t, source, "break line main.ts:6", "break line main.ts:13", "continue")
	j.wants("locals", "n = 5\nbefore = [Function before]\nunused = 1").exec("continue")
	// A function that is kept would keep big alive, if it could show it.
	j.wants("locals", "used = 2")
}

func TestShowingLocalsKeepsNoGarbageAlive(t *testing.T) {
	s := run(t, `
		function next(old: any) { const cells = new Float64Array(100_000); [1].forEach((i) => { cells[i] = 1; }); return { at: (i: number) => cells[i] }; }
		let grid = next(null);
		each([], () => { grid = next(grid); });`)
	before := liveBytes()
	if s.frames(200); liveBytes() > before+20<<20 {
		t.Error("the old grids are still there")
	}
	runtime.KeepAlive(s)
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestACallShowsWhatItsLinesHaveSetAndWhichItHasSkipped(t *testing.T) {
	j := explore(t, `
		const grid = [[0, 0], [0, 0]];
		each([], () => {
			let sum = 0;
			for (let y = 0; y < 2; y++) {
				if (y === 0) sum += 10;
				else {
					grid[y][1] = sum;
				}
				sum++;
			}
		});`, "break line main.ts:10", "continue")
	shown := func() (text string) {
		line := j.World().Line()
		for _, result := range line.Results {
			text += fmt.Sprintf("%d: %s = %s; ", result.Line, result.Name, result.Value)
		}
		for _, span := range line.Skipped {
			text += fmt.Sprintf("not %d:%d; ", span.From.Line, span.From.Column)
		}
		return text
	}
	for _, want := range []string{"4: sum = 0; 5: y = 0; 6: sum = 10; not 8:6; ", "4: sum = 0; 5: y = 1; 8: grid[1][1] = 11; not 6:18; "} {
		if got := shown(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		j.exec("continue")
	}
}

func TestWhyNamesTheOneLineThatMadeAWrite(t *testing.T) {
	// Each write is on line 7, between others that could have made it.
	for write, path := range map[string]string{
		`inv.slots[0].n += 7`: "Hero.Inv.slots[0].n", `inv.slots.pop()`: "Hero.Inv.slots", `delete inv.buffs.haste`: "Hero.Inv.buffs",
		`pet.age = two()`: "pet.age", `list.push(two())`: "list", `seen.set('a', two())`: "seen", `t.position.x = two()`: "Hero.Transform.position.x",
		`gold.set(two())`: "Gold", `commands.insertResource(Gold, 2)`: "Gold", `commands.entity(e).remove(Inv)`: "Hero.Inv", `commands.despawn(e)`: "Hero",
		`commands.spawn('Imp')`: "Imp", `commands.setState(Game, 'over')`: "Game.next", `pet.age = await two()`: "pet.age",
		`list.push(1); commands.trigger(Ping, {})`: "list[0]",
	} {
		j := explore(t, `
			const Inv = defineComponent('Inv', { slots: [{ n: 0 }, { n: 0 }], buffs: { haste: 1 } }), Gold = defineResource(0), Ping = defineEvent('Ping');
			class Pet { age = 1 } const pet = new Pet(), list: number[] = [], seen = new Map(), Game = defineState('Game', ['on', 'over']);
			function two() { return 2; } addObserver(On(Ping), defineSystem([], () => { list.push(5); }));
			once([Commands()], (c) => { c.spawn('Hero').insert(Inv).insert(Transform); });
			each([Query(Mut(Inv), Mut(Transform)), ResMut(Gold), Commands()], async (q, gold, commands) => { const [e, inv, t]: any = q.single(); pet.age = 1;
				`+write+`;
				t.position.x += 0; list.length += 0; inv.slots[0].n += 0; two();
			});`, "step")
		if answer := j.ask("why " + path); !strings.HasSuffix(answer, ", at main.ts:7") {
			t.Errorf("after %s: %s", write, answer)
		}
		if j.exec("visit " + path); j.World().Line() == nil || j.World().Line().Source.Line != 7 {
			t.Errorf("after %s, visit goes to %s", write, j.World().Where())
		}
	}
}

func TestEachWriteOfATurnHasItsOwnLineAndAuthor(t *testing.T) {
	j := explore(t, `
		const Mark = defineTag('Mark'); let n = 0;
		addObserver(OnAdd(Mark), defineSystem([], () => { n += 10;
			n += 10; console.log(n); }, { name: 'see' }));
		addSystem(defineSystem([GetWorld()], (world) => { n++;
			world.insert(world.spawn(), Mark);
			n++; }, { name: 'act' }));`, "step")
	const first, second = `frame 1, act: variable("n") 0 → 1, at main.ts:5`, `frame 1, see (set off by act): variable("n") 1 → `
	j.wants("writes n", first+"\n"+second+"21, at main.ts:4\n"+`frame 1, act: variable("n") 21 → 22, at main.ts:7`)
	j.exec("back line 3")
	j.wants("writes n", first+"\n"+second+"11, at main.ts:3").wants("stack", "see  main.ts:4\nact  main.ts:6")
}

func TestDiffNamesTheLinesOfManyChangesInALongTurn(t *testing.T) {
	j := explore(t, `
		const Pair = defineComponent('Pair', { a: 0, b: 0 });
		once([Commands()], (c) => { for (let i = 0; i < 2000; i++) c.spawn().insert(Pair); });
		addSystem(defineSystem([Query(Mut(Pair))], (q) => { for (const [, pair] of q) {
			pair.a++;
			pair.b++;
		} }, { name: 'add' }));`, "goto 1 after add")
	rows := strings.Split(j.ask("diff"), "\n")
	for i, row := range rows[:1000] {
		if want := map[bool]string{true: "at main.ts:5", false: "at main.ts:6"}[strings.Contains(row, "Pair.a")]; !strings.HasSuffix(row, want) {
			t.Fatalf("row %d is %q", i, row)
		}
	}
}

func TestBreakErrorStopsAtTheStatementThatThrew(t *testing.T) {
	for body, want := range map[string]string{
		`const n = 4; (null as any).x;`: "4",
		`try { [4].forEach((n) => { throw new Error('no'); }); } finally { const n = 5; n; }`:               "4",
		`const f = (n: number): any => n === 0 ? { a: { b: 0 } } : n < 4 ? f(n - 1) : f(n - 1).no.x; f(6);`: "4",
		`const n = await 4; throw new Error('no');`:                                                         "4",
		`const n = await 4; throw 'text';`:                                                                  "4",
		`try { const n = 3; throw n; } catch {} const n = 4; world.despawn('x' as any);`:                    "4",
		`const f = (n: number): any => { depth = n; return f(n + 1); }; f(0);`:                              "depth",
	} {
		j := explore(t, "let depth = 0;\neach([GetWorld(), Res(Time)], async (world, time) => { if (time.frameCount % 3 === 0) {\n"+body+"\n} });", "break error")
		for _, move := range []string{"continue", "continue", "reverse"} {
			if news := j.ask(move); !strings.Contains(news, "fails in this line") || j.ask("print n == "+want) != "true" {
				t.Errorf("%s, %s: %s", body, move, news)
			}
		}
		if frame := j.Position().Frame; frame != 3 {
			t.Errorf("%s: it is back in frame %d", body, frame)
		}
	}
}

func TestAStackOverflowsAtTheSamePlaceWhileItIsFollowed(t *testing.T) {
	const source = `let depth = 0; const f = (seen: Map<number, number>): any => { depth++; return f(seen); }; each([], () => f(new Map([[1, 2]])));`
	played := explore(t, source, "step").ask("hash")
	explore(t, source, "step line 9995", "locals", "step").wants("hash", played)
}

func TestRowsAndLinesLeadIntoEachOther(t *testing.T) {
	j := explore(t, `
		const Hp = defineComponent('Hp', { n: 0 });
		once([Commands()], (c) => { c.spawn('A').insert(Hp); c.spawn('B').insert(Hp); });
		addSystem(defineSystem([Query(Mut(Hp))], (q) => { q.forEach((_, hp) => {
			hp.n++;
			hp.n++; }); }, { name: 'heal' }));`, "step row")
	const in = "frame 1, Update, in heal, row "
	for _, move := range [][3]string{
		{"step line", "2 of 2: B 2v1, at main.ts:5", "[2,0]"}, {"step line", "2 of 2: B 2v1, at main.ts:6", "[2,1]"}, {"back row", "1 of 2: A 1v1", "[2,0]"},
		{"back line", "1 of 2: A 1v1, at main.ts:6", "[1,0]"}, {"step row", "1 of 2: A 1v1", "[2,0]"},
	} {
		j.exec(move[0])
		j.wants("where", in+move[1]).wants("print [A.Hp.n, B.Hp.n]", move[2])
	}
	j.exec("back line", "set B.Hp.n = 50")
	j.wants("where", "frame 1, Update, after heal, before propagateTransforms").wants("print [A.Hp.n, B.Hp.n]", "[2,50]")
}

func TestAStepByLineGivesUpWhereNoLineRuns(t *testing.T) {
	j := explore(t, "once([], () => { console.log(1); });", "goto 700")
	for _, move := range []string{"step line", "back line"} {
		_, err := j.Exec(t.Context(), move)
		wantError(t, err, "no line of the script runs in the", "600 frames")
		j.wants("where", "frame 700, PostUpdate, after propagateTransforms, end of frame")
	}
}

func TestAnEndlessLoopIsStillStoppedWhileItIsFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := travel(t, compileWithSlowSpawns(t, "each([Res(Time), GetWorld()], (time, world) => { while (time.frameCount === 1) world.spawn(); });")).goTo(0)
		if news := j.ask("step line"); !strings.Contains(news, "stopped for running longer") {
			t.Error(news)
		}
	})
}

func TestATurnOfAMillionStatementsTakesBoundedMemory(t *testing.T) {
	j := explore(t, `
		let total = 0; const add = (n: number) => { total += n; };
		each([], () => { for (let i = 0; i < 333_333; i++) add(i); });`)
	before := liveBytes()
	for _, move := range [][2]string{{"step line", "0"}, {"step line 999999", "55555277778"}, {"back line 2", "55554944446"}} {
		j.exec(move[0])
		if j.wants("print total", move[1]); j.World().Line().Count != 1_000_000 {
			t.Errorf("the turn has %d statements", j.World().Line().Count)
		}
		if grown := int(liveBytes()) - int(before); grown > 16<<20 {
			t.Errorf("after %s it takes %d MiB more", move[0], grown>>20)
		}
	}
	j.exec("step line 3")
	j.wants("where", "frame 2, Update, in main.ts:1, at main.ts:3")
}

// The hooks move a function's body into a block, and put some of it there twice. None of that may show.
func TestHooksChangeNothingThatAScriptCanSee(t *testing.T) {
	for name, body := range map[string]string{
		"names of functions": `const f = function* () { const g = yield () => 1; return [g.name, (yield class {}).name]; }(), a = f.next().value;
			log(a.name, (await (() => 2)).name, f.next(a).value.name);`,
		"hoisting":    `function f(a: any) { var b = a; { function a() {} } return [typeof a, typeof c, b, typeof d]; function c() {} var d = 1; } log(f(1));`,
		"twice named": `function f() { var g: any = 1; function g() {} return g; } log(f());`,
		"too early": `const f = () => { try { return late; } catch (e: any) { return e.name; } }; log(f()); const late = 1; log(f());
			switch (late as number) { case 0: let x = 1; case 1: log('in'); }
			function g(a = () => { log('default'); return 1; }, b = a()) { return b; } log(g());`,
		"classes": `class A { #p = 1; static n = 0; static { A.n++; } f = () => this.#p; constructor(public q = 2) { if (q > 5) return { q: 0 } as any; } }
			class B extends A { constructor() { const early = () => 1; early(); super(9); log(this.q, new.target.name); } }
			class C extends A { constructor() { return; } }
			new B(); log(new A().f(), A.n); try { new C(); } catch (e: any) { log(e.name); }`,
		"arguments": `function f(a: number, ...rest: number[]) { a = 5; const g = () => arguments.length; return [arguments[0], g(), rest, f.length]; } log(f(1, 2));`,
		"jumps": `a: for (const i of [1, 2]) b: for (let j = 0; j < 3; j++) { c: { try { if (j) continue a; if (i > 1) break c; continue b; } finally { log(i, j); } } log('after'); }
			const fs = []; for (let i = 0; i < 2; i++) { fs.push(() => i); if (i) continue; } log(fs.map((f) => f()));
			for (const k in { x: 1 }) switch (k) { case 'x': continue; default: log(k); }`,
		"generators": `function* g() { try { yield* [1, 2]; yield; } finally { log('closed'); yield 9; } } const i = g(); log(i.next(), i.return(3), i.next());
			async function* h() { yield 1; await 0; yield 2; } for await (const n of h()) log(n);`,
		"order of jobs": `const f = async (n: number) => { log(n); await 0; log(n + 1); return Promise.resolve(n); }; log(await Promise.all([f(1), f(5).then((n) => -n)]));`,
		"setters":       `const o = { get v() { log('get'); return 1; }, set v(n) { log('set', n); } }, k = { toString() { log('key'); return 'v'; } } as any; o.v = 2; (o as any)[k] = 3;`,
		"templates":     "const tag = (s: any) => s, f = () => tag`a${1}`; log(f() === f(), String(f));",
		"errors":        `const f = () => { throw new Error('x'); }; try { f(); } catch (e: any) { log(e.stack.split('\n').length); } try { (await null as any).y; } catch (e: any) { log(e.message); }`,
	} {
		source := "const log = console.log;\neach([], async () => { " + body + " });"
		plain := start(t, withoutHooks(t, source)).frames(1)
		wantNotes(t, plain.failures)
		run(t, source).frames(1).wantLog(plain.log...)

		j := explore(t, source)
		j.walkTo(1)
		var log []string
		notes, _ := j.Notes()
		for _, note := range notes {
			if note.At.Frame == 1 {
				log = append(log, note.Text)
			}
		}
		if diff := cmp.Diff(plain.log, log); diff != "" || len(log) == 0 {
			t.Errorf("%s, stepped by line (-want +got):\n%s", name, diff)
		}
	}
}

func TestLinesAreTheSameHoweverAFileIsSaved(t *testing.T) {
	const source = "import { addSystem, defineSystem } from 'esengine';\naddSystem(defineSystem([], () => {\n\tconst s = '😀\\x1b[2J'; if (!s) throw s;\n\tconsole.log(1);\n}));\n"
	for _, saved := range []string{source, "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")} {
		project, err := script.OpenFS(files("main.ts", saved), "main.ts", patient)
		if err != nil {
			t.Fatal(err)
		}
		j := travel(t, project).goTo(0)
		j.wants("step line 3", "frame 1, Update, in main.ts:2, at main.ts:4\n4  console.log(1);").wants("locals", `s = "😀\x1b[2J"`)
		if skipped := j.World().Line().Skipped; len(skipped) != 1 || skipped[0].From.Column != 32 {
			t.Errorf("it has skipped %v", skipped)
		}
	}
}
