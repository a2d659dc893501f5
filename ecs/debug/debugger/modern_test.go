package debugger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// The joust is a tiny sim with states, sets, observers, relations and required components.

type Battle string

const (
	Waiting  Battle = "waiting"
	Fighting Battle = "fighting"
)

type Mood int

func (m Mood) String() string { return []string{"Calm", "Angry"}[m] }

type (
	Knight  struct{ Mood Mood }
	Health  struct{ Value int }
	Buckler struct{ Value int }
	Burning struct{}
	Rider   struct{}
	Blow    struct{ Amount int }
	Charges struct{}
)

func (Knight) Requires() []any         { return []any{Health{Value: 10}} }
func (Charges) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }

func lineUp(commands ecs.Commands) {
	knight := commands.SpawnNamed("Kay").Insert(Knight{}).ID()
	commands.SpawnNamed("Old Helmet").SetParent(knight)
	commands.SpawnNamed("Rider").Insert(Rider{}).Relate(Charges{}, knight)
}

func sound(time ecs.Res[ecs.Time], commands ecs.Commands) {
	if time.Get().FrameCount == 2 {
		commands.SetState(Fighting)
	}
}

func anger(knights ecs.Query1[ecs.Mut[Knight]]) {
	for _, row := range knights.All() {
		row.Get().Mood = 1
	}
}

func batter(riders ecs.Query1[Rider], aims ecs.Relations[Charges], commands ecs.Commands) {
	for rider := range riders.All() {
		for _, target := range aims.Targets(rider) {
			commands.Entity(target).Trigger(Blow{Amount: 3})
		}
	}
}

func injure(on ecs.On[Blow], healths ecs.Query1[ecs.Mut[Health]], commands ecs.Commands) {
	for e, row := range healths.All() {
		if e != on.Entity() {
			continue
		}
		row.Get().Value -= on.Event().Amount
		if row.Get().Value < 5 {
			commands.Entity(e).Insert(Burning{})
		}
	}
}

func ignite(_ ecs.OnAdd[Burning], commands ecs.Commands) { commands.SpawnNamed("Smoke") }

type guarded struct {
	ecs.Query2[Health, ecs.Optional[Buckler]]
	_ ecs.Or[ecs.With[Burning], ecs.Not[ecs.With[Knight]]]
	_ ecs.Without[Charges]
}

func guard(guarded) {}

func joust() (*ecs.App, error) {
	app := ecs.NewApp(pondOrigin.Config)
	ecs.AddState(app, Waiting, Fighting)
	app.AddStartupSystem(lineUp)
	app.AddSystem(sound)
	app.OnEnter(Fighting, anger)
	combat := app.AddSet(ecs.Update, "combat", ecs.Chain(), ecs.InState(Fighting))
	combat.AddSystem(guard)
	combat.AddSystem(batter)
	app.AddObserver(injure)
	app.AddObserver(ignite)
	return app, nil
}

// An opaque sim cannot go back to a keyframe, and takes another way to its observers.
func TestWhyNamesAnObserverFromAnywhere(t *testing.T) {
	for _, opaque := range []bool{false, true} {
		s := sitBy(t, func() (*ecs.App, error) {
			app, err := joust()
			if calls := 0; opaque {
				app.AddSystem(func() { calls++ })
			}
			return app, err
		}, "goto 5", "unrelate Rider Charges", "goto 200")
		same(t, "why", s.say("why Kay.Health.value"), "frame 5, injure (set off by batter): Kay.Health.value 4 → 1")
		same(t, "after going on", s.say("step", "trigger Blow {amount: 1} Kay", "why Kay.Health.value"),
			"frame 201, injure (set off by an edit): Kay.Health.value 1 → 0")
	}
}

func TestAStopFollowsItsEntityAcrossAReload(t *testing.T) {
	s := sitBy(t, pond, "goto 6", `watch entity("1v1").Hunger.value`, "break when 3v1.Fly.framesLeft == 1", "break hop when has(2v1, \"Frog\")")
	next, err := s.Reload(t.Context(), func() (*ecs.App, error) {
		app := ecs.NewApp(pondOrigin.Config)
		app.AddStartupSystem(func(commands ecs.Commands) {
			commands.SpawnNamed("Newt").Insert(Hunger{})
			commands.SpawnNamed("Freddy").Insert(Hunger{})
		}, ecs.Named("stock"))
		app.AddSystem(hatch)
		app.AddSystem(age)
		app.AddSystem(hop)
		app.AddStartupSystem(func(commands ecs.Commands) { commands.Spawn() })
		return app, nil
	}, pondOrigin)
	noError(t, err)
	same(t, "the stops", sitting{next, t}.say("goto 6", "breaks"), "1  watch entity(\"2v1\").Hunger.value\n2  break when 4v1.Fly.framesLeft == 1")
	plot, sure := next.Follow(s.Timeline, `1v1.Hunger.value + entity("Midge 3v1").Fly.framesLeft`)
	same(t, "a plot", fmt.Sprint(plot, " ", sure), `2v1.Hunger.value + entity("Midge 4v1").Fly.framesLeft true`)
	if problems := next.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Text, "left out the stop `break hop when") {
		t.Errorf("the warnings are %v", problems)
	}
	reply, err := next.Exec(t.Context(), "reverse")
	if err != nil || !strings.Contains(reply.News, "stop 2") {
		t.Error(reply, err)
	}
}
