package debugger_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
)

// pondAfter spawns some stones first, which shifts the id of everything else.
func pondAfter(stones int) func() (*ecs.App, error) {
	return pondWith(func(app *ecs.App) {
		for range stones {
			app.World().Spawn()
		}
	})
}

// A file that is copied while it is being written is what a killed process leaves.
func TestARandomWalkLosesNothingWhenItIsKilled(t *testing.T) {
	lines := []string{
		"step 7", "step system 3", "step", "back 4", "back system 2", "rows", "rows", "goto 3", "undo", "undo", "disable hop", "enable hop",
		"set Freddy.Frog.stride = Time.frameCount", "spawn Fly {framesLeft: 2}", "fork", "save", "reload", "reload", "kill", "kill",
	}
	for seed := range uint64(16) {
		random, folder, build := rand.New(rand.NewPCG(seed, 1)), t.TempDir(), pondAfter(0)
		var s sitting
		var kept, recorded string
		onDisk := map[string]string{}
		start := func(name string, recording *recording.Recording) {
			timeline, err := debugger.Open(t.Context(), debugger.Options{Build: build, Frames: pondFrames, Origin: pondOrigin, Recording: recording})
			noError(t, err)
			s, kept, recorded = sitting{timeline, t}, filepath.Join(folder, name+".kept"), filepath.Join(folder, name+".esrec")
			noError(t, s.Recorder.Keep(kept, 1<<20))
			noError(t, s.Recorder.Start(t.Context(), recorded))
			noError(t, s.Resume(t.Context()))
			t.Cleanup(func() { _ = timeline.Close() })
		}
		start("first", nil)
		for move := range 50 {
			what := fmt.Sprintf("seed %d, move %d: ", seed, move)
			switch line := lines[random.IntN(len(lines))]; {
			case line == "rows":
				s.stepRows(random.IntN(9) - 4)
			case line == "save":
				s.say("save " + filepath.Join(folder, "pond.esscene"))
			case line == "fork":
				noError(t, s.Fork(t.Context()))
			case line == "reload":
				at := s.World().Position()
				noError(t, s.Seek(t.Context(), at)) // out of any row
				stride := s.stride()
				build = pondAfter(random.IntN(4))
				s = s.reloaded(build)
				noError(t, s.Seek(t.Context(), at))
				same(t, what+"the edited stride", s.stride(), stride)
			case line == "kill":
				before, was, hash := s.Overview(), s.World().Where(), s.World().Hash()
				start(fmt.Sprint(move), readBack(t, fileWith(t, contentsOf(t, kept))))
				after := s.Overview()
				same(t, what+"where", s.World().Where(), was)
				same(t, what+"hash", s.World().Hash(), hash)
				same(t, what+"edits", after.Edits, before.Edits)
				same(t, what+"frames and undos", [2]int{after.Length, after.Undoable}, [2]int{before.Length, before.Undoable})
			case line == "undo" && s.Overview().Undoable == 0, strings.HasPrefix(line, "set") && s.stride() == "":
			default:
				s.say(line)
			}
			for _, path := range []string{kept, recorded} {
				text := contentsOf(t, path)
				if !strings.HasPrefix(text, onDisk[path]) {
					t.Fatalf("%s%s has lost what it held", what, path)
				}
				onDisk[path] = text
			}
			for _, problem := range s.Problems() {
				if problem.System == "" {
					t.Fatal(what, problem.Text)
				}
			}
		}
		s.say("step")
		noError(t, s.Close())
		noError(t, readBack(t, recorded).Verify(t.Context(), build, nil))
		noError(t, readBack(t, kept).Verify(t.Context(), build, nil))
	}
}

// stride is empty before Freddy is spawned.
func (s sitting) stride() string {
	if frog, ok := s.World().Get(s.World().Find("Freddy"), "Frog"); ok {
		return frog.String()
	}
	return ""
}

func TestADroppedFutureCanBeBroughtBackFromTheFile(t *testing.T) {
	path := fileWith(t, "")
	s := sitBy(t, pond, "record "+path, "goto 200")
	hash := s.World().Hash()
	s = s.reloaded(pond, "goto 1", "disable hop", "step")
	noError(t, s.Close())
	opened := sitWith(t, debugger.Options{Build: pond, Recording: readBack(t, path)})
	same(t, "frames", opened.Overview().Length, 2)
	opened.say("undo", "goto 200")
	same(t, "hash", opened.World().Hash(), hash)
}

func TestAKeptRunThatOutgrowsItsLimitWarnsOnce(t *testing.T) {
	s, path := sitBy(t, pond), fileWith(t, "")
	noError(t, s.Recorder.Keep(path, 400))
	s.say("goto 17")
	noError(t, s.Close())
	if problems := s.Problems(); len(problems) != 1 || problems[0].Count != 1 || !strings.Contains(problems[0].Text, "only up to frame") {
		t.Errorf("the problems are %v", problems)
	}
	noError(t, readBack(t, path).Verify(t.Context(), pond, nil))
}
