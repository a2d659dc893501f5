package ecs_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

type Weather string

const Sunny, Rainy Weather = "sunny", "rainy"

func newGame(t *testing.T) *rig {
	r := newRig(t)
	ecs.AddState(r.App, Menu, Playing, Over)
	for _, value := range []Game{Menu, Playing, Over} {
		r.OnEnter(value, r.says("enter "+string(value)), ecs.Named("enter-"+string(value)))
		r.OnExit(value, r.says("exit "+string(value)), ecs.Named("exit-"+string(value)))
	}
	return r
}

func asks(value any) func(ecs.Commands) { return func(c ecs.Commands) { c.SetState(value) } }

func TestARequestDuringATransitionWaitsAFrame(t *testing.T) {
	r := newGame(t)
	r.AddStartupSystem(asks(Playing))
	r.OnEnter(Playing, asks(Over))
	r.OnExit(Playing, asks(Playing))
	r.frames(1)
	r.noted("enter menu", "exit menu", "enter playing")
	r.frames(1)
	r.noted("exit playing", "enter over")
	r.frames(1)
	r.noted("exit over", "enter playing")
}

func TestARequestForTheCurrentValueCancelsAnEarlierOne(t *testing.T) {
	r := newGame(t)
	r.AddSystem(asks(Over))
	r.AddSystem(asks(Menu))
	r.frames(3)
	r.noted("enter menu")
}

func TestStatesChangeInTheOrderDefinedBeforeTheFixedSteps(t *testing.T) {
	r := newGame(t)
	ecs.AddState(r.App, Sunny, Rainy)
	r.OnEnter(Rainy, func(game ecs.State[Game]) { r.note("rain while", game.Get()) })
	r.AddSystemToSchedule(ecs.FixedUpdate, r.says("step"), ecs.InState(Playing), ecs.RunIf(ecs.InState(Rainy)))
	r.AddSystemToSchedule(ecs.First, asks(Rainy))
	r.AddSystemToSchedule(ecs.First, asks(Playing))
	r.frames(1)
	r.noted("enter menu", "exit menu", "enter playing", "rain while playing", "step")
}

func TestATransitionIsTurnsThatCanBeStepped(t *testing.T) {
	r := newGame(t)
	r.AddSystem(asks(Playing), ecs.Named("start"))
	r.frames(1)
	app := inspect.Drive(r.App)
	var changes []string
	app.Observe(func(note trace.Note) {
		if note.Kind == trace.StateChanged {
			changes = append(changes, note.Subject, note.Text, note.Sender, note.System)
		}
	})
	var places []string
	for range 4 {
		next, _ := r.view().Snapshot(nil).NextTurn(step)
		app.Step(inspect.Frame{Duration: step})
		last, _ := r.view().LastTurn()
		same(t, last, next)
		current, _ := r.view().Read(inspect.Path{Name: "Game", Fields: []string{"current"}})
		places = append(places, r.view().Where()+": "+current.Text())
	}
	same(t, places, []string{
		"frame 2, OnExit(Game.menu), after exit-menu, before switchGame: menu",
		"frame 2, Switch(Game), after switchGame, before enter-playing: playing",
		"frame 2, OnEnter(Game.playing), after enter-playing, before start: playing",
		"frame 2, Update, after start, end of frame: playing",
	})
	same(t, changes, []string{"Game", "menu → playing", "start", "switchGame"})
}

func TestAStateIsEditedOnlyByRequest(t *testing.T) {
	r := newGame(t)
	r.frames(1)
	app := inspect.Drive(r.App)
	refused := func(edit inspect.Edit, parts ...string) {
		_, err := app.Apply(edit)
		mentions(t, err, parts...)
	}
	game := inspect.Path{Name: "game"}
	refused(inspect.Edit{Op: inspect.Set, Path: inspect.Path{Name: "Game", Fields: []string{"current"}}, Value: value.OfText("over")}, "state Game VALUE")
	refused(inspect.Edit{Op: inspect.SetState, Path: game, Value: value.OfText("playng")}, "menu, playing, over", `Did you mean "playing"`)
	refused(inspect.Edit{Op: inspect.SetState, Path: inspect.Path{Name: "Gaem"}}, `Did you mean "Game"`)
	refused(inspect.Edit{Op: inspect.Disable, System: "switchGame"}, "cannot be disabled")
	refused(inspect.Edit{Op: inspect.MoveAfter, System: "exit-menu", Other: "exit-over"}, "OnExit(Game.menu)", "OnExit(Game.over)")

	_, err := app.Apply(inspect.Edit{Op: inspect.SetState, Path: game, Value: value.OfText("Over")})
	same(t, err, nil)
	same(t, r.view().States(), []inspect.State{{Name: "Game", Current: "menu", Next: "over", Values: []string{"menu", "playing", "over"}}})
	r.frames(1)
	r.noted("enter menu", "exit menu", "enter over")
}

func TestMisusedStatesTeach(t *testing.T) {
	for want, setUp := range map[string]func(*ecs.App){
		"has no values":         func(app *ecs.App) { ecs.AddState[Weather](app) },
		`lists "sunny" twice`:   func(app *ecs.App) { ecs.AddState(app, Sunny, Sunny) },
		"type Game string":      func(app *ecs.App) { ecs.AddState(app, "on", "off") },
		"already a resource":    func(app *ecs.App) { ecs.AddState(app, Menu) },
		"call that first":       func(app *ecs.App) { app.OnEnter(Rainy, beep) },
		"string is not a state": func(app *ecs.App) { app.AddSystem(asks("over")) },
		`no value "paused"`:     func(app *ecs.App) { app.AddSystem(beep, ecs.InState(Game("paused"))) },
		"with ecs.State[Game]":  func(app *ecs.App) { app.AddSystem(func(ecs.Res[Game]) {}) },
	} {
		r := newGame(t)
		setUp(r.App)
		mentions(t, r.Update(step), want)
	}
}
