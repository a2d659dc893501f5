package ecs_test

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// An index is used again, but an entity never is.
func ExampleEntity() {
	world := ecs.NewApp(ecs.Config{}).World()
	old := world.Spawn()
	world.Despawn(old)
	heir := world.Spawn()
	fmt.Println(old, world.Valid(old), heir, world.Valid(heir))
	// Output: 1v1 false 1v2 true
}

func ExampleWorld() {
	app := ecs.NewApp(ecs.Config{})
	app.World().Spawn(ecs.Name{Value: "Boss"}, Health{100})
	app.AddSystem(func(world *ecs.World) {
		boss, _ := world.FindEntityByName("Boss")
		ecs.Set(world, boss, Health{ecs.Get[Health](world, boss).Points - 30})
		fmt.Println(ecs.TryGet[Health](world, boss))
		fmt.Println(ecs.Has[Frozen](world, boss))
	})
	play(app, 1)
	// Output:
	// {70} true
	// false
}

// Despawning a parent despawns its descendants.
func ExampleWorld_SetParent() {
	world := ecs.NewApp(ecs.Config{}).World()
	planet, moon := world.Spawn(), world.Spawn()
	world.SetParent(moon, planet)
	fmt.Println(ecs.Get[ecs.Parent](world, moon).Entity, ecs.Get[ecs.Children](world, planet).Entities)
	world.Despawn(planet)
	fmt.Println(world.Valid(moon))
	// Output:
	// 1v1 [2v1]
	// false
}

// Commands apply when the system returns.
func ExampleCommands() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(commands ecs.Commands, living ecs.Query1[Health]) {
		commands.Spawn().Insert(Health{100})
		fmt.Println("the same system sees", living.Count())
	})
	app.AddSystem(func(living ecs.Query1[Health]) { fmt.Println("the next system sees", living.Count()) })
	play(app, 1)
	// Output:
	// the same system sees 0
	// the next system sees 1
}

// ID does not wait, but what is inserted after it does.
func ExampleEntityCommands_ID() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(commands ecs.Commands, world *ecs.World) {
		builder := commands.Spawn().Insert(Health{100})
		e := builder.ID()
		builder.Insert(Frozen{})
		fmt.Println(ecs.Has[Health](world, e), ecs.Has[Frozen](world, e))
	})
	play(app, 1)
	// Output: true false
}

// A row gives a pointer for each Mut, and a copy of everything else.
func ExampleQuery2() {
	app := ecs.NewApp(ecs.Config{})
	app.World().Spawn(Position{}, Velocity{X: 3})
	app.World().Spawn(Position{}) // no Velocity, so no match
	app.AddSystem(func(bodies ecs.Query2[ecs.Mut[Position], Velocity]) {
		for e, row := range bodies.All() {
			position, velocity := row.Get()
			position.X += velocity.X
			fmt.Println(e, *position)
		}
	})
	play(app, 2)
	// Output:
	// 1v1 {3 0}
	// 1v1 {6 0}
}

func ExampleWith() {
	type activePlayers struct {
		ecs.Query1[Health]
		_ ecs.With[Player]
		_ ecs.Without[Frozen]
	}
	app := ecs.NewApp(ecs.Config{})
	app.World().Spawn(Health{1})
	app.World().Spawn(Health{2}, Player{}, Frozen{})
	app.World().Spawn(Health{3}, Player{})
	app.AddSystem(func(players activePlayers) {
		if _, row, ok := players.Single(); ok {
			fmt.Println(row.Get(), "of", players.Count())
		}
	})
	play(app, 1)
	// Output: {3} of 1
}

func ExampleAdded() {
	type newcomers struct {
		ecs.Query1[ecs.Name]
		_ ecs.Added[Player]
	}
	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(commands ecs.Commands) { commands.SpawnNamed("Blue").Insert(Player{}) })
	app.AddSystem(func(newcomers newcomers) {
		for _, row := range newcomers.All() {
			fmt.Println("welcome,", row.Get().Value)
		}
	})
	play(app, 3)
	// Output: welcome, Blue
}

// Changed means written, whether or not the value is different.
func ExampleChanged() {
	type written struct {
		ecs.Query1[Health]
		_ ecs.Changed[Health]
	}
	app := ecs.NewApp(ecs.Config{})
	e := app.World().Spawn(Health{100})
	app.AddSystem(func(written written) { fmt.Println(written.Count()) })
	play(app, 2)
	ecs.Set(app.World(), e, Health{100})
	play(app, 1)
	// Output:
	// 1
	// 0
	// 1
}

func ExampleRemoved() {
	app := ecs.NewApp(ecs.Config{})
	ice := app.World().Spawn(Frozen{})
	app.AddStartupSystem(func(commands ecs.Commands) { commands.Entity(ice).Remove(Frozen{}) })
	app.AddSystem(func(thawed ecs.Removed[Frozen]) {
		for e := range thawed.All() {
			fmt.Println(e, "has thawed")
		}
	})
	play(app, 2)
	// Output: 1v1 has thawed
}

// A batch opens a table's columns as plain slices.
func ExampleColumn() {
	app := ecs.NewApp(ecs.Config{})
	app.World().Spawn(Position{}, Velocity{X: 1})
	app.World().Spawn(Position{}, Velocity{X: 2})
	app.AddSystem(func(bodies ecs.Query2[ecs.Mut[Position], Velocity]) {
		for batch := range bodies.Batches() {
			positions, velocities := ecs.Column[Position](batch), ecs.Column[Velocity](batch)
			for i := range positions {
				positions[i].X += velocities[i].X
			}
			fmt.Println(positions)
		}
	})
	play(app, 1)
	// Output: [{1 0} {2 0}]
}

// Parallel shares the batches out among the cores.
func ExampleBatch_parallel() {
	app := ecs.NewApp(ecs.Config{})
	var last ecs.Entity
	for i := range 10_000 {
		last = app.World().Spawn(Health{i})
	}
	app.AddSystem(func(living ecs.Query1[ecs.Mut[Health]]) {
		living.Parallel(func(batch ecs.Batch) {
			healths := ecs.Column[Health](batch)
			for i := range healths {
				healths[i].Points++
			}
		})
	})
	play(app, 1)
	fmt.Println(ecs.Get[Health](app.World(), last))
	// Output: {10000}
}
