package sims_test

import (
	"errors"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func TestSteppingEveryRowEndsAtTheHashOfSteppingTheSystem(t *testing.T) {
	for _, entry := range append([]exhibit{{sim: dungeon.Sim}}, gallery...) {
		t.Run(entry.sim.Name, func(t *testing.T) {
			t.Parallel()
			byRows, bySystems := openWithKeys(t, entry.sim, entry.small), openWithKeys(t, entry.sim, entry.small)
			rows := 0
			for _, lastFrame := range []int{1, 91} {
				for !bySystems.World().FrameEnded() || bySystems.World().Position().Frame < lastFrame {
					must(t, bySystems.Step(t.Context(), history.BySystem, 1))
					for inSystem := true; inSystem; {
						must(t, byRows.Step(t.Context(), history.ByRow, 1))
						_, inSystem = byRows.World().Point()
						if inSystem {
							rows++
						}
					}
					if byRows.World().Hash() != bySystems.World().Hash() {
						t.Fatalf("the hashes differ at %s", byRows.World().Where())
					}
				}
				must(t, byRows.Goto(t.Context(), 90))
				must(t, bySystems.Goto(t.Context(), 90))
			}
			if rows == 0 {
				t.Error("no system had a row")
			}
		})
	}
}

func TestSteppingEveryLineOfAFrameEndsAtTheHashOfSteppingTheFrame(t *testing.T) {
	scripts := map[string]sims.Sim{"dungeon": dungeon.Sim}
	for _, lesson := range lessons.BuiltIn() {
		for page := range lesson.Pages {
			project, err := lesson.Project(page, script.Options{Timeout: time.Hour})
			if err != nil {
				t.Fatal(err)
			}
			scripts[lesson.Name+"/"+project.Entry] = project.Sim
		}
	}
	for name, sim := range scripts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			byLines, byFrames := openWithKeys(t, sim, nil), openWithKeys(t, sim, nil)
			lines := 0
			for _, frame := range []int{0, 1, 91} {
				must(t, byFrames.Goto(t.Context(), frame))
				if frame > 1 {
					must(t, byLines.Goto(t.Context(), frame-1))
				}
				for byLines.Position().Frame <= frame {
					err := byLines.Step(t.Context(), history.ByLine, 1)
					if errors.Is(err, history.ErrNoLine) {
						break
					}
					must(t, err)
					lines++
				}
				must(t, byLines.Goto(t.Context(), frame))
				if byLines.World().Hash() != byFrames.World().Hash() {
					t.Errorf("the hashes differ in frame %d", frame)
				}
			}
			if lines < 2 {
				t.Error("no line has run")
			}
		})
	}
}

// openWithKeys returns a timeline whose frames press some keys.
func openWithKeys(t *testing.T, sim sims.Sim, params sims.Params) *debugger.Timeline {
	t.Helper()
	timeline, err := debugger.Open(t.Context(), debugger.Options{
		Build: func() (*ecs.App, error) { return sim.New(ecs.Config{}, params) },
		Frames: func(frame int) inspect.Frame {
			keys := []ecs.Key{ecs.Space, ecs.KeyD, ecs.MouseLeft}
			return inspect.Frame{Duration: 20 * time.Millisecond, Input: []ecs.InputEvent{{Kind: ecs.Press, Key: keys[frame%len(keys)]}}}
		},
	})
	must(t, err)
	return timeline
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
