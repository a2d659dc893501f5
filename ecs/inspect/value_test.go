package inspect_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

type Life struct {
	Cells      [][]uint8
	Generation int
}

func TestALargeGridIsReadAndComparedWithoutBeingConverted(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	life, w := ecs.Resource[Life](app.World()), inspect.View(app.World())
	for range 1024 {
		life.Cells = append(life.Cells, make([]uint8, 1024))
	}
	before := w.Snapshot(nil)
	life.Cells[1023][1023] = 1
	expect(t, before.Hash() != w.Hash(), "true")
	life.Generation++

	var cell value.Value
	var changes []inspect.Change
	allocations := testing.AllocsPerRun(1, func() {
		cell, _ = w.Read(inspect.Path{Name: "Life", Fields: []string{"cells", "1023", "1023"}})
		changes = slices.Collect(inspect.Diff(before, w))
	})
	expect(t, cell, "1")
	expect(t, len(changes), "2")
	expect(t, w.Spell(changes[0].Path)+" "+w.Spell(changes[1].Path), "Life.cells[1023][1023] Life.generation")
	expect(t, allocations < 100, "true")
	_, err := w.Read(inspect.Path{Name: "Life", Fields: []string{"cells", "3", "1024"}})
	expect(t, err, "Life.cells.3.1024 does not exist: the list has 1024 items, counted from 0.")
}

type Temper int

func (t Temper) String() string { return [...]string{"Calm", "Cross\n"}[t] }

type Eggs int

// String has the fault that it changes the value.
func (n *Eggs) String() string {
	*n++
	return "some"
}

type Goose struct {
	Temper Temper
	Nap    time.Duration
	Eggs   Eggs
}

func TestAGoValueIsShownByItsString(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	w := inspect.View(app.World())
	e := app.World().Spawn(Goose{Nap: 1500 * time.Millisecond, Eggs: 4})
	goose, _ := w.Get(e, "Goose")
	expect(t, goose, "{temper: Calm (0), nap: 1.5s (1500000000), eggs: some (4)}")
	data, _ := goose.MarshalJSON()
	expect(t, string(data), `{"temper":0,"nap":1500000000,"eggs":4}`)
	var plain value.Value
	expect(t, plain.UnmarshalJSON(data), "<nil>")
	expect(t, plain.Equal(goose), "true")

	// The second has no name, because String panics.
	temper := pathTo(e, "Goose", "temper")
	for n, want := range map[float64]string{1: `Cross\n (1)`, 2: "2"} {
		_, err := inspect.Drive(app).Apply(inspect.Edit{Op: inspect.Set, Path: temper, Value: value.OfNumber(n)})
		expect(t, err, "<nil>")
		now, _ := w.Read(temper)
		expect(t, now, want)
	}
	expect(t, int(ecs.Get[Goose](app.World(), e).Eggs), "4")
}

func TestIDsInAScriptsDataAreShownAsEntities(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	host, w := inspect.HostOf(app), inspect.View(app.World())
	living, doomed := app.World().Spawn(), app.World().Spawn()
	number := func(e ecs.Entity) value.Value { return value.OfNumber(float64(e)) }
	data := value.OfObject([]string{"who", "by", "gold"}, []value.Value{number(doomed), number(living), number(doomed + 1)})

	died, _ := host.DefineEvent("Died")
	var send func(value.Dynamic)
	guest, _ := host.AddSystem(inspect.System{Name: "die", Schedule: ecs.Update}, func(context.Context) error {
		send(value.Dynamic{Plain: data})
		host.Entity(doomed).Despawn()
		return nil
	})
	send = guest.Writer(died)
	var sent value.Value
	inspect.Drive(app).Observe(func(note trace.Note) {
		if note.Kind == trace.Sent {
			sent = note.Value
		}
	})
	expect(t, app.Update(time.Millisecond), "<nil>")
	expect(t, sent, "{who: 2v1 (despawned), by: 1v1, gold: 16777219}")
	expect(t, w.Show(data), sent.String())

	memory, _ := host.DefineComponent("Memory", data, false)
	expect(t, host.Configure(memory, inspect.ComponentOptions{EntityFields: []string{"who"}}), "<nil>")
	expect(t, host.Set(living, memory, value.Dynamic{Plain: data}), "<nil>")
	stored, _ := w.Get(living, "Memory")
	expect(t, stored, "{who: 2v1, by: 16777217, gold: 16777219}")

	expect(t, host.IsStale(doomed), "false")
	app.World().Spawn()
	expect(t, host.IsStale(doomed), "true")
}
