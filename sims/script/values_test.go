package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// These tests are about a script's values as the debugger and files see them.

func TestAnEditInsideAMapChangesNothingElse(t *testing.T) {
	const source = `
		class Item { constructor(public n: number) {} }
		const items = new Map<unknown, Item>([['potion', new Item(3)], [7, new Item(2)], [{}, new Item(1)]]), seen = new Set([new Item(0), 'a']);
		const Bag = defineResource({ items, seen });
		each([Res(Bag)], (bag) => console.log(bag.items === items, [...items.values()].map((i) => i.constructor.name + i.n).join(), seen));`
	for _, c := range []struct{ path, want string }{
		{"items potion n", "true Item9,Item2,Item1 Set(2) { Item { n: 0 }, 'a' }"},
		{"items 7 n", "true Item3,Item9,Item1 Set(2) { Item { n: 0 }, 'a' }"},
		{"items $map 0 1 n", "true Item9,Item2,Item1 Set(2) { Item { n: 0 }, 'a' }"},
		{"items $map 2 1 n", "true Item3,Item2,Item9 Set(2) { Item { n: 0 }, 'a' }"},
		{"seen $set 0 n", "true Item3,Item2,Item1 Set(2) { Item { n: 9 }, 'a' }"},
	} {
		fields := strings.Fields(c.path)
		s := run(t, source).set(inspect.Path{Name: "Bag"}, value.OfNumber(9), fields...).frames(1).wantLog(c.want)
		if got := s.value("Bag", fields...); got.Number() != 9 {
			t.Errorf("%s reads as %s", c.path, got)
		}
	}
	_, err := run(t, source).World().Read(inspect.Path{Name: "Bag", Fields: []string{"items", "potoin"}})
	wantError(t, err, `Bag.items.potoin is no key of the Map. Did you mean "potion"?`)
}

func TestALargeGridIsReadTrulyAndHashedWhole(t *testing.T) {
	s := run(t, `
		enum Rule { Conway }
		const Life = defineResource({ rule: Rule.Conway, cells: new Uint8Array(1024 * 1024), generation: 0 });
		each([ResMut(Life)], (life) => { life.get().generation++; life.get().cells[1_000_000] += 2; });`).frames(1)
	before := s.World().Snapshot(nil)
	s.set(inspect.Path{Name: "Life"}, value.OfNumber(7), "cells", "1048575")
	if before.Hash() == s.World().Hash() {
		t.Error("an edit of the last cell has not changed the hash")
	}
	if hash := s.frames(1).World().Hash(); hash != s.World().Snapshot(before).Hash() {
		t.Error("the world and its snapshot have different hashes")
	}
	var changes []string
	for change := range inspect.Diff(before, s.World()) {
		if change.Path.Name == "Life" {
			changes = append(changes, fmt.Sprint(before.Spell(change.Path), " ", change.New))
		}
	}
	if !slices.Equal(changes, []string{"Life.cells[1000000] 4", "Life.cells[1048575] 7", "Life.generation 2"}) {
		t.Errorf("the changes are %q", changes)
	}
}

func TestAPathPastALimitSaysSo(t *testing.T) {
	j := travel(t, compile(t, patient, `let deep: any = 0; for (let i = 0; i < 1010; i++) deep = { o: deep }; each([], () => deep)`))
	_, err := j.Eval("deep" + strings.Repeat(".o", 1006))
	wantError(t, err, "ends at [Too deep]")
	_, err = j.World().Read(inspect.Path{Name: inspect.VariablePath("deep").Name, Fields: slices.Repeat([]string{"o"}, 1006)})
	wantError(t, err, "past the limit")
}

// reloaded runs a script, saves its world, and runs it again on that scene.
func reloaded(t *testing.T, source string) (first, second *session) {
	first = run(t, source).frames(1)
	project, err := script.OpenFS(files("project.esproject", `{"defaultScene": "a.esscene"}`,
		"a.esscene", string(scene.Save(first.World(), "a")), "src/main.ts", preamble+source), ".", patient)
	if err != nil {
		t.Fatal(err)
	}
	return first, start(t, project).frames(1)
}

func bagScript(defaults, change string) string {
	return `class V { x = 0; } class W { x = 0; }
		const Bag = defineComponent('Bag', { changed: false, ` + defaults + ` });
		once([Commands(), Query(Bag)], (c, q) => { if (q.isEmpty()) c.spawn('Hero').insert(Bag); });
		each([Query(Mut(Bag))], (q) => { for (const [, b] of q) { if (!b.changed) { b.changed = true; ` + change + ` } console.log(b); } });`
}

func TestSavedValuesComeBackTheSame(t *testing.T) {
	first, second := reloaded(t, bagScript(
		`map: new Map(), set: new Set(), grid: new Uint8Array(2), when: new Date(0), v: new V(), big: 0n, far: 0, zero: 0,
		none: 1, stock: { wood: 1 }, list: [], f: () => 1, unset: undefined`,
		`b.map.set(5n, new Date(1)); b.set.add(undefined); b.grid[1] = 9; b.when = new Date(5); b.v.x = 2; b.big = 7n; b.far = Infinity;
		b.zero = -0; b.none = undefined; delete b.stock.wood; b.stock.iron = 2; b.list.push(new Date(7), -0, undefined, null, '7', { n: 8n });`))
	second.wantLog(first.log...)
	if losses := first.World().Losses(); len(losses) > 0 {
		t.Errorf("the losses are %q", losses)
	}
}

func TestWhatASaveLosesIsNamed(t *testing.T) {
	first, _ := reloaded(t, bagScript(`list: [], v: new V(), grid: new Uint8Array(1), f: null, self: null, unset: undefined, bad: null`,
		`b.list.push(new V(), new V()); b.v = new W(); b.grid = new Uint8Array(2); b.f = () => 1; b.self = b; b.unset = null; b.bad = /a/;`))
	want := []string{
		"Hero.Bag.list[0] will come back as plain data, not as an instance of V",
		"Hero.Bag.v will come back as an instance of V, not as an instance of W",
		"Hero.Bag.grid will come back as plain data, not as an instance of Uint8Array",
		`Hero.Bag.f is [Function], which a file cannot hold, and is left out`,
		`Hero.Bag.self is [Circular], which a file cannot hold, and is left out`,
		"Hero.Bag.unset is null, and will come back as undefined",
		"Hero.Bag.bad will come back as plain data, not as an instance of RegExp",
	}
	if got := first.World().Losses(); !slices.Equal(got, want) {
		t.Errorf("the losses are\n%s", strings.Join(got, "\n"))
	}
}
