package ecs_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// Each example here is the Go twin of a program in testdata/conformance, and prints the
// same. The manual's pages take their code from them.

func runFrames(app *ecs.App, frames int, duration time.Duration) {
	for range frames {
		if err := app.Update(duration); err != nil {
			fmt.Println(err)
		}
	}
}

func nameOf(world *ecs.World, e ecs.Entity) string { return ecs.Get[ecs.Name](world, e).Value }

type Tank struct{ Litres int }

func hasFuel(fuel ecs.Res[Tank]) bool { return fuel.Get().Litres > 0 }

func burn(fuel ecs.ResMut[Tank], runs ecs.Local[int]) {
	fuel.Get().Litres--
	*runs.Get()++
	fmt.Println("burn", *runs.Get())
}

func report(fuel ecs.Res[Tank]) { fmt.Println("left", fuel.Get().Litres) }

func beep() { fmt.Println("beep") }

// ours-condition-local-chain
func ExampleApp_AddSet() {
	app := ecs.NewApp(ecs.Config{})
	ecs.Resource[Tank](app.World()).Litres = 3

	app.AddSystem(beep, ecs.Every(90*time.Millisecond), ecs.RunAfter("engine"))

	engine := app.AddSet(ecs.Update, "engine", ecs.Chain())
	engine.AddSystem(burn, ecs.RunIf(hasFuel))
	engine.AddSystem(report)

	runFrames(app, 5, 40*time.Millisecond)
	// Output:
	// burn 1
	// left 2
	// burn 2
	// left 1
	// burn 3
	// left 0
	// beep
	// left 0
	// left 0
	// beep
}

type Game string

const (
	Menu    Game = "menu"
	Playing Game = "playing"
	Over    Game = "over"
)

type Button struct{}

func showMenu(commands ecs.Commands) {
	commands.Spawn().Insert(Button{}).DespawnOnExit(Menu)
}

// ours-state-transition
func ExampleAddState() {
	say := func(words string) any {
		return func(game ecs.State[Game], buttons ecs.Query1[Button]) {
			fmt.Printf("%s: %s, %d buttons\n", words, game.Get(), buttons.Count())
		}
	}
	walk := func() { fmt.Println("walk") }

	app := ecs.NewApp(ecs.Config{})
	ecs.AddState(app, Menu, Playing, Over)
	app.OnEnter(Menu, showMenu)
	app.AddSystem(walk, ecs.InState(Playing))

	app.AddStartupSystem(say("startup"))
	app.OnExit(Menu, say("exit menu"))
	app.OnEnter(Playing, say("enter playing"))
	app.OnEnter(Over, say("enter over"))
	app.AddSystemToSchedule(ecs.First, say("first"))
	app.AddSystem(func(commands ecs.Commands) {
		commands.SetState(Over)
		commands.SetState(Playing)
	})
	runFrames(app, 3, 20*time.Millisecond)
	// Output:
	// startup: menu, 0 buttons
	// first: menu, 1 buttons
	// first: menu, 1 buttons
	// exit menu: menu, 1 buttons
	// enter playing: playing, 0 buttons
	// walk
	// first: playing, 0 buttons
	// walk
}

type Knight struct{ Rank int }

func (Knight) Requires() []any { return []any{Health{Points: 10}} }

type fighters = ecs.Query3[ecs.Name, Health, ecs.OptionalMut[Shield]]

func wearShields(all fighters) {
	for _, row := range all.All() {
		if _, _, shield := row.Get(); shield != nil {
			shield.Strength--
		}
	}
}

// ours-query-optional-required
func ExampleOptional() {
	var rock ecs.Entity
	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(commands ecs.Commands) {
		commands.SpawnNamed("Ada").Insert(Knight{})
		commands.SpawnNamed("Bo").Insert(Health{Points: 3}, Shield{Strength: 5}, Knight{})
		rock = commands.SpawnNamed("Rock").ID()
	})
	app.AddSystem(wearShields)
	app.AddSystem(func(all fighters) {
		var lines []string
		for _, row := range all.All() {
			name, health, shield := row.Get()
			strength := "null"
			if shield != nil {
				strength = fmt.Sprint(shield.Strength)
			}
			lines = append(lines, fmt.Sprint(name.Value, " ", health.Points, " ", strength))
		}
		slices.Sort(lines)
		fmt.Println(strings.Join(lines, ", "))
		if _, ok := all.Get(rock); !ok {
			fmt.Println("null")
		}
	})
	runFrames(app, 1, 20*time.Millisecond)
	// Output:
	// Ada 10 null, Bo 3 4
	// null
}

type (
	Burning struct{ Heat int }
	Smoking struct{}
)

func smoulder(added ecs.OnAdd[Burning], commands ecs.Commands) {
	commands.Entity(added.Entity()).Insert(Smoking{})
}

// ours-observer-cascade
func ExampleApp_AddObserver() {
	say := func(words string, world *ecs.World, e ecs.Entity) {
		fmt.Printf("%s %s, heat %d\n", words, nameOf(world, e), ecs.Get[Burning](world, e).Heat)
	}
	app := ecs.NewApp(ecs.Config{})
	app.AddObserver(smoulder)
	app.AddObserver(func(on ecs.OnAdd[Burning], world *ecs.World) { say("lit", world, on.Entity()) })
	app.AddObserver(func(on ecs.OnAdd[Smoking], world *ecs.World) { say("smoke from", world, on.Entity()) })
	app.AddObserver(func(on ecs.OnRemove[Burning], world *ecs.World) { say("out goes", world, on.Entity()) })

	app.AddStartupSystem(func(commands ecs.Commands) {
		commands.SpawnNamed("Log")
		commands.SpawnNamed("Twig")
	})
	app.AddSystem(func(commands ecs.Commands, world *ecs.World) {
		log, _ := world.FindEntityByName("Log")
		twig, _ := world.FindEntityByName("Twig")
		commands.Entity(log).Insert(Burning{Heat: 7})
		commands.Entity(twig).Insert(Burning{Heat: 2})
		commands.Entity(log).Insert(Burning{Heat: 9})
		commands.Despawn(log)
		fmt.Println("queued")
	})
	runFrames(app, 1, 20*time.Millisecond)
	// Output:
	// queued
	// lit Log, heat 7
	// smoke from Log, heat 7
	// lit Twig, heat 2
	// smoke from Twig, heat 2
	// out goes Log, heat 9
}

type (
	Hit      struct{ Amount int }
	Armoured struct{}
)

func absorb(hit ecs.On[Hit], world *ecs.World) {
	if ecs.Has[Armoured](world, hit.Entity()) {
		hit.Stop()
	}
}

// ours-observer-bubble
func ExampleOn() {
	app := ecs.NewApp(ecs.Config{})
	app.AddObserver(absorb)
	app.AddObserver(func(hit ecs.On[Hit], world *ecs.World) {
		fmt.Println(nameOf(world, hit.Entity()), "feels", hit.Event().Amount, "from", nameOf(world, hit.Origin()))
	})
	app.AddStartupSystem(func(commands ecs.Commands) {
		body := commands.SpawnNamed("Body").ID()
		arm := commands.SpawnNamed("Arm").Insert(Armoured{}).SetParent(body).ID()
		hand := commands.SpawnNamed("Hand").SetParent(arm).ID()
		commands.Entity(hand).Bubble(Hit{Amount: 3})
		commands.Entity(hand).Trigger(Hit{Amount: 1})
	})
	runFrames(app, 1, 20*time.Millisecond)
	// Output:
	// Hand feels 3 from Hand
	// Arm feels 3 from Hand
	// Hand feels 1 from Hand
}

type Targets struct{}

func (Targets) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }

type OwnedBy struct{}

func (OwnedBy) Relation() ecs.Relation { return ecs.Relation{DespawnWithTarget: true} }

type Tower struct{}

type idleTowers struct {
	ecs.Query1[Tower]
	_ ecs.Without[Targets]
}

// ours-relation-cleanup
func ExampleRelations() {
	var imp, orc, axe, hat, tower ecs.Entity
	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(commands ecs.Commands) {
		imp, orc = commands.SpawnNamed("Imp").ID(), commands.SpawnNamed("Orc").ID()
		axe, hat = commands.SpawnNamed("Axe").ID(), commands.SpawnNamed("Hat").ID()
		tower = commands.SpawnNamed("Tower").Insert(Tower{}).ID()
		commands.Entity(tower).Relate(Targets{}, imp).Relate(Targets{}, orc)
		commands.Entity(hat).Relate(OwnedBy{}, orc)
		commands.Entity(axe).Relate(OwnedBy{}, orc).Relate(OwnedBy{}, orc)
	})
	app.AddSystem(func(
		targets ecs.Relations[Targets], owners ecs.Relations[OwnedBy], idle idleTowers, named ecs.Query1[ecs.Name],
		world *ecs.World, commands ecs.Commands,
	) {
		names := func(entities []ecs.Entity) string {
			var list []string
			for _, e := range entities {
				list = append(list, nameOf(world, e))
			}
			return strings.Join(list, ",")
		}
		fmt.Printf("aims at [%s], %d idle, %d alive\n", names(targets.Targets(tower)), idle.Count(), named.Count())
		if world.Valid(orc) {
			fmt.Printf("Orc owns [%s]\n", names(owners.Sources(orc)))
			commands.Despawn(orc)
		}
	})
	runFrames(app, 2, 20*time.Millisecond)
	// Output:
	// aims at [Orc], 0 idle, 5 alive
	// Orc owns [Hat,Axe]
	// aims at [], 1 idle, 2 alive
}
