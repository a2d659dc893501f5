package debugger_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// The pond is a tiny sim with something for every console line to find.

type (
	Frog   struct{ Stride float64 }
	Hunger struct{ Value int }
	Frozen struct{}
	Fly    struct{ FramesLeft int }
	Ripple struct{ Count int }
	Splash struct{ Frame int }
)

func fillPond(commands ecs.Commands) {
	frog := commands.SpawnNamed("Freddy").Insert(Frog{Stride: 2}, Hunger{}, scene.At(0, 0)).ID()
	commands.SpawnNamed("Lily Pad").SetParent(frog).Insert(scene.At(0, -1))
}

func starve(hungry ecs.Query1[ecs.Mut[Hunger]]) {
	for _, row := range hungry.All() {
		row.Get().Value++
	}
}

type hoppers struct {
	ecs.Query2[ecs.Mut[scene.Transform], Frog]
	_ ecs.Without[Frozen]
}

func hop(input ecs.Res[ecs.Input], hoppers hoppers) {
	for _, row := range hoppers.All() {
		if transform, frog := row.Get(); input.Get().IsKeyDown(ecs.KeyD) {
			transform.Position.X += frog.Stride
		}
	}
}

func freeze(time ecs.Res[ecs.Time], frogs ecs.Query1[Frog], commands ecs.Commands) {
	for frog := range frogs.All() {
		switch time.Get().FrameCount {
		case 12:
			commands.Entity(frog).Insert(Frozen{})
		case 14:
			commands.Entity(frog).Remove(Frozen{})
		}
	}
}

// hatch spawns more flies at once than notes tell of.
func hatch(time ecs.Res[ecs.Time], hatched ecs.Local[int], splashes ecs.EventWriter[Splash], commands ecs.Commands) {
	if frame := time.Get().FrameCount; frame%25 == 5 {
		for range 20 {
			commands.SpawnNamed("Midge").Insert(Fly{FramesLeft: 3})
		}
		*hatched.Get() += 20
		splashes.Send(Splash{frame})
	}
}

func age(flies ecs.Query1[ecs.Mut[Fly]], commands ecs.Commands) {
	for fly, row := range flies.All() {
		if row.Get().FramesLeft--; row.Get().FramesLeft == 0 {
			commands.Despawn(fly)
		}
	}
}

func ripple(splashes ecs.EventReader[Splash], ripples ecs.ResMut[Ripple], time ecs.Res[ecs.Time]) error {
	ripples.Get().Count += splashes.Count()
	if time.Get().FrameCount == 18 {
		return errors.New("the pond is \x1b[31mdry")
	}
	return nil
}

// pondWith builds the pond, and lets a test add to it.
func pondWith(more func(*ecs.App)) func() (*ecs.App, error) {
	return func() (*ecs.App, error) {
		app := ecs.NewApp(pondOrigin.Config)
		scene.Install(app, nil)
		app.AddStartupSystem(fillPond)
		app.AddSystemToSchedule(ecs.FixedUpdate, starve)
		app.AddSystem(hop)
		app.AddSystem(freeze)
		app.AddSystem(hatch)
		app.AddSystem(age, ecs.RunAfter("hatch"))
		app.AddSystem(ripple)
		more(app)
		return app, nil
	}
}

var (
	pond = pondWith(func(*ecs.App) {})
	// opaquePond keeps state in a closure, so its past can only be run from the start.
	opaquePond = pondWith(func(app *ecs.App) {
		calls := 0
		app.AddSystem(func(ripples ecs.ResMut[Ripple]) {
			if calls++; calls%40 == 0 {
				ripples.Get().Count += 100
			}
		}, ecs.Named("tide"))
	})
	pondOrigin = recording.Origin{
		Sim: "pond", Params: map[string]float64{"depth": 1.5}, Config: ecs.Config{Seed: 7, FixedStep: 10 * time.Millisecond},
	}
)

// pondFrames holds D in frames 1 to 10. Frames 3, 13, 23… have no fixed step, and 4, 14, 24… have two.
func pondFrames(frame int) inspect.Frame {
	next := inspect.Frame{Duration: 10 * time.Millisecond}
	switch frame % 10 {
	case 3:
		next.Duration = 500 * time.Microsecond
	case 4:
		next.Duration = 19500 * time.Microsecond
	}
	switch frame {
	case 1:
		next.Input = []ecs.InputEvent{{Kind: ecs.Press, Key: ecs.KeyD}, {Kind: ecs.Point, X: 0.1, Y: -3e21}}
	case 11:
		next.Input = []ecs.InputEvent{{Kind: ecs.Release, Key: ecs.KeyD}, {Kind: ecs.Scroll, Y: 1}}
	}
	return next
}

// A sitting is a timeline in a test.
type sitting struct {
	*debugger.Timeline
	t testing.TB
}

func sitBy(t testing.TB, build func() (*ecs.App, error), lines ...string) sitting {
	t.Helper()
	return sitWith(t, debugger.Options{Build: build, Frames: pondFrames, Origin: pondOrigin}, lines...)
}

func sitWith(t testing.TB, options debugger.Options, lines ...string) sitting {
	t.Helper()
	timeline, err := debugger.Open(t.Context(), options)
	noError(t, err)
	s := sitting{timeline, t}
	s.say("goto 0")
	s.say(lines...)
	return s
}

// say carries out lines, and returns the last answer.
func (s sitting) say(lines ...string) (answer string) {
	s.t.Helper()
	for _, line := range lines {
		reply, err := s.Exec(s.t.Context(), line)
		if err != nil {
			s.t.Fatalf("%s: %v", line, err)
		}
		answer = reply.Answer
	}
	return answer
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsWith(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

var rewriteFiles = flag.Bool("update", false, "rewrite the transcripts, the sample recording and the manual's tables")

func inRepository(parts ...string) string {
	return filepath.Join("..", "..", "..", filepath.Join(parts...))
}

func contentsOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	noError(t, err)
	return string(data)
}

func matchesFile(t *testing.T, path, got string) {
	t.Helper()
	if *rewriteFiles {
		noError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	same(t, path+" (-update rewrites it)", got, strings.ReplaceAll(contentsOf(t, path), "\r\n", "\n"))
}
