package script_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A process reads its time zone once, so the test runs itself again in another one.
func TestLocalTimeIsUTC(t *testing.T) {
	const zone = "Asia/Kolkata"
	if os.Getenv("TZ") != zone {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestLocalTimeIsUTC$")
		again.Env = append(os.Environ(), "TZ="+zone)
		if output, err := again.CombinedOutput(); err != nil {
			t.Errorf("in %s: %s", zone, output)
		}
	}
	run(t, `const now = new Date(), later = new Date(2024, 1, 29, 23, 30);
		console.log(now.getHours(), now.getDay(), now.getTimezoneOffset(), String(now), Date() === String(now));
		console.log(later.toLocaleString(), later.toDateString(), later.toTimeString(), new Date(later.setHours(1)));
		for (const text of ['2024-03-01', '2024-03-01T00:00', '2024-03-01T01:00+01:00', 'March 1, 2024', '3/1/2024 00:00', 'Feb 29 2024 19:00 EST', String(new Date(2024, 2))])
			if (Date.parse(text) !== Date.UTC(2024, 2, 1) || +new Date(text) !== Date.parse(text)) console.log(text);
		const eve = new Date(2024, 11, 31, 23);
		if (eve.getYear() !== 124 || eve.setYear(99) !== Date.UTC(1999, 11, 31, 23)) console.log(eve);
		class Day extends Date {}
		console.log(new Day(0) instanceof Date, new Day(0) instanceof Day, String(new Date('soon')), structuredClone(now), Date.now());`).
		wantLog("0 6 0 Sat Jan 01 2000 00:00:00 GMT+0000 (UTC) true",
			"2/29/2024, 11:30:00 PM Thu Feb 29 2024 23:30:00 GMT+0000 (UTC) 2024-02-29T01:30:00.000Z",
			"true true Invalid Date 2000-01-01T00:00:00.000Z 946684800000")
}

func TestUsingDisposes(t *testing.T) {
	run(t, `const open = (name: string) => ({ [Symbol.dispose]: () => console.log('closed', name) });
		{ using a = open('a'); await using b = { async [Symbol.asyncDispose]() { console.log('closed b'); } }; console.log('body'); }`).
		wantLog("body", "closed b", "closed a")
}

func TestBigIntsHaveALocaleString(t *testing.T) {
	run(t, `console.log(5n.toLocaleString(), (-1234567n).toLocaleString('en-US'));`).wantLog("5 -1,234,567")
}

func TestTheRegexpFlagDIsRefusedInWords(t *testing.T) {
	_, err := script.OpenFS(files("main.ts", "\nconsole.log(/a/d.exec('a'));"), "main.ts", script.Options{})
	wantError(t, err, "main.ts:2:13: ", "the flag d")
}

func TestAnEndlessLoopAtTheTopHasItsLine(t *testing.T) {
	for _, loop := range []string{"while (true) {}", "for (;;);", "do {} while (1)", "outer: for (;;) { continue outer; }"} {
		// These do not run in parallel: one endless loop would use up the time in which another has to reach its line.
		t.Run(loop, func(t *testing.T) {
			// Calls come first, since goja would name the latest of them.
			_, err := compile(t, script.Options{Timeout: 250 * time.Millisecond}, "console.log(1);\n\n"+loop).Sim.New(ecs.Config{}, nil)
			if failure, ok := errors.AsType[*trace.Failure](err); !ok || failure.Source.Line != 3 || !strings.HasPrefix(err.Error(), "main.ts:3:") {
				t.Errorf("the error is %v", err)
			}
		})
	}
}

func TestAHugePowerIsNotWorkedOutWhileCompiling(t *testing.T) {
	run(t, `const never = () => [2n ** 10000000000n, 1n << (5n * 10000000000n)]; console.log(typeof never, 2n ** (3n + 1n), 2 ** 3 ** 2, 1 << 2 + 1);`).
		wantLog("function 16n 512 8")
}

func TestOnlyANearExportIsSuggested(t *testing.T) {
	for _, name := range []string{"CircleCollider", "Renderer", "Audio", "Tween"} {
		_, err := script.OpenFS(files("main.ts", "import { "+name+" } from 'esengine'; "+name+"();"), "main.ts", script.Options{})
		if err == nil || strings.Contains(err.Error(), "Did you mean") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPowersAndLogarithmsAreTheNearestNumber(t *testing.T) {
	run(t, `let ten = 10, x = 1.1;
		console.log(ten ** 308, ten ** -5, Math.pow(ten, 23), Math.log10(1e15), Math.log2(2 ** 29), Math.cbrt(343), Math.hypot(5, 12), Math.log(5e-324));
		console.log(x ** 100, Math.pow(x, 100), Math.exp(x), Math.sinh(x), Math.cosh(x), Math.tanh(x), Math.exp.name, Math.pow.length);`).
		wantLog("1e+308 0.00001 1e+23 15 29 7 13 -744.4400719213812",
			"13780.61233982238 13780.61233982238 3.0041660239464334 1.335647470124177 1.6685185538222564 0.8004990217606297 exp 2")
}

func TestThePowerOperatorTakesWhatItDoesInNode(t *testing.T) {
	run(t, `let reads = 0, big = 3n, list = [10], __pow = 'mine';
		list[reads++] **= 308; big **= 40n; Math.pow = () => 0;
		class Box { #side = 10; grow() { return this.#side **= 308; } }
		console.log(list, reads, big, new Box().grow(), '10' ** { valueOf: () => 308 }, Object(2n) ** 3n, (-0) ** '3', __pow);
		for (const wrong of [() => 2n ** 2, () => 2n ** -1n]) try { wrong(); } catch (e) { console.log(e.name); }`).
		wantLog("[ 1e+308 ] 1 12157665459056928801n 1e+308 1e+308 8n -0 mine", "TypeError", "RangeError")
}

func TestATagGetsTheSameStringsFromOnePlace(t *testing.T) {
	run(t, "const id = (s: any, ...values: any[]) => s, site = (x: number) => id`a${x}\\n`;"+
		"const box = { size: 2, tag(s: any, inner: any) { return [this.size, s.raw[0], inner[0]].join(); } };"+
		"console.log(new Set([site(1), site(2), id`a${1}\\n`]).size, Object.isFrozen(site(1)), site(1).raw[1], box.tag`é${id`b`}`);").
		wantLog(`2 true \n 2,é,b`)
}

func TestStructuredCloneCopiesAsNodeDoes(t *testing.T) {
	run(t, `class Ship { hp = 1; #secret = 2; sail() {} }
		const bytes = new Uint8Array([1, 2, 3, 4]), part = { n: 1 };
		const slot: any = {
			bag: new Map([[part, new Set([part])]]), ship: new Ship(), bytes, tail: new DataView(bytes.buffer, 2), pattern: /a/gi,
			error: new RangeError('far', { cause: part }), boxed: Object(7n), holes: [, 1], when: new Date(5),
		};
		slot.self = slot;
		const copy = structuredClone(slot), [[key, set]] = copy.bag;
		copy.bytes[2] = 9;
		console.log(Object.keys(slot).filter((k) => copy[k] === slot[k]), copy.self === copy, set.has(key), copy.error.cause === key, key === part);
		console.log(copy.ship, copy.tail.getUint8(0), bytes[2], copy.pattern, String(copy.error), copy.boxed + 1n, 0 in copy.holes, +copy.when);
		for (const wrong of [{ f() {} }, [Symbol()], new WeakMap(), Promise.resolve(), [].values(), Transform])
			try { structuredClone(wrong); } catch (e) { console.log(e.name); }
		try { structuredClone(bytes, { transfer: [bytes.buffer] }); } catch (e) { console.log(e.message.includes('transfer')); }
		once([GetWorld()], (world) => {
			const e = world.spawn();
			world.insert(e, Transform, { position: { x: 3 } });
			console.log(structuredClone(world.get(e, Transform)).position);
		});`).
		wantLog("[] true true true false", "{ hp: 1 } 9 3 /a/gi RangeError: far 8n false 5",
			strings.Repeat("DataCloneError\n", 6)+"true", "{ x: 3, y: 0, z: 0 }")
}

func TestPromiseJobsOutliveAStackOverflow(t *testing.T) {
	s := run(t, `const dive = (): number => dive() + 1;
		once([], () => { Promise.resolve().then(() => console.log('system')); dive(); });
		once([], () => new Promise(() => setTimeout(() => { queueMicrotask(() => console.log('timer')); dive(); })));`)
	wantNotes(t, s.failures, "calls nest more than", "calls nest more than")
	if got := strings.Join(s.log, " "); got != "system timer" {
		t.Errorf("the log is %q", got)
	}
}

func TestAStoppedSystemGetsNoTimeForItsJobs(t *testing.T) {
	s := run(t, `once([], () => { queueMicrotask(() => console.warn('job')); for (;;) console.log(''); }); once([], () => {});`)
	wantNotes(t, s.failures, "which is the limit")
	wantNotes(t, s.warnings)
}

func TestAColumnCountsCharacters(t *testing.T) {
	for _, letters := range []string{"abc", "é中x", "😀😀😀"} {
		s := run(t, "\nonce([], () => { const s = '"+letters+"'; s.nope(); });\nonce([], () => [/"+letters+"/.nope(), once, each, 1]);")
		wantNotes(t, s.failures, "main.ts:2:37: ", "main.ts:3:23: ")
	}
}

func TestAJumpInABranchThatNeverRuns(t *testing.T) {
	run(t, `once([], () => { outer: for (const a of [1, 2]) {
		if (false) continue;
		if (true) console.log(a); else break;
		while (false) continue outer;
		for (; false;) break outer;
	} });`).wantLog("1", "2")
}
