package bundle

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
)

// A follower asks for the values of every hook, and checks that it gets as many as the hook describes.
type follower struct{ t *testing.T }

func (follower) Report(*Hook) bool { return true }

func (f follower) Take(hook *Hook, values []goja.Value) {
	want := len(hook.Locals)
	for _, target := range hook.Targets {
		want += len(target.parts)
	}
	if len(values) != want {
		f.t.Errorf("%+v hands over %d values", hook, len(values))
	}
}

// outcome runs a program and the function main that it sets, and returns all that they log and throw.
func outcome(t *testing.T, program *Program, isFollowed bool) string {
	var log strings.Builder
	vm := goja.New()
	vm.SetMaxCallStackSize(100)
	vm.SetRandSource(func() float64 { return 0.5 })
	vm.SetTimeSource(func() time.Time { return time.Time{} })
	vm.SetPromiseRejectionTracker(func(promise *goja.Promise, _ goja.PromiseRejectionOperation) {
		_ = vm.Try(func() { fmt.Fprintln(&log, "rejected with", promise.Result().String()) })
	})
	_ = vm.Set("log", func(text string) { fmt.Fprintln(&log, text) })
	defer time.AfterFunc(time.Second, func() { vm.Interrupt(nil) }).Stop()

	instance := program.In(vm)
	_, err := instance.Start(vm.ToValue(func(string) goja.Value { return vm.Get("isNaN") }), RowLoops{})
	if err == nil && isFollowed {
		err = instance.Follow(func() Call { return follower{t} })
	}
	if err == nil {
		_, err = vm.RunString("(async () => log(await main()))()")
	}
	if _, isEndless := errors.AsType[*goja.InterruptedError](err); isEndless {
		t.Skip("the script does not end")
	}
	return fmt.Sprint(log.String(), err != nil)
}

func FuzzHooksChangeNothingThatAScriptDoes(f *testing.F) {
	for _, body := range []string{
		"let n = 0; a: for (let i = 0; i < 3; i++) { do { if (i) continue a; n++; } while (n < 2); } return n;",
		"for (const [a, , { x }] of [[1, 2, { x: 3 }]]) log(a + x); for (var k in { a: 1 }) log(k); while (false) break;",
		"switch (1) { case 0: let a = 1; case 1: log(typeof f); function f() { return a; } default: try { f(); } catch (e) { log(e.name); } }",
		"class A { #p = 1; static s = 2; get p() { return this.#p; } } class B extends A { constructor(n = 1) { super(); this.n = n; } } return new B().p;",
		"class A {} class B extends A { constructor(n) { super(); const m = n; this.f = () => this.n + m; if (n) return; return [2]; } } return new B(1).f() + '' + new B(0);",
		"function* g(n) { try { yield n; yield* [n]; } finally { log('end'); } } for (const n of g(1)) { log(n); break; }",
		"try { await Promise.reject(1); } catch (e) { log(e); } finally { log(await 2); } for await (const n of [3]) log(n);",
		"var a = 1; function a() {} const o = { l: [0] }; let i = 0; o.l[i] = i++; [o.x, i] = [i, 2]; return o.x + i;",
		"const t = (s, ...v) => s.raw + v, f = ({ a = 1 }, ...r) => () => () => () => a + r.length; return t`a${f({})()()()}`;",
		"enum E { A, B } let e = E.A; if (e === E.B) throw e; using u = null; const dive = () => dive(); return arguments.length;",
	} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		// The same body runs with a twin that has no hooks, and as a function that can pause, which has none.
		for _, kind := range []string{"function", "async function"} {
			source := "globalThis.main = " + kind + " () {\n" + body + "\n};"
			plain, err := CompileWithoutHooks(oneFile(source), "main.ts", nil)
			if err != nil {
				continue
			}
			hooked, err := Compile(oneFile(source), "main.ts", Options{})
			if err != nil {
				t.Fatal(err)
			}
			want := outcome(t, plain, false)
			for _, isFollowed := range []bool{false, true} {
				if got := outcome(t, hooked, isFollowed); got != want {
					t.Fatalf("%s\nfollowed: %v, gives\n%s\nand without hooks\n%s", source, isFollowed, got, want)
				}
			}
		}
	})
}
