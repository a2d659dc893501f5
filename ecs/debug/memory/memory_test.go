package memory_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A plainWorld is the test's own account of a world and one query. Components go by number.
type plainWorld struct {
	sizes []int
	// entities is in the order of ids. Each says which components it has.
	entities []plainEntity
	// used are read or written, and optional may be missing. All of used and with are required.
	used, optional, with, without []int
	// required is in the order of the query's terms.
	required []int
}

type plainEntity struct {
	id  ecs.Entity
	has []bool
}

func (w plainWorld) matches(e plainEntity) bool {
	return !slices.ContainsFunc(w.required, func(c int) bool { return !e.has[c] }) && !slices.ContainsFunc(w.without, func(c int) bool { return e.has[c] })
}

func (w plainWorld) uses(c int) bool {
	return slices.Contains(w.used, c) || slices.Contains(w.optional, c)
}

// plainMemory holds every single byte that a loop touches, and whether it is a component's.
type plainMemory map[plainByte]bool

type plainByte struct {
	array   string
	address int
}

func (m plainMemory) touch(array string, from, size int, isData bool) {
	for address := from; address < from+size; address++ {
		m[plainByte{array, address}] = isData
	}
}

func (m plainMemory) count() (lines, dataBytes int) {
	seen := map[plainByte]bool{}
	for b, isData := range m {
		seen[plainByte{b.array, b.address / 64}] = true
		if isData {
			dataBytes++
		}
	}
	return len(seen), dataBytes
}

func (w plainWorld) objects() plainMemory {
	m, address := plainMemory{}, 0
	for _, e := range w.entities {
		start := address
		for c, size := range w.sizes {
			if !e.has[c] {
				continue
			}
			if w.matches(e) && w.uses(c) {
				m.touch("records", address, size, true)
			}
			address += size
		}
		if address > start && !m[plainByte{"records", start}] {
			m.touch("records", start, 1, false)
		}
	}
	return m
}

func (w plainWorld) tables() plainMemory {
	m, rows := plainMemory{}, map[string]int{}
	for _, e := range w.entities {
		table := fmt.Sprint(e.has)
		for c, size := range w.sizes {
			if e.has[c] && w.matches(e) && w.uses(c) {
				m.touch(fmt.Sprint(table, c), rows[table]*size, size, true)
			}
		}
		rows[table]++
	}
	return m
}

func (w plainWorld) sparse() plainMemory {
	dense := make([][]ecs.Entity, len(w.sizes))
	for _, e := range w.entities {
		for c := range w.sizes {
			if e.has[c] {
				dense[c] = append(dense[c], e.id)
			}
		}
	}
	m, walked := plainMemory{}, -1
	if len(w.required) > 0 {
		walked = slices.MinFunc(w.required, func(a, b int) int { return len(dense[a]) - len(dense[b]) })
	}
	for _, e := range w.entities {
		if walked >= 0 && !e.has[walked] {
			continue
		}
		for _, c := range slices.Concat(w.required, w.optional, w.without) {
			if c != walked {
				m.touch(fmt.Sprint("index ", c), 4*int(e.id.Index()), 4, false)
			}
			if e.has[c] && w.matches(e) && w.uses(c) {
				m.touch(fmt.Sprint("dense ", c), slices.Index(dense[c], e.id)*w.sizes[c], w.sizes[c], true)
			}
		}
	}
	return m
}

func fields(count int, each value.Value) value.Value {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("f", i)
	}
	return value.OfObject(names, slices.Repeat([]value.Value{each}, count))
}

type fataler interface{ Fatal(...any) }

func check(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// randomWorld has tags, components of a few odd bytes and of several lines, and holes among its ids.
func randomWorld(t *rapid.T) (plain plainWorld, w *inspect.World) {
	app := ecs.NewApp(ecs.Config{})
	host := inspect.HostOf(app)
	var types []inspect.Type
	var terms []inspect.Term
	for c := range rapid.IntRange(1, 5).Draw(t, "components") {
		count, each, size := rapid.IntRange(0, 20).Draw(t, "fields"), value.OfNumber(0), 8
		if rapid.Bool().Draw(t, "flags") {
			each, size = value.OfBool(false), 1
		}
		component, err := host.DefineComponent(fmt.Sprint("C", c), fields(count, each), false)
		check(t, err)
		types, plain.sizes = append(types, component), append(plain.sizes, count*size)
		switch term := (inspect.Term{Name: component.String()}); rapid.IntRange(0, 5).Draw(t, "role") {
		case 0, 1:
			terms, plain.used, plain.required = append(terms, term), append(plain.used, c), append(plain.required, c)
		case 2:
			term.Optional, term.Role = true, declare.Writes
			terms, plain.optional = append(terms, term), append(plain.optional, c)
		case 3:
			term.Role = declare.With
			terms, plain.with, plain.required = append(terms, term), append(plain.with, c), append(plain.required, c)
		case 4:
			term.Role = declare.Without
			terms, plain.without = append(terms, term), append(plain.without, c)
		}
	}
	guest, err := host.AddSystem(inspect.System{Name: "loop", Schedule: ecs.Update}, func(context.Context) error { return nil })
	check(t, err)
	_, err = guest.Select(terms...)
	check(t, err)
	for range rapid.IntRange(0, 120).Draw(t, "entities") {
		e := plainEntity{app.World().Spawn(), rapid.SliceOfN(rapid.Bool(), len(types), len(types)).Draw(t, "has")}
		for c, component := range types {
			if e.has[c] {
				check(t, host.Insert(e.id, component, value.Dynamic{}))
			}
		}
		plain.entities = append(plain.entities, e)
	}
	plain.entities = slices.DeleteFunc(plain.entities, func(e plainEntity) bool {
		if rapid.IntRange(0, 4).Draw(t, "fate") < 4 {
			return false
		}
		app.World().Despawn(e.id)
		return true
	})
	check(t, inspect.Drive(app).Start(t.Context()))
	return plain, inspect.Drive(app).World()
}

func TestLinesAgreeWithACountOfEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain, w := randomWorld(t)
		system, err := w.System("loop")
		check(t, err)
		loop := memory.LoopsOf(w, system)[0]
		for layout, bytes := range []plainMemory{memory.Objects: plain.objects(), memory.Tables: plain.tables(), memory.Sparse: plain.sparse()} {
			layout := memory.Layout(layout)
			lines, dataBytes := bytes.count()
			if got := memory.CacheLines(w.Snapshot(nil), system, layout); got != lines || loop.UsedBytes != dataBytes {
				t.Fatalf("%v: %d lines with %d bytes used, want %d with %d", layout, got, loop.UsedBytes, lines, dataBytes)
			}
			checkPicture(t, loop, layout, lines, dataBytes)
		}
	})
}

// checkPicture compares what the panel draws with the count, for the whole loop and for its first rows.
func checkPicture(t *rapid.T, loop memory.Loop, layout memory.Layout, lines, dataBytes int) {
	picture, rows := loop.Picture(layout, 0, loop.Rows, lines+1), rapid.IntRange(0, max(0, loop.Rows-1)).Draw(t, "rows")
	lit, early := 0, 0
	for _, line := range picture {
		for _, b := range line.Bytes {
			if b.Component >= 0 {
				lit++
			}
		}
		if line.FirstRow < rows || rows == loop.Rows {
			early++
		}
	}
	if len(picture) != lines || lit != dataBytes || early != loop.Lines(layout, rows) {
		t.Fatalf("%v: the picture has %d lines, %d lit bytes and %d lines in %d rows, want %d, %d and %d",
			layout, len(picture), lit, early, rows, lines, dataBytes, loop.Lines(layout, rows))
	}
}

type (
	position struct{ X, Y float64 }
	health   struct{ Points int32 }
	stunned  struct{}
)

func TestMovedBytesFollowTheFrameAndItsSnapshots(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	e := app.World().Spawn(position{})
	app.AddSystem(func(commands ecs.Commands, clock ecs.Res[ecs.Time]) {
		if clock.Get().FrameCount == 1 {
			commands.Entity(e).Insert(stunned{}).Insert(health{}).Insert(health{2}).Remove(stunned{}).Remove(stunned{})
		}
	}, ecs.Named("hit"))
	driver := inspect.Drive(app)
	driver.Observe(func(trace.Note) {})
	check(t, driver.Start(t.Context()))
	driver.Step(inspect.Frame{})
	first := driver.World().Snapshot(nil)
	driver.Step(inspect.Frame{})

	// The row has 16, 16, 20 and again 20 bytes. Replacing a value, and removing what is not there, move nothing.
	want := memory.Figures{memory.Objects: 20, memory.Tables: (16 + 16) + (16 + 20) + (20 + 20), memory.Sparse: 4 + (4 + 4) + 4}
	if moves, bytes := memory.Moved(first); moves != 3 || bytes != want {
		t.Errorf("%d moves of %v bytes, want 3 of %v", moves, bytes, want)
	}
	if moves, _ := memory.Moved(driver.World()); moves != 0 {
		t.Errorf("the next frame has %d moves", moves)
	}
	for w, want := range map[*inspect.World]float64{first: 3, driver.World(): 1.5} {
		if system, _ := w.System("hit"); system.Moves() != want {
			t.Errorf("frame %d: %v moves in a run, want %v", w.Position().Frame, system.Moves(), want)
		}
	}
}

func TestAScriptsComponentHasTheSizeOfAGoStruct(t *testing.T) {
	type inGo struct {
		On    bool
		Speed float64
		Name  string
		Path  []float64
		Size  struct{ Wide, Tall bool }
	}
	app := ecs.NewApp(ecs.Config{})
	component, err := inspect.HostOf(app).DefineComponent("InScript", value.OfObject([]string{"on", "speed", "name", "path", "size"}, []value.Value{
		value.OfBool(true), value.OfNumber(1), value.OfText("a long name"), value.OfList(nil), fields(2, value.OfBool(true)),
	}), false)
	check(t, err)
	check(t, inspect.HostOf(app).Insert(app.World().Spawn(), component, value.Dynamic{}))
	app.World().Spawn(inGo{})
	if tables := inspect.Drive(app).World().Tables(); tables[0].RowBytes != tables[1].RowBytes {
		t.Errorf("%v", tables)
	}
}
