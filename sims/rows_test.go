package sims_test

import (
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
)

func TestSteppingEveryRowEndsAtTheHashOfSteppingTheSystem(t *testing.T) {
	for _, entry := range append([]exhibit{{sim: dungeon.Sim}}, gallery...) {
		t.Run(entry.sim.Name, func(t *testing.T) {
			t.Parallel()
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			options := debugger.Options{
				Build: func() (*ecs.App, error) { return entry.sim.New(ecs.Config{}, entry.small) },
				Frames: func(frame int) inspect.Frame {
					keys := []ecs.Key{ecs.Space, ecs.KeyD, ecs.MouseLeft}
					return inspect.Frame{Duration: 20 * time.Millisecond, Input: []ecs.InputEvent{{Kind: ecs.Press, Key: keys[frame%len(keys)]}}}
				},
			}
			byRows, err := debugger.Open(t.Context(), options)
			must(err)
			bySystems, err := debugger.Open(t.Context(), options)
			must(err)
			rows := 0
			for _, lastFrame := range []int{1, 91} {
				for !bySystems.World().FrameEnded() || bySystems.World().Position().Frame < lastFrame {
					must(bySystems.Step(t.Context(), history.BySystem, 1))
					for inSystem := true; inSystem; {
						must(byRows.Step(t.Context(), history.ByRow, 1))
						_, inSystem = byRows.World().Point()
						if inSystem {
							rows++
						}
					}
					if byRows.World().Hash() != bySystems.World().Hash() {
						t.Fatalf("the hashes differ at %s", byRows.World().Where())
					}
				}
				must(byRows.Goto(t.Context(), 90))
				must(bySystems.Goto(t.Context(), 90))
			}
			if rows == 0 {
				t.Error("no system had a row")
			}
		})
	}
}
