package debug_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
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
