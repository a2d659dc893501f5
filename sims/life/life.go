// Package life is Conway's Game of Life. Every cell is an entity, and a living one
// has the tag Alive.
//
// A generation takes two systems. If one counted a cell's neighbours and changed it
// on the spot, the next cell would count a mix of two generations. So count only
// reads who is alive, and judge only reads the counts. Change detection keeps both
// away from the parts of the board where nothing happens.
package life

import (
	"embed"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the Game of Life.
var Sim = sims.Sim{
	Name:        "life",
	Description: "the Game of Life: tags, change detection, and a step in two phases",
	Controls:    "draw; r fills, c clears, Space holds",
	Params: []sims.Param{
		{Name: "width", Description: "cells across the board", Default: 42, Min: 42, Max: 600, Whole: true},
		{Name: "rate", Description: "generations a second", Default: 10, Max: 60},
		{Name: "soup", Description: "the share of cells alive at random; 0 starts with a glider gun", Max: 1},
	},
	Files: files,
	Build: build,
}

type (
	// Cell is a place on the Board.
	Cell struct{ Column, Row int }
	// Alive is a tag. A birth inserts it, and a death removes it.
	Alive struct{}
	// Neighbors is how many of the eight cells around are alive.
	Neighbors struct{ Count int }
)

type (
	// Rules is the resource that holds the sim's parameters.
	Rules struct{ Rate, Soup float64 }
	// Generation is the resource that says when the next one is due.
	Generation struct {
		Number    int
		Progress  float64
		Due, Held bool
	}
)

// tick counts up to the next generation. Time stands still while someone draws.
func tick(time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], rules ecs.Res[Rules], generation ecs.ResMut[Generation]) {
	g := generation.Get()
	if input.Get().IsKeyPressed(ecs.Space) {
		g.Held = !g.Held
	}
	if !g.Held && !input.Get().IsKeyDown(ecs.MouseLeft) {
		g.Progress += rules.Get().Rate * time.Get().Delta
	}
	g.Due = g.Progress >= 1
	if g.Due {
		g.Progress--
		g.Number++
	}
}

func generationIsDue(generation ecs.Res[Generation]) bool { return generation.Get().Due }

type newborn struct {
	ecs.Query1[Cell]
	_ ecs.Added[Alive]
}

// count is the first phase. It counts again around each birth and death since it last ran.
func count(
	born newborn, died ecs.Removed[Alive], board ecs.Res[Board],
	cells ecs.Query1[Cell], alive ecs.Query1[Alive], counts ecs.Query1[ecs.Mut[Neighbors]],
) {
	b := board.Get()
	recountAround := func(changed Cell) {
		for _, cell := range block(changed) {
			living := 0
			for _, other := range block(cell) {
				if _, ok := alive.Get(b.at(other)); ok && other != cell {
					living++
				}
			}
			if row, ok := counts.Get(b.at(cell)); ok {
				row.Get().Count = living
			}
		}
	}
	for _, row := range born.All() {
		recountAround(row.Get())
	}
	for entity := range died.All() {
		if row, ok := cells.Get(entity); ok {
			recountAround(row.Get())
		}
	}
}

type recounted struct {
	ecs.Query1[Neighbors]
	_ ecs.Changed[Neighbors]
}

// judge is the second phase, and the whole of Conway's rule.
func judge(cells recounted, alive ecs.Query1[Alive], commands ecs.Commands) {
	for cell, row := range cells.All() {
		_, lives := alive.Get(cell)
		switch neighbors := row.Get().Count; {
		case !lives && neighbors == 3:
			commands.Entity(cell).Insert(Alive{})
		case lives && neighbors != 2 && neighbors != 3:
			commands.Entity(cell).Remove(Alive{})
		}
	}
}

type unlit struct {
	ecs.Query1[ecs.Mut[scene.Sprite]]
	_ ecs.Added[Alive]
}

// paint hides the dead and lights the newborn, in that order: a cell can have been both.
func paint(died ecs.Removed[Alive], born unlit, sprites ecs.Query1[ecs.Mut[scene.Sprite]]) {
	for cell := range died.All() {
		if row, ok := sprites.Get(cell); ok {
			row.Get().Hidden = true
		}
	}
	for _, row := range born.All() {
		row.Get().Hidden, row.Get().Color = false, scene.RGB(0xd7ff5f)
	}
}

type living struct {
	ecs.Query1[ecs.Mut[scene.Sprite]]
	_ ecs.With[Alive]
}

// age turns a cell bluer with each generation that it survives.
func age(survivors living) {
	old := scene.RGB(0x3f87ff)
	for _, row := range survivors.All() {
		color := &row.Get().Color
		color.R += (old.R - color.R) * 0.5
		color.G += (old.G - color.G) * 0.15
		color.B += (old.B - color.B) * 0.3
	}
}

func build(app *ecs.App, params sims.Params) error {
	*ecs.Resource[Rules](app.World()) = Rules{Rate: params["rate"], Soup: params["soup"]}
	*ecs.Resource[Board](app.World()) = Board{Columns: params.Int("width"), Rows: params.Int("width") * 11 / 21}
	app.AddStartupSystem(setup)

	app.AddSystemToSchedule(ecs.FixedPreUpdate, tick)
	app.AddSystemToSchedule(ecs.FixedPreUpdate, restock)
	app.AddSystemToSchedule(ecs.FixedPreUpdate, draw, ecs.RunAfter("restock"))
	app.AddSystemToSchedule(ecs.FixedUpdate, count, ecs.RunIf(generationIsDue))
	app.AddSystemToSchedule(ecs.FixedUpdate, judge, ecs.RunIf(generationIsDue), ecs.RunAfter("count"))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, age, ecs.RunIf(generationIsDue))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, paint, ecs.RunAfter("age"))
	return nil
}
