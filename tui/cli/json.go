package cli

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A frameLine is one line of `run --json`.
type frameLine struct {
	Frame      int      `json:"frame"`
	Delta      float64  `json:"delta"`
	FixedSteps int      `json:"fixedSteps"`
	Entities   int      `json:"entities"`
	Systems    []string `json:"systems"`
	Log        []string `json:"log"`
	Hash       string   `json:"hash"`
}

// frameLines runs frames and writes a line for each. Startup has no line, so its log goes into frame 1's.
type frameLines struct {
	out    *stream
	logged []string
	// skippable holds the labels of the systems that may skip a turn.
	skippable map[string]bool
}

func (f *frameLines) log(line string) { f.logged = append(f.logged, line) }

func (f *frameLines) runFrame(ctx context.Context, timeline *debugger.Timeline) error {
	systems := []string{}
	for ended := false; !ended; {
		if _, err := timeline.Play(ctx, history.BySystem, 1); err != nil {
			return err
		}
		world := timeline.World()
		if turn, ok := world.LastTurn(); ok && !f.skipped(world, turn.System) {
			systems = append(systems, turn.System)
		}
		ended = world.FrameEnded()
	}
	world := timeline.World()
	// The clock's own delta is rounded to nanoseconds, where systems saw an exact sixtieth.
	delta, err := world.Read(inspect.Path{Name: "Time", Fields: []string{"delta"}})
	if err != nil {
		return err
	}
	line := frameLine{
		Frame: world.Position().Frame, Delta: delta.Number(), FixedSteps: world.Clock().Steps,
		Entities: world.Count(), Systems: systems, Log: append([]string{}, f.logged...), Hash: world.Hash(),
	}
	f.logged = nil
	f.out.printJSON(line, "")
	return nil
}

func (f *frameLines) skipped(world *inspect.World, label string) bool {
	if f.skippable == nil {
		f.skippable = map[string]bool{}
		for _, system := range world.Systems() {
			f.skippable[system.Label] = len(system.Conditions) > 0 || system.Disabled
		}
	}
	if !f.skippable[label] {
		return false
	}
	system, err := world.System(label)
	return err == nil && system.Outcome == trace.Skipped
}
