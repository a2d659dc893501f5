package debug_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
)

func ExampleTimeline_Exec() {
	type Score struct{ Value int }
	bonus := func(time ecs.Res[ecs.Time], score ecs.ResMut[Score]) {
		if time.Get().FrameCount%25 == 0 {
			score.Get().Value += 10
		}
	}
	ctx := context.Background()
	timeline, err := debug.Open(ctx, debug.Options{Build: func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		app.AddSystem(bonus, ecs.Named("bonus"))
		return app, nil
	}})
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range []string{"goto 60", "why Score.value", "back 20", "print Score"} {
		reply, err := timeline.Exec(ctx, line)
		if err != nil {
			log.Fatal(err)
		}
		if reply.Answer != "" {
			fmt.Println(reply.Answer)
		}
	}
	// Output:
	// frame 50, bonus: Score.value 10 → 20
	// {"value":10}
}

func ExampleTimeline_Do() {
	type Lives struct{ Left int }
	ctx := context.Background()
	timeline, err := debug.Open(ctx, debug.Options{Build: func() (*ecs.App, error) {
		app := ecs.NewApp(ecs.Config{})
		app.AddSystem(func(lives ecs.ResMut[Lives]) { lives.Get().Left-- }, ecs.Named("hurt"))
		return app, nil
	}})
	if err != nil {
		log.Fatal(err)
	}
	parsed, err := debug.Parse("set Lives.left = 3")
	if err != nil {
		log.Fatal(err)
	}
	for _, each := range []debug.Command{command.Goto{Frame: 5}, parsed, command.Break{Condition: "Lives.left == 0"}, command.Continue{}} {
		answer, err := timeline.Do(ctx, each)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(debug.Print(answer).News)
	}
	// Output:
	// frame 5, Update, after hurt, end of frame
	// set Lives.left = 3
	// stop 1: break when Lives.left == 0
	// stop 1 (break when Lives.left == 0): it is true after hurt
	// frame 8, Update, after hurt, end of frame
}
