package script_test

import (
	"fmt"
	"strings"
	"testing"
)

// The compiler rewrites loops that take rows apart in their head. Each of these must do
// just what it does when the row is taken apart in the body, which is left alone.
func TestARewrittenLoopDoesWhatAnOrdinaryOneDoes(t *testing.T) {
	const script = `
		const kept: any[] = [];
		once([Commands()], (c) => { for (let x = 1; x <= 3; x++) c.spawn().insert(Transform, { position: { x } }).insert(Velocity, { linear: { x: 10 * x } }); });
		each([Query(Mut(Transform), Velocity), GetWorld()], async (q, world) => {
			outer: %s
			console.log(JSON.stringify([kept.map((k) => typeof k === 'function' ? k() : k), q.toArray().map((row) => row[1].position)]));
		});`
	for _, loop := range [][3]string{
		{"[, t, v]", "q", "t.position.x += v.linear.x; kept.push(t.position.x)"},
		{"[e, t]", "q", "kept.push(e, t)"},
		{"[, t]", "q", "kept.push(t.position, { t })"},
		{"[, t]", "q", "kept.push(() => t.position.x)"},
		{"[, t]", "q", "kept.push(t.position.valueOf(), t.scale.valueOf?.())"},
		{"[, t]", "q", "kept.push(eval('t'))"},
		{"[, t]", "q", "kept.push(t.position.mark); t.position.mark = 1"},
		{"[, { position }, { linear: { x } }]", "q", "position.y = x"},
		{"[, { position }]", "q", "kept.push(position)"},
		{"[e, t]", "q", "for (const [other, u] of q) { if (other === e) continue outer; t.position.y += u.position.x; u.position.z++; }"},
		{"[e, t]", "q", "world.set(e, Transform, { position: { x: 7 } }); await null; kept.push(t.position.x); if (kept.length === 2) break"},
		{"[, , v]", "q", "v.linear.x++; kept.push(v.linear.x)"},
		{"[, , , beyond]", "q", "kept.push(beyond === undefined)"},
		{"[key, { n }]", "new Map([['a', { n: 1 }]])", "kept.push(key, n)"},
		{"[a, b]", "['xy', new Set([1])]", "kept.push(() => [a, b])"},
		{"[]", "q", "kept.push(0)"},
	} {
		outcome := func(form string) string {
			s := run(t, fmt.Sprintf(script, fmt.Sprintf(form, loop[0], loop[1], loop[2]))).frames(2)
			wantNotes(t, s.failures)
			return fmt.Sprintf("%s\n%d warnings", strings.Join(s.log, "\n"), len(s.warnings))
		}
		if got, want := outcome("for (const %s of %s) { %s }"), outcome("for (const row of %[2]s) { const %[1]s = row; %[3]s }"); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", loop, got, want)
		}
	}
}

func TestALoopMakesNoObjectsForItsRows(t *testing.T) {
	s := run(t, `
		once([Commands()], (c) => { for (let i = 0; i < 1000; i++) c.spawn().insert(Transform).insert(Velocity); });
		each([Query(Mut(Transform), Velocity)], (q) => { for (const [, t, { linear }] of q) t.position.x = linear.x; });`)
	// goja puts the entity's id and each number that it is given into an interface.
	if perRow := testing.AllocsPerRun(3, func() { s.frame(step) }) / 1000; perRow > 5 {
		t.Errorf("a row takes %.1f allocations", perRow)
	}
}
