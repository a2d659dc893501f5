package core_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

type Weather string

const Dry, Wet Weather = "dry", "wet"

func TestNextTurnIsTheTurnThatStepTakes(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, dice *rand.Rand) {
		app := ecs.NewApp(ecs.Config{})
		ecs.AddState(app, Dry, Wet)
		meddle := func(commands ecs.Commands, clock ecs.ResMut[ecs.Time]) {
			commands.SetState([]Weather{Dry, Wet}[dice.IntN(2)])
			clock.Get().Scale = float64(dice.IntN(3))
		}
		// With so few systems, many schedules and some whole frames are empty.
		for range 1 + dice.IntN(3) {
			app.AddSystemToSchedule(ecs.Schedule(dice.IntN(int(ecs.Last)+1)), meddle)
		}
		app.OnExit(Dry, meddle)
		app.OnEnter(Dry, meddle)

		engine, w := engineOf(app), engineOf(app).World()
		must(t, engine.Start())
		for range 100 {
			duration := time.Duration(dice.IntN(4)) * step / 2
			foretold := w.NextTurn(duration)
			engine.Step(duration)
			var taken core.Turn
			if w.Position().Turn > 0 {
				taken = w.Turn(w.Position().Turn - 1)
			}
			if taken != foretold {
				t.Fatalf("at %+v, the turn was %+v, and NextTurn had said %+v", w.Position(), taken, foretold)
			}
		}
	})
}
