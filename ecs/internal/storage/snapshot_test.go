package storage

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// TestRestoringInAnyOrder makes tables all the time, and jumps between snapshots of
// many futures. After each move the store must hold just what a plain map does.
func TestRestoringInAnyOrder(t *testing.T) {
	for seed := range uint64(200) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			type saved struct {
				store Store
				model model
			}
			x := newTrial(t, seed)
			past := []saved{{x.Freeze(&Store{}), maps.Clone(x.model)}}
			for range 60 {
				switch some := past[x.IntN(len(past))]; x.IntN(6) {
				case 0:
					past = append(past, saved{x.Freeze(&some.store), maps.Clone(x.model)})
				case 1:
					x.Restore(&some.store)
					x.model = maps.Clone(some.model)
				default:
					x.change()
				}
				x.compare(t)
			}
		})
	}
}

// A model gives each entity's number for each component, or 0 if it lacks that one.
type model map[entity.Entity][4]int

type trial struct {
	Store
	*rand.Rand
	types []*Type
	model model
}

func newTrial(t *testing.T, seed uint64) *trial {
	type (
		first  int
		second int
		third  int
		fourth int
	)
	x, registry := &trial{Store: NewStore(), Rand: rand.New(rand.NewPCG(seed, 0)), model: model{}}, NewRegistry()
	for _, goType := range []reflect.Type{reflect.TypeFor[first](), reflect.TypeFor[second](), reflect.TypeFor[third](), reflect.TypeFor[fourth]()} {
		component, err := registry.Register(Component, goType)
		if err != nil {
			t.Fatal(err)
		}
		x.types = append(x.types, component)
	}
	return x
}

func (x *trial) change() {
	component, living := x.types[x.IntN(len(x.types))], slices.Sorted(maps.Keys(x.model))
	roll := x.IntN(8)
	if len(living) == 0 || roll < 2 {
		e, _ := x.Spawn(x.Stage(x.Toggle(x.Tables[0], component)), 0)
		x.FlushStaged()
		x.write(e, component)
		return
	}
	e := living[x.IntN(len(living))]
	switch table, _ := x.Locate(e); roll {
	case 2:
		x.Despawn(e)
		delete(x.model, e)
	case 3:
		ranks := x.Perm(len(x.Tables))
		x.Arrange(func(e entity.Entity) int { return ranks[x.Pool.At(e).Table] })
	default:
		x.Move(e, x.Toggle(table, component), 0)
		x.write(e, component)
	}
}

// write gives a component that the entity has a new number, and tells the model.
func (x *trial) write(e entity.Entity, component *Type) {
	numbers := x.model[e]
	numbers[component.ID] = 0
	if table, row := x.Locate(e); table.Has(component) {
		numbers[component.ID] = 1 + x.IntN(1000)
		Cells[int](table.Column(component))[row] = numbers[component.ID]
	}
	x.model[e] = numbers
}

func (x *trial) compare(t *testing.T) {
	t.Helper()
	found := model{}
	for index, table := range x.Tables {
		for row, e := range table.Entities {
			var numbers [4]int
			for _, column := range table.Columns {
				numbers[column.Type.ID] = Cells[int](column)[row]
			}
			found[e] = numbers
			if in, at := x.Locate(e); in != table || at != row {
				t.Fatalf("%v is not where its slot says", e)
			}
		}
		for _, component := range x.types {
			if component.ColumnIn(index) != table.Column(component) {
				t.Fatalf("the index of %s is wrong about table %d", component, index)
			}
		}
	}
	if !maps.Equal(found, x.model) {
		t.Fatalf("the store holds %v, and should hold %v", found, x.model)
	}
}
