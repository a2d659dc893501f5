package debugger_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
)

// rainy is the pond with a system that adds to the ripples in every frame.
func rainy(drops int) func() (*ecs.App, error) {
	return pondWith(func(app *ecs.App) {
		ecs.Resource[Rain](app.World())
		app.AddSystem(map[int]any{1: drizzle, 100: pour}[drops], ecs.Named("rain"))
		if drops == 100 {
			app.AddSystem(func() {}, ecs.Named("thunder"))
		}
	})
}

type Rain struct{ Drops int }

func drizzle(rain ecs.ResMut[Rain]) { rain.Get().Drops++ }
func pour(rain ecs.ResMut[Rain])    { rain.Get().Drops += 100 }

func (s sitting) keep(build func() (*ecs.App, error)) {
	s.t.Helper()
	noError(s.t, s.ReloadKeeping(s.t.Context(), build, pondOrigin))
}

func TestAReloadThatKeepsTheWorldGoesOnWithNewCode(t *testing.T) {
	s := sitBy(t, rainy(1), "goto 3", "disable age", "goto 5 after hop")
	s.keep(rainy(100))
	same(t, "where", s.World().Where(), "frame 5, PostUpdate, after propagateTransforms, end of frame")
	same(t, "undoable", s.Overview().Undoable, 1)
	// The splash was on its way, D is still held, and the flies still do not age.
	const values = `print [Rain.drops, Ripple.count, Freddy.Transform.position.x, count("Fly"), Time.frameCount]`
	same(t, "values", s.say("goto 9", values), "[405,1,18,20,9]")
	same(t, "the old code's future", s.compared().First, "frame 6: Rain.drops is 105, and was 6 in the old future")
	same(t, "the past", s.say("goto 2", values), "[2,0,4,0,2]")
	same(t, "across the reload", s.say("goto 7", values), "[205,1,14,20,7]")
	if why := s.say("why Freddy.Frog.stride"); !strings.Contains(why, "fillPond") {
		t.Error(why)
	}
	same(t, "an edit before the reload", s.say("goto 2 after hop", "set Rain.drops = 0", "goto 4", "print Rain.drops"), "201")
	same(t, "undone", s.say("undo", "goto 9", values), "[405,1,18,20,9]")

	failsWith(t, s.ReloadKeeping(t.Context(), func() (*ecs.App, error) { return nil, errors.New("a typo") }, pondOrigin), "a typo")
	same(t, "after code that does not load", s.say("step", "print Rain.drops"), "505")
}

func TestKeepingTheWorldUnderTheSameCodeChangesNothing(t *testing.T) {
	s, straight := sitBy(t, pond), sitBy(t, pond)
	for frame := range 35 {
		s.keep(pond)
		s.say("step")
		straight.say("step")
		for change := range search.Changes(straight.World(), s.World()) {
			t.Fatalf("frame %d: %v", frame, change)
		}
	}
}

func TestWalksAcrossReloadsMeetTheSameWorlds(t *testing.T) {
	for seed := range uint64(10) {
		random, seen := rand.New(rand.NewPCG(seed, 3)), map[string]string{}
		s := sitWith(t, debugger.Options{Build: rainy(1), Frames: pondFrames, Budget: []int{0, 100_000}[seed%2]})
		for _, drops := range []int{100, 1, 100} {
			for range 15 {
				s.say(fmt.Sprint("step system ", 1+random.IntN(40)))
				seen[fmt.Sprint(s.World().Position())] = s.World().Hash()
			}
			s.say("step")
			s.keep(rainy(drops))
			seen[fmt.Sprint(s.World().Position())] = s.World().Hash()
		}
		for place, hash := range seen {
			at := s.World().Position()
			_, _ = fmt.Sscanf(place, "{%d %d}", &at.Frame, &at.Turn)
			noError(t, s.Seek(t.Context(), at))
			same(t, "the hash at "+place, s.World().Hash(), hash)
		}
	}
}

func TestARecordingEndsPlainlyWhereTheWorldIsKept(t *testing.T) {
	recorded := fileWith(t, "")
	s := sitBy(t, rainy(1), "record "+recorded, "goto 4")
	s.keep(rainy(100))
	s.say("goto 6", "set Freddy.Frog.stride = 7", "goto 8")
	if problems := s.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Text, "ends here") {
		t.Errorf("the problems are %v", problems)
	}
	_, err := s.Exec(t.Context(), "share "+fileWith(t, ""))
	failsWith(t, err, "no recording could repeat it")

	recording := readBack(t, recorded)
	same(t, "frames", len(recording.Frames), 4)
	same(t, "caveat", recording.Caveat, "it ends before its run did, which kept its world across a reload in frame 4")
	noError(t, recording.Verify(t.Context(), rainy(1), nil))

	// A restart runs the new code alone, which a recording can repeat.
	s.say("goto 0 before fillPond")
	noError(t, s.Fork(t.Context()))
	same(t, "restarted", s.say("goto 2", "record "+recorded, "print Rain.drops"), "200")
	noError(t, s.Close())
	noError(t, readBack(t, recorded).Verify(t.Context(), rainy(100), nil))
}
