package ecs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

type (
	Mage    struct{ Level int }
	Staff   struct{ Runes []int }
	Robe    struct{}
	Gem     struct{ Carats int }
	BoundTo struct{}
)

func (Mage) Requires() []any  { return []any{Staff{Runes: []int{1}}, Robe{}} }
func (Staff) Requires() []any { return []any{Gem{Carats: 3}} }
func (Gem) Requires() []any   { return []any{Staff{Runes: []int{1}}} }

func (BoundTo) Relation() ecs.Relation { return ecs.Relation{Exclusive: true, DespawnWithTarget: true} }

var (
	gear      = map[string]any{"Mage": Mage{}, "Staff": Staff{Runes: []int{1}}, "Robe": Robe{}, "Gem": Gem{Carats: 3}}
	relations = map[string]any{"Targets": Targets{}, "OwnedBy": OwnedBy{}, "Follows": Follows{}, "BoundTo": BoundTo{}}
	games     = []Game{Menu, Playing, Over}
)

// TestFeaturesAgreeWithModel gives random commands to a world with observers, relations,
// states and required components, and to a model of it. After every turn it compares what
// they hold, and what each observer saw. Now and then both go back to a snapshot.
func TestFeaturesAgreeWithModel(t *testing.T) {
	runs, switches := 0, 0
	for seed := range uint64(8) {
		x := newFeatureTrial(t, seed)
		app, dice := inspect.Drive(x.App), rand.New(rand.NewPCG(seed, 1))
		same(t, app.Start(t.Context()), nil)
		type saved struct {
			world *inspect.World
			model *featureModel
			ids   map[int]ecs.Entity
		}
		save := func(previous *inspect.World) saved {
			return saved{x.view().Snapshot(previous), x.model.clone(), maps.Clone(x.ids)}
		}
		past, hashes := []saved{save(nil)}, map[trace.Position]string{{}: x.view().Hash()}
		for range 160 {
			switch some := past[dice.IntN(len(past))]; dice.IntN(40) {
			case 0:
				same(t, app.Restore(some.world), nil)
				x.model, x.ids = some.model.clone(), maps.Clone(some.ids)
			case 1, 2, 3, 4:
				past = append(past, save(some.world))
			default:
				before := x.model.current
				x.takeTurn()
				runs += len(x.lines)
				if before != x.model.current {
					switches++
				}
			}
			x.compare()
			at, hash := x.view().Position(), x.view().Hash()
			if before, ok := hashes[at]; ok && before != hash {
				t.Fatalf("seed %d: %s had the hash %s, and now has %s", seed, x.view().Where(), before, hash)
			}
			hashes[at] = hash
		}
		for _, some := range past {
			same(t, some.world.Hash(), hashes[some.world.Position()])
		}
	}
	if runs < 2000 || switches < 30 {
		t.Errorf("only %d runs of observers and %d changes of state were tried", runs, switches)
	}
}

type featureTrial struct {
	*rig
	seed  uint64
	model *featureModel
	ids   map[int]ecs.Entity
	// known lists the entities that lived when the turn began, and given what its system did.
	known []int
	given []action
	// reactions counts the runs of observers in this turn.
	reactions int
}

func newFeatureTrial(t *testing.T, seed uint64) *featureTrial {
	x := &featureTrial{
		rig: newRig(t), seed: seed, ids: map[int]ecs.Entity{},
		model: &featureModel{has: map[int][]string{}, scope: map[int]Game{}, current: Menu},
	}
	ecs.AddState(x.App, games...)
	for _, schedule := range []ecs.Schedule{ecs.Startup, ecs.First, ecs.FixedUpdate, ecs.Update} {
		x.AddSystemToSchedule(schedule, x.act, ecs.Named(schedule.String()))
	}
	for _, value := range games {
		x.OnEnter(value, x.act, ecs.Named("enter "+string(value)))
		x.OnExit(value, x.act, ecs.Named("exit "+string(value)))
	}
	for i, occasion := range observed {
		x.AddObserver(map[string]any{
			"add Gem":     func(on ecs.OnAdd[Gem], c ecs.Commands) { x.observe(i, on.Entity(), c) },
			"add Mage":    func(on ecs.OnAdd[Mage], c ecs.Commands) { x.observe(i, on.Entity(), c) },
			"remove Gem":  func(on ecs.OnRemove[Gem], c ecs.Commands) { x.observe(i, on.Entity(), c) },
			"remove Mage": func(on ecs.OnRemove[Mage], c ecs.Commands) { x.observe(i, on.Entity(), c) },
			"remove Robe": func(on ecs.OnRemove[Robe], c ecs.Commands) { x.observe(i, on.Entity(), c) },
			"on": func(on ecs.On[Hit], c ecs.Commands) {
				if x.observe(i, on.Entity(), c) {
					on.Stop()
				}
			},
		}[occasion])
	}
	return x
}

// plan makes up some actions. They depend only on the position and on n, so the model
// and the engine get the same ones, also after a rewind.
func (x *featureTrial) plan(n, maxActions, self int) (actions []action, stop bool) {
	at := x.view().Position()
	id := ((at.Frame*16+at.Turn)*1000 + n) * 10
	dice := rand.New(rand.NewPCG(x.seed, uint64(id)))
	pick := func() int {
		if len(x.known) == 0 || self != 0 && dice.IntN(2) == 0 {
			return self
		}
		return x.known[dice.IntN(len(x.known))]
	}
	oneOf := func(names ...string) []string { return []string{names[dice.IntN(len(names))]} }
	for i := range dice.IntN(maxActions + 1) {
		a := action{entity: pick(), other: pick(), names: oneOf("Mage", "Staff", "Robe", "Gem")}
		a.verb = oneOf(strings.Fields("spawn spawn spawn insert insert remove remove despawn bubble scope state relate relate relate relate unrelate")...)[0]
		switch a.verb {
		case "spawn":
			a.entity, a.names = id+i, append(a.names, oneOf("Mage", "Robe")...)
		case "scope", "state":
			a.names = oneOf("menu", "playing", "over")
		case "relate":
			a.names = oneOf("Parent", "Parent", "Targets", "OwnedBy", "Follows", "BoundTo")
		case "unrelate":
			a.names, a.other = oneOf("Targets", "OwnedBy", "Follows"), a.other*dice.IntN(2)
		}
		actions = append(actions, a)
	}
	return actions, dice.IntN(4) == 0
}

func (x *featureTrial) react(_, entity int) ([]action, bool) {
	x.reactions++
	if x.reactions > 40 {
		return nil, false
	}
	return x.plan(x.reactions, 2, entity)
}

func (x *featureTrial) act(c ecs.Commands) {
	x.given, _ = x.plan(0, 9, 0)
	x.give(c, x.given)
}

func (x *featureTrial) observe(observer int, e ecs.Entity, c ecs.Commands) (stop bool) {
	serial := x.serialOf(e)
	x.note(describeRun(observer, serial, x.gearOf(e), x.view().Count(), Game(x.view().States()[0].Current)))
	actions, stop := x.react(observer, serial)
	x.give(c, actions)
	return stop
}

func (x *featureTrial) serialOf(e ecs.Entity) int {
	serial := ecs.Get[Serial](x.World(), e).N
	x.ids[serial] = e
	return serial
}

func (x *featureTrial) gearOf(e ecs.Entity) []string {
	return slices.DeleteFunc(x.view().Components(e), func(name string) bool { return gear[name] == nil })
}

func (x *featureTrial) give(c ecs.Commands, actions []action) {
	for _, a := range actions {
		entity, other, name := c.Entity(x.ids[a.entity]), x.ids[a.other], a.names[0]
		switch {
		case a.verb == "spawn":
			c.Spawn().Insert(Serial{a.entity}, gear[name], gear[a.names[1]])
		case a.verb == "state":
			c.SetState(Game(name))
		case a.entity == 0:
		case a.verb == "insert":
			entity.Insert(gear[name])
		case a.verb == "remove":
			entity.Remove(gear[name])
		case a.verb == "despawn":
			c.Despawn(entity.ID())
		case a.verb == "bubble":
			entity.Bubble(Hit{})
		case a.verb == "scope":
			entity.DespawnOnExit(Game(name))
		case name == "Parent":
			entity.SetParent(other)
		case a.verb == "relate":
			entity.Relate(relations[name], other)
		case other == 0:
			entity.Unrelate(relations[name])
		default:
			entity.Unrelate(relations[name], other)
		}
	}
}

// takeTurn steps the engine, and then has the model do the same.
func (x *featureTrial) takeTurn() {
	m := x.model
	var leaving []int
	for _, table := range x.view().Tables() {
		for _, e := range table.Entities {
			if serial := x.serialOf(e); m.scope[serial] == m.current {
				leaving = append(leaving, serial)
			}
		}
	}
	x.known, x.given, x.reactions = slices.Sorted(maps.Keys(m.has)), nil, 0
	previous, _ := x.view().LastTurn()
	inspect.Drive(x.App).Step(inspect.Frame{Duration: step})

	turn, _ := x.view().LastTurn()
	switch {
	case previous.System == "First" && m.target != "":
		same(x.t, turn.System, "exit "+string(m.current))
	case previous.System == "First":
		same(x.t, turn.System, "FixedUpdate")
	case previous.System == "switchGame":
		same(x.t, turn.System, "enter "+string(m.current))
	}
	x.reactions = 0
	for _, a := range x.given {
		m.apply(a, x.react)
	}
	switch turn.System {
	case "First":
		m.target = m.next
	case "switchGame":
		m.switchState(leaving, x.react)
	}
}

func (x *featureTrial) compare() {
	m, view := x.model, x.view()
	serials := func(entities []ecs.Entity) (all []int) {
		for _, e := range entities {
			all = append(all, x.serialOf(e))
		}
		return all
	}
	got := append(slices.Clone(x.lines), fmt.Sprint(view.States()[0].Current, view.States()[0].Next, view.Count()))
	want := append(slices.Clone(m.log), fmt.Sprint(string(m.current), string(m.next), len(m.has)))
	for e := range view.Entities(0) {
		serial := x.serialOf(e)
		got = append(got, fmt.Sprint(serial, x.gearOf(e), serials(view.Children(e))))
		want = append(want, fmt.Sprint(serial, slices.Sorted(slices.Values(m.has[serial])), m.sources("Parent", serial)))
		for name := range relations {
			got = append(got, fmt.Sprint(name, serials(view.Targets(name, e)), serials(view.Sources(name, e))))
			want = append(want, fmt.Sprint(name, m.targets(name, serial), m.sources(name, serial)))
		}
		if gem, ok := ecs.TryGet[Gem](x.World(), e); ok && gem.Carats != 3 {
			x.t.Fatalf("%d has %v", serial, gem)
		}
	}
	if !slices.Equal(got, want) {
		x.t.Log("seed", x.seed, view.Where())
		same(x.t, got, want)
	}
	for _, failure := range x.failures {
		if !strings.Contains(failure.Text, "cycle") && !strings.Contains(failure.Text, "own ancestor") {
			x.t.Fatal(failure.Text)
		}
	}
	x.lines, m.log, x.failures, x.warnings = nil, nil, nil, nil
}
