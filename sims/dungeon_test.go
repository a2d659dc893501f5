package sims_test

import (
	"image"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
)

func (r run) number(e ecs.Entity, component, field string) int {
	v, _ := r.view.Read(inspect.Path{Entity: e, Name: component, Fields: []string{field}})
	return int(v.Number())
}

func (r run) tile(e ecs.Entity) image.Point {
	return image.Pt(r.number(e, "Tile", "x"), r.number(e, "Tile", "y"))
}

// wayTo returns the first key on the shortest way from the hero to any of some entities.
func (r run) wayTo(goals []ecs.Entity) ecs.Key {
	steps := map[ecs.Key]image.Point{ecs.KeyW: {0, -1}, ecs.KeyA: {-1, 0}, ecs.KeyS: {0, 1}, ecs.KeyD: {1, 0}}
	hero := r.tile(r.named("Hero"))
	seen := map[image.Point]bool{}
	for _, wall := range r.having("Wall") {
		seen[r.tile(wall)] = true
	}
	var open []image.Point
	for _, goal := range goals {
		open = append(open, r.tile(goal))
	}
	for ; len(open) > 0; open = open[1:] {
		for _, key := range []ecs.Key{ecs.KeyW, ecs.KeyA, ecs.KeyS, ecs.KeyD} {
			from := open[0].Sub(steps[key])
			if from == hero {
				return key
			}
			if !seen[from] {
				seen[from], open = true, append(open, from)
			}
		}
	}
	r.Fatalf("no way leads to %v", goals)
	return ""
}

// carefulMove uses what is worth using, and else clears the floor before it leaves.
func (r run) carefulMove() ecs.Key {
	hero := r.named("Hero")
	best := func(relation, component, field string) (value int) {
		for _, worn := range r.view.Targets(relation, hero) {
			value = r.number(worn, component, field)
		}
		return value
	}
	for slot, item := range r.view.Sources("CarriedBy", hero) {
		if slot < 9 && (r.number(item, "Attack", "damage") > best("Wields", "Attack", "damage") ||
			r.number(item, "Armour", "blocks") > best("Wears", "Armour", "blocks") ||
			r.number(item, "Potion", "heals") > 0 && r.number(hero, "Health", "value") <= 15) {
			return ecs.Key("Digit" + string(rune('1'+slot)))
		}
	}
	loot := slices.DeleteFunc(r.having("Item"), func(item ecs.Entity) bool {
		return r.tile(item) == (image.Point{}) || r.view.Name(item) == "Amulet"
	})
	if len(loot) > 0 {
		return r.wayTo(loot)
	}
	return r.wayTo(slices.Concat(r.having("Stairs"), r.having("Amulet")))
}

func TestACarefulHeroWinsTheDungeon(t *testing.T) {
	t.Parallel()
	r := start(t, dungeon.Sim, 0, nil)
	r.frames(1)
	for turns := 0; r.isIn("Game", "playing"); turns++ {
		if turns == 500 {
			t.Fatal("the game does not end")
		}
		r.tap(r.carefulMove())
	}
	hero := r.named("Hero")
	if !slices.Contains(r.view.Sources("CarriedBy", hero), r.view.Find("Amulet")) {
		t.Fatalf("the hero ended on floor %d, without the amulet", r.number(0, "Quest", "depth"))
	}
	r.tap(ecs.Enter)
	if r.view.Valid(hero) || r.count("Amulet") != 0 || r.count("Hero") != 1 {
		t.Error("Enter did not begin a new game")
	}
}

func TestAHitBubblesFromArmourToWearer(t *testing.T) {
	r := start(t, dungeon.Sim, 0, nil)
	r.frames(1)
	goblin := r.named("Goblin")
	armour := r.view.Targets("Wears", goblin)[0]
	for _, c := range []struct{ damage, health, blowsLeft int }{{1, 6, 11}, {3, 4, 10}} {
		hit := value.OfObject([]string{"damage", "by"}, []value.Value{value.OfNumber(float64(c.damage)), value.OfText("Test")})
		if _, err := inspect.Drive(r.app).Apply(inspect.Edit{Op: inspect.Bubble, Path: inspect.Path{Entity: armour, Name: "Hit"}, Value: hit}); err != nil {
			t.Fatal(err)
		}
		if health, left := r.number(goblin, "Health", "value"), r.number(armour, "Armour", "blowsLeft"); health != c.health || left != c.blowsLeft {
			t.Errorf("after a hit of %d, the goblin has %d health and its armour %d blows left", c.damage, health, left)
		}
	}
}

func TestAnAmuletThatIsDespawnedWinsNothing(t *testing.T) {
	r := start(t, dungeon.Sim, 0, nil)
	r.frames(1)
	amulet, err := inspect.Drive(r.app).Apply(inspect.Edit{Op: inspect.Spawn, Value: value.OfObject([]string{"Amulet", "Tile"}, make([]value.Value, 2))})
	if err != nil {
		t.Fatal(err)
	}
	r.world.Despawn(amulet)
	r.frames(2)
	if !r.isIn("Game", "playing") {
		t.Error("the game is over")
	}
}
