package expression

import (
	"errors"
	"fmt"

	"github.com/expr-lang/expr"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// systemFunctions returns the functions that give a figure of a system's profile. None of them is a time,
// so they are the same on every computer.
func (e *Expression) systemFunctions() []expr.Option {
	return []expr.Option{
		e.figure("stage", func(system inspect.System) float64 {
			return float64(stages.Find(e.stages.Of(e.scope.world), system.Label).Stage)
		}),
		e.figure("cacheLines", func(system inspect.System) float64 {
			return float64(memory.CacheLines(e.scope.world, system, memory.Tables))
		}),
		e.figure("moves", inspect.System.Moves),
	}
}

func (e *Expression) figure(name string, of func(inspect.System) float64) expr.Option {
	return e.question(name, func(args []value.Value) (value.Value, error) {
		if args[0].Kind() != value.Text {
			return value.Value{}, errors.New("this needs the name of a system as text, as in " + ownFunctions[name].example)
		}
		system, err := e.scope.world.System(args[0].Text())
		if err != nil {
			return value.Value{}, err
		}
		if system.Schedule == inspect.Observer {
			return value.Value{}, fmt.Errorf("%s is an observer, and its work counts for the system that sets it off. Name that system", system.Title())
		}
		return value.OfNumber(of(system)), nil
	})
}
