package inspect_test

import (
	"context"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An interpreter would make these calls on behalf of its program.
func ExampleHost() {
	app := ecs.NewApp(ecs.Config{})
	host := inspect.HostOf(app)
	age, _ := host.DefineComponent("Age", value.OfNumber(0), false)

	var rows inspect.Rows
	guest, _ := host.AddSystem(inspect.System{Name: "grow", Schedule: ecs.Update}, func(context.Context) error {
		next, stop := rows.Loop()
		defer stop()
		for e := next(); e != 0; e = next() {
			cell := host.Cell(e, age)
			cell.Plain = value.OfNumber(cell.Plain.Number() + 1)
			fmt.Println(e, "is", cell.Plain)
		}
		host.Spawn("").Insert(age, value.Dynamic{Plain: value.OfNumber(0)})
		return nil
	})
	guest.UsesCommands()
	rows, _ = guest.Select(inspect.Term{Role: declare.Writes, Name: age.String()})

	for range 3 {
		if err := app.Update(time.Second / 60); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// 1v1 is 1
	// 1v1 is 2
	// 2v1 is 1
}
