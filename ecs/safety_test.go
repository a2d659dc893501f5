package ecs_test

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// An interface holds each of these types in its data word, and not by address.
type (
	Pouch    struct{ Items map[int]int }
	Ledger   map[string][]int
	OneOfOne [1]struct{ items map[int]int }
)

//go:noinline
func spawnPouchAt(depth int, w *ecs.World) ecs.Entity {
	if depth > 0 {
		return spawnPouchAt(depth-1, w)
	}
	return w.Spawn(Pouch{map[int]int{1: 2}})
}

// The map is on the stack of a goroutine, and the depths make that stack move at each point
// of the spawn. With efence the old stack is unmapped, so a stale pointer crashes at once.
func TestAMapOnTheStackSurvivesTheStackMoving(t *testing.T) {
	if os.Getenv("GODEBUG") != "efence=1" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GODEBUG=efence=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v: %.2000s", err, output)
		}
		return
	}
	w := ecs.NewApp(ecs.Config{}).World()
	for n := range 400 {
		done := make(chan ecs.Entity)
		go func() { done <- spawnPouchAt(n%200, w) }()
		same(t, ecs.Get[Pouch](w, <-done).Items[1], 2)
	}
}

func stores[T any](t *testing.T, component T) {
	t.Helper()
	r := newRig(t)
	entities := []ecs.Entity{r.World().Spawn(component)}
	r.AddStartupSystem(func(c ecs.Commands) { entities = append(entities, c.Spawn().Insert(component).ID()) })
	r.frames(1)
	for _, e := range entities {
		if got := ecs.Get[T](r.World(), e); !reflect.DeepEqual(got, component) {
			t.Errorf("%#v was stored as %#v", component, got)
		}
	}
}

func TestUnboxStoresEveryKindOfValue(t *testing.T) {
	type (
		Number  int
		Word    string
		Odd     [3]byte
		List    []int
		TwoMaps struct{ A, B map[int]int }
		Padded  struct {
			_     struct{}
			Items map[int]int
		}
	)
	stores(t, Number(7))
	stores(t, Word("seven"))
	stores(t, Odd{1, 2, 3})
	stores(t, List{1, 2})
	stores(t, Frozen{})
	stores(t, Pouch{})
	stores(t, Pouch{map[int]int{}})
	stores(t, Pouch{map[int]int{1: 2, 3: 4}})
	stores(t, Ledger{"a": {1}})
	stores(t, OneOfOne{{map[int]int{5: 6}}})
	stores(t, Padded{Items: map[int]int{5: 6}})
	stores(t, TwoMaps{map[int]int{1: 2}, map[int]int{3: 4}})

	w, ledger := ecs.NewApp(ecs.Config{}).World(), Ledger{"a": {1}}
	e := w.Spawn(ledger)
	ledger["a"][0], ledger["b"] = 9, nil
	same(t, ecs.Get[Ledger](w, e), Ledger{"a": {1}})
}

type (
	Tree  struct{ Branches []Tree }
	Maze  map[string]Maze
	Grove struct{ Trees map[int]Tree }
)

func loopedTree() Tree {
	branches := make([]Tree, 2)
	branches[1].Branches = branches
	return Tree{branches}
}

func TestAValueThatContainsItselfIsAnError(t *testing.T) {
	for name, system := range map[string]any{
		"insert":   func(c ecs.Commands) { c.Spawn().Insert(loopedTree()) },
		"spawn":    func(w *ecs.World) { w.Spawn(Grove{map[int]Tree{1: loopedTree()}}) },
		"set":      func(w *ecs.World) { ecs.Set(w, w.Spawn(Tree{}), loopedTree()) },
		"event":    func(out ecs.EventWriter[Tree]) { out.Send(loopedTree()) },
		"resource": func(tree ecs.ResMut[Tree]) { *tree.Get() = loopedTree() },
		"local":    func(tree ecs.Local[Tree]) { *tree.Get() = loopedTree() },
		"map": func(w *ecs.World) {
			maze := Maze{}
			maze["back"] = maze
			w.Spawn(maze)
		},
		"in place": func(w *ecs.World, trees ecs.Query1[ecs.Mut[Tree]]) {
			row, _ := trees.Get(w.Spawn(Tree{make([]Tree, 1)}))
			row.Get().Branches[0] = *row.Get()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.AddSystem(system, ecs.Named("knot"))
			mentions(t, r.Update(step), "knot", "contains itself", "keep an index")
			same(t, r.view().Snapshot(nil).Hash(), r.view().Hash())
		})
	}

	r := newRig(t)
	*ecs.Resource[Tree](r.World()) = loopedTree()
	mentions(t, r.Update(step), "resource Tree contains itself")
}

func TestARecursiveValueMayShareItsParts(t *testing.T) {
	leaves := make([]Tree, 2)
	front := []Tree{{}, {}}
	front[1].Branches = front[:1]
	r := newRig(t)
	e := r.World().Spawn(Tree{[]Tree{{leaves}, {leaves}, {front}}})
	r.frames(1)
	same(t, fmt.Sprint(ecs.Get[Tree](r.World(), e)), "{[{[{[]} {[]}]} {[{[]} {[]}]} {[{[]} {[{[]}]}]}]}")
}
