package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// openSim opens a sim with a history of so many bytes, or of the usual size for zero.
func openSim(t testing.TB, sim sims.Sim, historyBytes int) *Session {
	t.Helper()
	run, err := launch.Launcher{Sims: []sims.Sim{sim}, HistoryBytes: historyBytes}.Load(launch.Spec{Sim: sim.Name})
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(t.Context(), run, Options{})
	if err != nil {
		t.Fatal(err)
	}
	settle(s)
	return s
}

// drawPlots does what the screen does for a Plots panel that reaches back a minute.
func drawPlots(s *Session) []Series {
	settle(s)
	s.Drawn(Wanted{PlotFrames: 3600})
	for job := s.Work(time.Time{}); job != nil; job = s.Work(time.Time{}) {
		s.Finish(job(), time.Time{})
	}
	return s.View().Series
}

type Count struct {
	Value   float64
	Ballast [1000]float64 // so that a small history holds few frames
}

// framesRun counts for countFrame, which as a closure would have no keyframes.
var framesRun int

func countFrame(count ecs.ResMut[Count]) {
	count.Get().Value++
	framesRun++
}

func counter(plots ...string) sims.Sim {
	return sims.Sim{Name: "counter", Plots: plots, Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(countFrame)
		return nil
	}}
}

// countsUpTo fails unless every plot has the values from 0 to last.
func countsUpTo(t *testing.T, plots []Series, last int) {
	t.Helper()
	var want []float64
	for n := range last + 1 {
		want = append(want, float64(n))
	}
	for _, plot := range plots {
		if !slices.Equal(plot.Values, want) {
			t.Errorf("%s is %v, want 0 to %d", plot.Expression, plot.Values, last)
		}
	}
}

func TestASimsPlotsAreFullOnArrivalWithoutASecondRun(t *testing.T) {
	var expressions []string
	for n := range 20 {
		expressions = append(expressions, fmt.Sprintf("Count.value + %d - %[1]d", n))
	}
	framesRun = 0
	s := openSim(t, counter(expressions...), 1<<20)
	defer s.Close()
	s.Goto(500)
	plots := drawPlots(s)
	countsUpTo(t, plots, 500)
	if len(plots) != 20 || framesRun != 500 {
		t.Errorf("%d plots took %d frames", len(plots), framesRun)
	}
}

func TestPlotsThatAreAddedLaterShareOnePass(t *testing.T) {
	s := openSim(t, counter(), 1<<20)
	defer s.Close()
	s.Goto(500)
	s.Exec("plot Count.value", time.Time{})
	s.Exec("plot Count.value * 1", time.Time{})
	s.Exec("plot Count.value + 0", time.Time{})
	settle(s)
	framesRun = 0
	plots := drawPlots(s)
	countsUpTo(t, plots, 500)
	// The few more are those that history runs before it first trusts a keyframe.
	if len(plots) != 3 || framesRun > 550 {
		t.Errorf("%d plots took %d frames", len(plots), framesRun)
	}
}

func TestPlotsStayTrueThroughEditsAndReloads(t *testing.T) {
	file := filepath.Join(t.TempDir(), "count.js")
	save := func(by string) {
		succeed(t, os.WriteFile(file, []byte(`import { ResMut, addSystem, defineResource, defineSystem } from 'esengine';
			const Count = defineResource({ value: 0 }, 'Count');
			addSystem(defineSystem([ResMut(Count)], (count) => { count.get().value += `+by+` }));`), 0o644))
	}
	save("1")
	s := open(t, launch.Spec{Sim: file})
	expect := func(want string, lines ...string) {
		t.Helper()
		for _, line := range lines {
			s.Exec(line, time.Time{})
		}
		if got := fmt.Sprint(drawPlots(s)[0].Values); got != want {
			t.Errorf("after %q the plot is %s, want %s", lines, got, want)
		}
	}
	s.Exec("plot Count.value", time.Time{})
	expect("[0 1 2 3 4]", "goto 4")
	expect("[0 1 10 11 12]", "goto 2", "set Count.value = 10", "goto 4")
	expect("[0 1 2 3 4]", "undo", "goto 4")
	save("2")
	s.Reload(nobody)
	expect("[0 2 4 6 8]")
	save("3")
	s.ReloadKeeping()
	expect("[0 2 4 6 8 11]", "goto 5")
	s.Restart()
	expect("[0]")
}
