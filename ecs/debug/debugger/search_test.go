package debugger_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func TestWhyAndWritersAgreeWithAPlainWalk(t *testing.T) {
	for name, build := range bothPonds {
		t.Run(name, func(t *testing.T) {
			s, random := sitBy(t, build), rand.New(rand.NewPCG(1, 2))
			seen := plainWalk(s, 100)
			hunger := inspect.Path{Entity: s.World().Find("Freddy"), Name: "Hunger", Fields: []string{"value"}}
			for range 25 {
				i := 10 + random.IntN(len(seen)-10)
				noError(t, s.Seek(t.Context(), seen[i].at))
				hopped := slices.IndexFunc(seen, func(other sighting) bool { return other.x == seen[i].x })
				want := fmt.Sprintf("frame %d, hop: Freddy.Transform.position.x %v → %v", seen[hopped].at.Frame, seen[i].x-2, seen[i].x)
				same(t, "why", s.say("why Freddy.Transform.position.x"), want)

				writes, err := search.QuickWrites(t.Context(), s.History, []inspect.Path{hunger, {Name: "Time", Fields: []string{"frameCount"}}})
				noError(t, err)
				starved := slices.IndexFunc(seen, func(other sighting) bool { return other.hunger == seen[i].hunger })
				same(t, "writers", fmt.Sprint(writes[0].At, writes[0].By, writes[0].New, writes[1].By),
					fmt.Sprint(seen[starved].at, "starve", value.OfNumber(seen[i].hunger), "the engine"))
				same(t, "position", s.World().Position(), seen[i].at)
			}
		})
	}
}

func TestTheInspectorsQuestionsNeverRunAnOpaqueSimAgain(t *testing.T) {
	builds := 0
	s := sitBy(t, func() (*ecs.App, error) {
		builds++
		return opaquePond()
	}, "goto 3000", "back 2")
	writes, err := search.QuickWrites(t.Context(), s.History, []inspect.Path{{Entity: s.World().Find("Freddy"), Name: "Frog"}})
	noError(t, err)
	_, err = s.plot(t.Context(), "Ripple.count", 2500)
	noError(t, err)
	same(t, "found", writes[0].Found, false)
	same(t, "builds", builds, 1)
}

func (s sitting) plot(ctx context.Context, source string, frames int) ([]float64, error) {
	s.Plots.Add([]string{source})
	err := s.Plots.Fill(ctx, frames)
	return s.Plots.Values(source, frames), err
}

func TestAFigureReachesBackToFrame0EvenWithoutKeyframes(t *testing.T) {
	for name, build := range bothPonds {
		s := sitWith(t, debugger.Options{Build: build, Budget: -1}, "goto 300", "plot Time.frameCount")
		noError(t, s.Plots.FillAll(t.Context()))
		values := s.Plots.Values("Time.frameCount", search.MaxPlotted)
		same(t, name, []float64{float64(len(values)), values[0], values[len(values)-1]}, []float64{301, 0, 300})
	}
}

func TestPlotFollowsThePositionAndTheFuture(t *testing.T) {
	for name, build := range bothPonds {
		t.Run(name, func(t *testing.T) {
			s := sitBy(t, build)
			plot := func(source string, lines ...string) string {
				s.say(lines...)
				values, err := s.plot(t.Context(), source, 4)
				noError(t, err)
				return fmt.Sprint(values)
			}
			const x = "Freddy.Transform.position.x"
			same(t, "at the start", plot(x), "[0]")
			same(t, "later", plot(x, "goto 8"), "[10 12 14 16]")
			same(t, "asked late", plot("Midge.Fly.framesLeft"), fmt.Sprint([]float64{2, 1, math.NaN(), math.NaN()}))
			same(t, "within a frame", plot(x, "goto 6 after hop"), "[4 6 8 10]")
			same(t, "after an edit", plot(x, "goto 5", "set "+x+" = 100", "goto 7"), "[8 100 102 104]")
			same(t, "after undoing it", plot(x, "undo", "goto 7"), "[8 10 12 14]")
		})
	}
}

func TestAStoryReachesBackOverKeyframes(t *testing.T) {
	for name, build := range bothPonds {
		t.Run(name, func(t *testing.T) {
			s := sitBy(t, build, "goto 6")
			// The last of a crowd is in no note.
			story := s.say("goto 400", "story 22v1")
			same(t, "story", strings.Split(story, "\n"), []string{
				"Midge 22v1",
				"frame 5     hatch  spawned it with Fly, Name",
				"frames 5-6  age    changed Fly.framesLeft 2 times, in all 3 → 1",
				"frame 7     age    despawned it",
			})
			if story := s.say("story Freddy"); !strings.Contains(story, "frames 1-400  starve    changed Hunger.value 400 times, in all 0 → 400") {
				t.Error(story)
			}
		})
	}
}

func TestAStoryOfALifeWithinOneSystem(t *testing.T) {
	s := sitBy(t, pondWith(func(app *ecs.App) {
		app.AddStartupSystem(func(w *ecs.World) { w.Despawn(w.Spawn()) }, ecs.Named("blink"))
	}))
	same(t, "story", s.say("story 3v1"), "entity 3v1\nframe 0  blink  spawned it\nframe 0  blink  despawned it")
}
