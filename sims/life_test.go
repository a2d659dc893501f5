package sims_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/life"
)

type board map[life.Cell]bool

// livingCells also checks that just those cells are shown.
func livingCells(r run) board {
	cells := board{}
	for _, e := range r.having("Cell") {
		alive := ecs.Has[life.Alive](r.world, e)
		if alive {
			cells[ecs.Get[life.Cell](r.world, e)] = true
		}
		if alive == ecs.Get[scene.Sprite](r.world, e).Hidden {
			r.Fatalf("%s: %v is drawn wrongly", r.view.Where(), ecs.Get[life.Cell](r.world, e))
		}
	}
	return cells
}

// next is the Game of Life without an ECS.
func (b board) next(columns, rows int) board {
	around := map[life.Cell]int{}
	for cell := range b {
		for i := range 9 {
			around[life.Cell{Column: (cell.Column + i%3 - 1 + columns) % columns, Row: (cell.Row + i/3 - 1 + rows) % rows}]++
		}
	}
	next := board{}
	for cell, count := range around {
		if count == 3 || count == 4 && b[cell] {
			next[cell] = true
		}
	}
	return next
}

func TestLifeFollowsConwaysRuleAfterAnyDrawing(t *testing.T) {
	r, random := start(t, life.Sim, 0, sims.Params{"soup": 0.3, "rate": 20}), rand.New(rand.NewPCG(1, 1))
	size, generation := ecs.Resource[life.Board](r.world), ecs.Resource[life.Generation](r.world)
	for range 20 {
		r.mash(random, 40)
		r.app.SendInput(ecs.InputEvent{Kind: ecs.Release, Key: ecs.MouseLeft})
		r.frames(1)
		generation.Held = false
		want, from := livingCells(r), generation.Number
		r.until("five generations", 30, func() bool { return generation.Number == from+5 })
		for range 5 {
			want = want.next(size.Columns, size.Rows)
		}
		if got := livingCells(r); !maps.Equal(got, want) {
			t.Fatalf("generation %d has %d cells, and the plain model %d", generation.Number, len(got), len(want))
		}
	}
}

func TestTheExhibitRepeatsEvery30Generations(t *testing.T) {
	r := start(t, life.Sim, 0, nil)
	r.frames(1)
	first, generation := livingCells(r), ecs.Resource[life.Generation](r.world)
	r.until("generation 30", 200, func() bool { return generation.Number == 30 })
	if len(first) < 50 || !maps.Equal(livingCells(r), first) {
		t.Errorf("it began with %d cells, and has changed", len(first))
	}
}

func TestADragDrawsALineAndAnotherErasesIt(t *testing.T) {
	r := start(t, life.Sim, 0, sims.Params{"rate": 0})
	r.hold(ecs.KeyC, 1)
	for _, want := range []int{11, 0} {
		r.app.SendInput(ecs.InputEvent{Kind: ecs.Point, X: -4.5, Y: 0.5}, ecs.InputEvent{Kind: ecs.Press, Key: ecs.MouseLeft})
		r.frames(1)
		r.app.SendInput(ecs.InputEvent{Kind: ecs.Point, X: 5.5, Y: 3.5})
		if r.hold(ecs.MouseLeft, 1); len(livingCells(r)) != want {
			t.Errorf("%d cells are alive, want %d", len(livingCells(r)), want)
		}
		r.frames(1)
	}
}
