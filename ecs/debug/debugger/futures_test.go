package debugger_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func (s sitting) compared(lines ...string) compare.Comparison {
	s.t.Helper()
	s.say(lines...)
	found, ok, err := s.Futures.Compare(s.t.Context())
	if err != nil || !ok {
		s.t.Fatal("no comparison", err)
	}
	return found
}

func TestTheOldFutureIsTheRunWithoutTheEdit(t *testing.T) {
	for name, build := range bothPonds {
		t.Run(name, func(t *testing.T) {
			s, straight := sitBy(t, build, "goto 20", "goto 3", "disable hatch"), sitBy(t, build)
			const first = "frame 5: Midge 3v1 is only in the old future"
			for _, c := range []struct{ line, first string }{
				{"goto 4", ""}, {"goto 50", first}, {"goto 30 after hop", first}, {"goto 2", ""}, {"goto 5", first},
			} {
				found := s.compared(c.line)
				straight.say(c.line)
				same(t, "old hash at "+c.line, found.Old.Hash(), straight.World().Hash())
				same(t, "first at "+c.line, found.First, c.first)
			}
		})
	}
}

func TestComparingStopsUntilThereIsANewerFuture(t *testing.T) {
	s := sitBy(t, pond, "goto 4")
	comparing := func() bool {
		_, ok, err := s.Futures.Compare(t.Context())
		noError(t, err)
		return ok
	}
	same(t, "before any edit", comparing(), false)
	same(t, "first", s.compared("set Ripple.count = 9").First, "frame 4: Ripple.count is 9, and was 0 in the old future")
	same(t, "edited again", s.compared("set Ripple.count = 8").First, "frame 4: Ripple.count is 8, and was 0 in the old future")
	s.say("compare off", "step 3")
	same(t, "stopped", comparing(), false)
	same(t, "newer", s.compared("despawn Freddy").Parted.Frame, 7)
	s.say("undo", "undo", "undo")
	same(t, "undone", comparing(), false)
}

func TestAForkIsComparedByWhatItsInputDid(t *testing.T) {
	forked := false
	s := sitWith(t, debugger.Options{Build: pond, Frames: func(frame int) inspect.Frame {
		next := pondFrames(frame)
		if forked && frame == 6 {
			next.Input = []ecs.InputEvent{{Kind: ecs.Release, Key: ecs.KeyD}}
		}
		return next
	}}, "goto 9", "goto 2")
	forked = true
	noError(t, s.Fork(t.Context()))
	for range 3 {
		same(t, "so far", s.compared("step").First, "")
	}
	same(t, "first", s.compared("goto 9").First, "frame 6: Freddy.Transform.position.x is 10, and was 12 in the old future")
}

func TestReloadKeepsTheJournalTheStopsAndTheRecording(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.esrec")
	old := sitBy(t, pond, "record "+path, "break event Splash", "goto 2", "set Freddy.Frog.stride = 5", "goto 50")
	timeline, err := old.Reload(t.Context(), opaquePond, recording.Origin{Sim: "pond", Digest: "new"})
	noError(t, err)
	s := sitting{timeline, t}
	same(t, "stops", s.Stops.All()[0].Text, "break event Splash")
	same(t, "before the change shows", s.compared("goto 39").First, "")
	same(t, "first", s.compared("goto 50").First, "frame 40: Ripple.count is 102, and was 2 in the old future")
	same(t, "x", s.say("print Freddy.Transform.position.x"), "44")

	noError(t, old.Close())
	noError(t, s.Close())
	recording := readBack(t, path)
	same(t, "digest", recording.Origin.Digest, "new")
	noError(t, recording.Verify(t.Context(), opaquePond, nil))
	failsWith(t, recording.Verify(t.Context(), pond, nil), "first differs")
}

func TestAnOrderThatDoesNotMatterIsNoDifference(t *testing.T) {
	s := sitBy(t, pond, "move freeze before hop")
	for range 20 {
		same(t, "first", s.compared("step system").First, "")
	}
}

func TestUndoTakesBackTheNotesOfItsEditAlone(t *testing.T) {
	s := sitBy(t, func() (*ecs.App, error) {
		app, err := joust()
		app.AddObserver(func(on ecs.On[Blow]) error {
			if on.Event().Amount < 0 {
				return errors.New("a blow cannot heal")
			}
			return nil
		})
		return app, err
	}, "goto 1", `spawn "Squire"`)
	told := func() string {
		notes, _ := s.Notes()
		return fmt.Sprint(len(notes), " notes, and the problems ", s.Problems())
	}
	before := told()
	s.say("trigger Blow {amount: -1} Kay")
	same(t, "the problems of the edit", len(s.Problems()), 1)
	s.say("undo")
	same(t, "after undo", told(), before)
}
