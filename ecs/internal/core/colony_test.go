package core_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A colony is a sim that uses every kind of state, and writes down all that its systems see.
type colony struct {
	*ecs.App
	seen []string
}

type (
	Ant struct {
		Age   int
		Trail []int
	}
	Tired struct{}
	Bite  struct{ Victim ecs.Entity }
	Food  struct{ Crumbs int }

	changedAnts struct {
		ecs.Query1[Ant]
		_ ecs.Changed[Ant]
	}
	awakeFollowers struct {
		ecs.Query1[ecs.Mut[Ant]]
		_ ecs.With[OwnedBy]
		_ ecs.Without[Tired]
	}
)

func newColony(seed uint64) *colony {
	c := &colony{App: ecs.NewApp(ecs.Config{Seed: seed})}
	engineOf(c.App).Listen(func(trace.Note) {}, false) // Ants that die twice cause warnings.
	ecs.AddState(c.App, Dry, Wet)
	c.AddStartupSystem(found)
	c.AddSystem(c.notice, ecs.Named("notice"), ecs.Every(50*time.Millisecond))
	c.AddSystem(live)
	c.AddSystem(march)
	c.AddSystemToSchedule(ecs.FixedUpdate, c.feelBites, ecs.Named("feelBites"))
	c.AddObserver(c.yawn, ecs.Named("yawn"))
	c.OnEnter(Wet, func(food ecs.ResMut[Food]) { food.Get().Crumbs /= 2 }, ecs.Named("spoil"))
	return c
}

// playAlike gives colonies the same frames, of uneven length. It fails if their systems see
// anything different, or if they end in different worlds.
func playAlike(t *testing.T, dice *rand.Rand, frames int, colonies ...*colony) {
	t.Helper()
	first := colonies[0]
	for range frames {
		duration := time.Duration(dice.IntN(4)) * step / 2
		for _, c := range colonies {
			c.seen = nil
			must(t, c.Update(duration))
			if !slices.Equal(c.seen, first.seen) {
				t.Fatalf("the systems saw %q, want %q", c.seen, first.seen)
			}
			if w := engineOf(c.App).World(); w.Hash() != engineOf(first.App).World().Hash() {
				t.Fatalf("the worlds differ at %+v", w.Position())
			}
		}
	}
}

func (c *colony) see(what ...any) { c.seen = append(c.seen, fmt.Sprintln(what...)) }

// found makes a link that lasts. A hash would tell a relation whose links are all gone from one that never had any.
func found(commands ecs.Commands) {
	queen := commands.SpawnNamed("Queen").ID()
	commands.SpawnNamed("Nest").Relate(OwnedBy{}, queen)
}

func live(ants ecs.Query1[Ant], commands ecs.Commands, random ecs.ResMut[ecs.Rand], bites ecs.EventWriter[Bite], born ecs.Local[int]) {
	*born.Get()++
	newest := commands.Spawn().Insert(Ant{Trail: []int{*born.Get()}}).ID()
	for ant := range ants.All() {
		switch random.Get().IntN(16) {
		case 0:
			commands.Despawn(ant)
		case 1:
			commands.Entity(ant).Insert(Tired{}).DespawnOnExit(Wet)
		case 2:
			commands.Entity(ant).Remove(Tired{})
		case 3, 4:
			commands.Entity(newest).Relate(OwnedBy{}, ant)
		case 5:
			bites.Send(Bite{ant})
		case 6:
			commands.SetState([]Weather{Dry, Wet}[random.Get().IntN(2)])
		}
	}
}

// march leaves its loop early, so only some of its rows count as changed.
func march(followers awakeFollowers, food ecs.ResMut[Food]) {
	for _, row := range followers.All() {
		row.Get().Age++
		food.Get().Crumbs++
		if food.Get().Crumbs%3 == 0 {
			break
		}
	}
}

func (c *colony) notice(changed changedAnts, gone ecs.Removed[Ant], bites ecs.EventReader[Bite], weather ecs.State[Weather], food ecs.Res[Food]) {
	for ant, row := range changed.All() {
		c.see("changed", ant, row.Get())
	}
	for ant := range gone.All() {
		c.see("gone", ant)
	}
	c.see(bites.Count(), weather.Get(), food.Get())
}

func (c *colony) feelBites(bites ecs.EventReader[Bite]) {
	for bite := range bites.All() {
		c.see("bitten", bite.Victim)
	}
}

func (c *colony) yawn(tired ecs.OnAdd[Tired]) { c.see("tired", tired.Entity()) }
