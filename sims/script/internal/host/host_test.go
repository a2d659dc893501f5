package host

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// A run is a script that has been loaded, with what it has logged.
type run struct {
	app *ecs.App
	log []string
}

// start loads a script, which may use every export, and runs Startup. A system that fails makes the test fail.
func start(t *testing.T, source string) *run {
	t.Helper()
	imports := "import {" + strings.Join(Exports(), ", ") + "} from 'esengine';\n"
	program, err := bundle.CompileWithoutHooks(folder.New(fstest.MapFS{"main.ts": {Data: []byte(imports + source)}}), "main.ts", Exports())
	if err != nil {
		t.Fatal(err)
	}
	loader := NewLoader(program, Limits{Timeout: time.Hour})
	app, err := sims.Sim{Build: func(app *ecs.App, _ sims.Params) error { return loader.Load(app, nil) }}.New(ecs.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{app: app}
	inspect.Drive(r.app).Observe(func(note trace.Note) {
		switch note.Kind {
		case trace.Logged:
			r.log = append(r.log, note.Text)
		case trace.Failed:
			t.Errorf("%v: %s\n%s", note.Source, note.Text, source)
		}
	})
	if err := inspect.Drive(r.app).Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	return r.frames(1)
}

func (r *run) frames(count int) *run {
	driver := inspect.Drive(r.app)
	for range count {
		driver.Step(inspect.Frame{})
		for !driver.World().FrameEnded() {
			driver.Step(inspect.Frame{})
		}
	}
	return r
}

// A model writes a random script, and works out in plain Go what that has to log.
type model struct {
	*rand.Rand
	source strings.Builder
	log    []string
}

// forSeeds compares the log of each model's script, after some frames, with the one that it expects.
func forSeeds(t *testing.T, frames int, write func(*model)) {
	for seed := range uint64(5) {
		m := &model{Rand: rand.New(rand.NewPCG(seed, 0))}
		write(m)
		if diff := cmp.Diff(m.log, start(t, m.source.String()).frames(frames).log); diff != "" || len(m.log) == 0 {
			t.Fatalf("seed %d (-model +script):\n%s\n%s", seed, diff, &m.source)
		}
	}
}

func (m *model) write(format string, args ...any) { fmt.Fprintf(&m.source, format+"\n", args...) }

// expect writes a statement that logs an expression.
func (m *model) expect(expression string, want any) {
	m.write("console.log(%q, %s);", expression, expression)
	m.log = append(m.log, fmt.Sprint(expression, " ", want))
}

func TestViewsOfABuiltInReadAndWriteAsTheManualSays(t *testing.T) {
	const turns = 4
	forSeeds(t, 1, func(m *model) {
		m.write("let kept = { x: 0 }; addStartupSystem(defineSystem([Commands()], (c) => { c.spawn().insert(Transform); }));")
		// These are position.x in the world, in a copy without Mut, and in an object that the script keeps.
		stored, kept := 0, new(int)
		for range turns {
			m.write("addSystem(defineSystem([Query(Mut(Transform)), Query(Mut(Transform)), GetWorld()], (one, other, world) => {")
			m.write("const [e, a] = one.single(), [, b] = other.single(); let copy = world.get(e, Transform);")
			copied := new(stored)
			for range 30 {
				switch n := m.IntN(100); m.IntN(7) {
				case 0:
					m.write("%c.position.x = %d;", "ab"[n%2], n)
					stored = n
				case 1:
					m.write("copy.position.x = %d;", n)
					*copied = n
				case 2:
					m.write("world.set(e, Transform, copy);")
					stored = *copied
				case 3:
					m.write("copy = world.get(e, Transform);")
					copied = new(stored)
				case 4: // The object that is replaced keeps its value, and is no longer part of the world.
					m.write("kept = a.position; a.position = { x: %d };", n)
					kept, stored = new(stored), n
				case 5:
					m.write("kept.x = %d;", n)
					*kept = n
				case 6:
					m.expect("[a.position.x, b.position.x, copy.position.x, kept.x].join()", fmt.Sprint(stored, ",", stored, ",", *copied, ",", *kept))
				}
			}
			m.write("kept = a.position; }));") // It stops following the world when the turn ends.
			kept = new(stored)
		}
	})
}

func TestTimeoutsFireInTheOrderInWhichTheyAreDue(t *testing.T) {
	type timer struct{ number, due int }
	forSeeds(t, 0, func(m *model) {
		m.write("addStartupSystem(defineSystem([], async () => { const ids = [];")
		var waiting []timer
		now, made := 0, 0
		for range 60 {
			switch delay := m.IntN(4); m.IntN(5) {
			case 0:
				number := m.IntN(made + 1)
				m.write("clearTimeout(ids[%d]);", number)
				waiting = slices.DeleteFunc(waiting, func(t timer) bool { return t.number == number })
			case 1:
				m.write("await new Promise((wake) => setTimeout(wake, %d));", delay)
				now += delay
				slices.SortStableFunc(waiting, func(a, b timer) int { return a.due - b.due })
				for ; len(waiting) > 0 && waiting[0].due <= now; waiting = waiting[1:] {
					m.log = append(m.log, fmt.Sprint(waiting[0].number))
				}
				m.expect("ids.length", made)
			default:
				m.write("ids.push(setTimeout(console.log, %d, %d));", delay, made)
				waiting, made = append(waiting, timer{made, now + delay}), made+1
			}
		}
		m.write("}));")
	})
}

// filter returns a random filter over the tags T[0] to T[2], and says whether it passes an entity with some of them.
func (m *model) filter(depth int) (source string, passes func(tags int) bool) {
	if depth == 0 {
		tag, with := m.IntN(3), m.IntN(2) == 0
		return fmt.Sprintf("%s(T[%d])", map[bool]string{true: "With", false: "Without"}[with], tag), func(tags int) bool { return (tags>>tag&1 == 1) == with }
	}
	left, first := m.filter(depth - 1)
	right, second := m.filter(m.IntN(depth))
	switch m.IntN(3) {
	case 0:
		return "And(" + left + ", " + right + ")", func(tags int) bool { return first(tags) && second(tags) }
	case 1:
		return "Or(" + left + ", " + right + ")", func(tags int) bool { return first(tags) || second(tags) }
	}
	return "Not(" + left + ")", func(tags int) bool { return !first(tags) }
}

func TestEveryWayOfReadingAQueryGivesTheRowsThatPassItsFilter(t *testing.T) {
	forSeeds(t, 1, func(m *model) {
		m.write(`const T = ['A', 'B', 'C'].map((name) => defineTag(name)), Tags = defineComponent('Tags', { bits: 0 });
			addStartupSystem(defineSystem([Commands()], (c) => { for (let bits = 0; bits < 8; bits++) {
				const entity = c.spawn().insert(Tags, { bits }).insert(Transform, { position: { x: bits } });
				T.forEach((tag, i) => { if (bits >> i & 1) entity.insert(tag); });
			} }));
			function ways(rows) {
				const all = [[], [], rows.toArray().map((row) => row[2].position.x), [...rows].map(([e]) => rows.get(e)[1].bits)];
				for (const [, , transform] of rows) all[0].push(transform.position.x);
				rows.forEach((_, tags) => all[1].push(tags.bits));
				return [...new Set(all.map((found) => '[' + found.sort().join(' ') + ']')), rows.count()].join(' ');
			}`)
		for range 10 {
			source, passes := m.filter(m.IntN(4))
			passing := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5, 6, 7}, func(tags int) bool { return !passes(tags) })
			m.write("addSystem(defineSystem([Query(Tags, Transform).filter(%s)], (rows) => {", source)
			m.expect("ways(rows)", fmt.Sprint(passing, len(passing)))
			m.write("}));")
		}
	})
}

func TestInsertedDataIsLaidOverAFreshCopyOfTheDefaults(t *testing.T) {
	forSeeds(t, 0, func(m *model) {
		m.write(`const C = defineComponent('C', { n: 1, at: { x: 2, y: 3 }, list: [4, 5] }), show = (c) => [c.n, c.at.x, c.at.y, c.list].join(' ');
			addStartupSystem(defineSystem([GetWorld()], (world) => { const e = world.spawn(); let c;`)
		for range 20 {
			// Each field is given, or else is undefined and has its default.
			given, want := []any{"undefined", "undefined", "undefined", "undefined"}, []any{1, 2, 3, "4,5"}
			for i := range given {
				if m.IntN(2) == 0 {
					given[i] = m.IntN(100)
					want[i] = given[i]
				}
			}
			if given[3] != "undefined" {
				given[3] = fmt.Sprintf("[%d]", given[3])
			}
			m.write("c = world.insert(e, C, { n: %v, at: { x: %v, y: %v }, list: %v });", given...)
			m.expect("show(c)", strings.TrimSpace(fmt.Sprintln(want...)))
			m.write("c.n++; c.at.x++; c.at.y++; c.list.push(6);") // None of this may reach the defaults.
		}
		m.write("}));")
	})
}

// `why` skips the frames after the one that UnchangedSince gives, so that must never come before a write.
func TestUnchangedSinceMissesNoWrite(t *testing.T) {
	const unknown = -1
	for write, want := range map[string]int{
		"":                                   0,
		"r.other++":                          0,
		"r.at.x++":                           3,
		"delete r.at.y":                      3,
		"Object.assign(r.at, { x: 5 })":      3,
		"r.at = { x: 5 }":                    unknown,
		"handle.set({ at: { x: 5 } })":       unknown,
		"const at = r.at; r.at = at; at.x++": always,
		"Object.defineProperty(r.at, 'x', { value: 5 })": always,
	} {
		r := start(t, `const R = defineResource({ at: { x: 1, y: 1 }, other: 0 }, 'R');
			addSystem(defineSystem([ResMut(R), Res(Time)], (handle, time) => { const r = handle.get(); if (time.frameCount === 3) {`+write+`} }));`).frames(5)
		engine := inspect.HostOf(r.app)
		resource, _ := engine.Resource("R")
		got, known := engine.Cell(0, resource).Live.UnchangedSince([]string{"at", "x"})
		if !known {
			got = unknown
		}
		if got != want {
			t.Errorf("after %q it gives frame %d, want %d", write, got, want)
		}
	}
}

func TestAVariableIsPairedWithinItsFileFirst(t *testing.T) {
	variables := func(places ...string) (all []bundle.Variable) {
		for _, place := range places {
			file, name, _ := strings.Cut(place, ":")
			all = append(all, bundle.Variable{Name: name, Source: trace.Source{File: file}})
		}
		return all
	}
	got := pairVariables(variables("a:n", "b:n", "a:gone", "a:moved", "c:n"), variables("b:moved", "b:n", "d:n"))
	if want := []int{2, 1, -1, 0, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
