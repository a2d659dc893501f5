package debugger_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// The siege is a tiny sim with a state, observers, a relation and gizmos.

type (
	Siege  string
	Raider struct{ Wounds int }
	Aims   struct{}
	Strike struct{}
	Loot   struct{ Coins int }
)

const (
	Lull    Siege = "lull"
	Assault Siege = "assault"
)

func (Aims) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }

func soundHorn(time ecs.Res[ecs.Time], commands ecs.Commands) {
	switch time.Get().FrameCount % 9 {
	case 2:
		commands.SetState(Assault)
	case 8:
		commands.SetState(Lull)
	}
}

func muster(world *ecs.World, commands ecs.Commands) {
	tower, _ := world.FindEntityByName("Tower")
	for range 3 {
		commands.Entity(tower).Relate(Aims{}, commands.Spawn().Insert(Raider{}).DespawnOnExit(Assault).ID())
	}
}

func volley(raiders ecs.Query1[Raider], aims ecs.Relations[Aims], commands ecs.Commands, gizmos scene.Gizmos) {
	for e, row := range raiders.All() {
		gizmos.Circle(scene.Vec2{}, float64(row.Get().Wounds))
		if len(aims.Sources(e)) > 0 {
			commands.Entity(e).Trigger(Strike{})
		}
	}
}

func wound(strike ecs.On[Strike], raiders ecs.Query1[ecs.Mut[Raider]], commands ecs.Commands) {
	if row, ok := raiders.Get(strike.Entity()); ok {
		row.Get().Wounds++
		if row.Get().Wounds == 3 {
			commands.Despawn(strike.Entity())
		}
	}
}

func plunder(_ ecs.OnRemove[Raider], loot ecs.ResMut[Loot], gizmos scene.Gizmos) {
	loot.Get().Coins++
	gizmos.Text(scene.Vec2{}, fmt.Sprint(loot.Get().Coins))
}

// siegeAfter spawns some stones first, which shifts the id of everything else.
func siegeAfter(stones int) func() (*ecs.App, error) {
	return func() (*ecs.App, error) {
		app := ecs.NewApp(pondOrigin.Config)
		scene.Install(app, nil)
		for range stones {
			app.World().Spawn()
		}
		app.World().Spawn(ecs.Name{Value: "Tower"})
		app.World().Spawn(ecs.Name{Value: "Gate"})
		ecs.AddState(app, Lull, Assault)
		app.OnEnter(Assault, muster)
		app.OnExit(Assault, func(ecs.Res[Loot]) {}, ecs.Named("regroup"))
		app.AddSystemToSchedule(ecs.First, soundHorn)
		app.AddSystemToSchedule(ecs.FixedUpdate, volley, ecs.InState(Assault))
		app.AddSystem(func(ecs.Res[Loot]) {}, ecs.Named("count"))
		app.AddObserver(wound)
		app.AddObserver(plunder)
		return app, nil
	}
}

type madeEdit struct {
	at   trace.Position
	edit inspect.Edit
}

// plainRun is the model: it runs with no history, and makes edits where a walk made them.
func plainRun(t *testing.T, build func() (*ecs.App, error), edits []madeEdit, to trace.Position) *inspect.World {
	built, _ := build()
	app := inspect.Drive(built)
	noError(t, app.Start(t.Context()))
	for w := app.World(); ; app.Step(pondFrames(w.Position().Frame + 1)) {
		for ; len(edits) > 0 && edits[0].at == w.Position(); edits = edits[1:] {
			_, err := app.Apply(edits[0].edit)
			noError(t, err)
		}
		if w.Position().Compare(to) >= 0 {
			return w
		}
	}
}

func siegeEdit(w *inspect.World, random *rand.Rand) inspect.Edit {
	tower := w.Find("Tower")
	return []inspect.Edit{
		{Op: inspect.SetState, Path: inspect.Path{Name: "Siege"}, Value: value.OfText("assault")},
		{Op: inspect.SetState, Path: inspect.Path{Name: "Siege"}, Value: value.OfText("lull")},
		{Op: inspect.Relate, Path: inspect.Path{Entity: w.Find("Gate"), Name: "Aims"}, Target: tower},
		{Op: inspect.Trigger, Path: inspect.Path{Entity: tower, Name: "Strike"}},
		{Op: inspect.Disable, System: "soundHorn"},
		{Op: inspect.Enable, System: "soundHorn"},
	}[random.IntN(6)]
}

// outline is what a world has in common with the same one under shifted ids.
func outline(w *inspect.World) string {
	loot, _ := w.Read(inspect.Path{Name: "Loot"})
	text := fmt.Sprint(w.Where(), w.States(), w.Gizmos(), loot)
	for _, link := range w.Links("Aims") {
		text += w.Name(link.Source) + "→" + w.Name(link.Target)
	}
	return text
}

func TestStatesObserversRelationsAndGizmosStepRecordAndReload(t *testing.T) {
	for seed := range uint64(12) {
		random, build, path := rand.New(rand.NewPCG(seed, 5)), siegeAfter(0), fileWith(t, "")
		s := sitWith(t, debugger.Options{Build: build, Frames: pondFrames, Budget: []int{0, 60_000}[seed%2]}, "record "+path, "goto 20")
		var edits []madeEdit
		for move := range 50 {
			switch random.IntN(6) {
			case 0:
				edit := siegeEdit(s.World(), random)
				_, err := s.Edit(t.Context(), edit)
				noError(t, err)
				at := s.World().Position()
				edits = append(slices.DeleteFunc(edits, func(e madeEdit) bool { return e.at.Compare(at) > 0 }), madeEdit{at, edit})
			case 1:
				s.say(fmt.Sprint("goto ", random.IntN(70)))
			default:
				unit, n := history.Unit(random.IntN(4)), random.IntN(13)-6
				noError(t, s.Step(t.Context(), unit, n))
				if turn, _ := s.World().LastTurn(); unit == history.ByFixedStep && n != 0 && s.World().Position().Frame > 0 {
					same(t, "the last system of a fixed step", turn.System, "volley")
				}
				noError(t, s.Seek(t.Context(), s.World().Position())) // out of any row
			}
			want := plainRun(t, build, edits, s.World().Position())
			same(t, fmt.Sprintf("seed %d, move %d", seed, move), s.World().Hash()+outline(s.World()), want.Hash()+outline(want))
		}

		s.say("step")
		end, was := fmt.Sprint("goto ", s.World().Position().Frame), outline(s.World())
		noError(t, readBack(t, path).Verify(t.Context(), build, nil))
		s = s.reloaded(siegeAfter(2), end)
		same(t, "after a reload", outline(s.World()), was)
		noError(t, readBack(t, path).Verify(t.Context(), siegeAfter(2), nil))

		s.say("step")
		noError(t, s.Fork(t.Context()))
		was = outline(s.World())
		s.keep(siegeAfter(5))
		same(t, "after a reload that keeps the world", outline(s.World()), was)
		s.say("step 12")
		for change := range search.Changes(s.compared().Old, s.World()) {
			t.Fatalf("seed %d: the kept world goes on otherwise: %v", seed, change)
		}
	}
}

func TestChangesOfStateAreMarkedUntilTheirFutureIsDropped(t *testing.T) {
	s := sitBy(t, siegeAfter(0), "goto 12")
	same(t, "marks", s.Overview().StateChanges, []int{2, 8, 11})
	s.say("goto 5", "disable soundHorn", "goto 12")
	same(t, "marks", s.Overview().StateChanges, []int{2})
}
