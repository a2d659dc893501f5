package debugger_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

var bothPonds = map[string]func() (*ecs.App, error){"plain": pond, "opaque": opaquePond}

// A sighting is what a plain walk, one system at a time, sees at a position.
type sighting struct {
	at               trace.Position
	system           string
	x, flies, hunger float64
}

func plainWalk(s sitting, frames int) (seen []sighting) {
	number := func(source string) float64 {
		v, err := s.Eval(source)
		noError(s.t, err)
		return v.Number()
	}
	for {
		w := s.World()
		turn, _ := w.LastTurn()
		seen = append(seen, sighting{
			w.Position(), turn.System, number("Freddy.Transform.position.x"), number(`count("Fly")`), number("Freddy.Hunger.value"),
		})
		if w.Position().Frame == frames && w.FrameEnded() {
			return seen
		}
		s.say("step system")
	}
}

func TestStopsLieWhereAPlainWalkFindsThem(t *testing.T) {
	const frames = 70
	// Each says where the stop lies, given two positions in a row.
	before := func(system string) func(a, b sighting) (trace.Position, bool) {
		return func(a, b sighting) (trace.Position, bool) { return a.at, b.system == system }
	}
	models := map[string]func(a, b sighting) (trace.Position, bool){
		"break starve":                      before("starve"), // first in most frames
		"break hop":                         before("hop"),    // first in the others
		"break age":                         before("age"),
		"break event Splash":                func(a, b sighting) (trace.Position, bool) { return b.at, b.flies > a.flies },
		"break error":                       func(_, b sighting) (trace.Position, bool) { return b.at, b.system == "ripple" && b.at.Frame == 18 },
		`break when count("Fly") == 0`:      func(a, b sighting) (trace.Position, bool) { return b.at, a.flies > 0 && b.flies == 0 },
		"watch Freddy.Transform.position.x": func(a, b sighting) (trace.Position, bool) { return b.at, a.x != b.x },
	}
	for name, build := range bothPonds {
		seen := plainWalk(sitBy(t, build), frames)
		for line, model := range models {
			t.Run(name+"/"+line, func(t *testing.T) {
				var want []trace.Position
				for i, b := range seen[1:] {
					if at, hit := model(seen[i], b); hit {
						want = append(want, at)
					}
				}
				s := sitBy(t, build, line)
				same(t, "playing", s.playTo(frames), want)
				// The walk began after Startup, in which a watched value is spawned.
				same(t, "reversing", slices.DeleteFunc(s.reverseToStart(), func(at trace.Position) bool { return at.Compare(want[0]) < 0 && at.Frame == 0 }), want)
				s.say("goto 1", "goto 0")
				same(t, "playing again", s.playTo(frames), want)
				s = sitBy(t, build, line)
				for _, at := range want {
					s.say("continue")
					same(t, "continuing", s.World().Position(), at)
				}
			})
		}
	}
}

// playTo plays a frame at a time, as the sandbox does.
func (s sitting) playTo(frame int) (stops []trace.Position) {
	for w := s.World(); w.Position().Frame < frame || !w.FrameEnded(); w = s.World() {
		stop, err := s.Play(s.t.Context(), history.ByFrame, 1)
		if noError(s.t, err); stop != "" {
			stops = append(stops, s.World().Position())
		}
	}
	return stops
}

func (s sitting) reverseToStart() (stops []trace.Position) {
	for {
		reply, err := s.Exec(s.t.Context(), "reverse")
		if noError(s.t, err); !strings.HasPrefix(reply.News, "stop") {
			slices.Reverse(stops)
			return stops
		}
		stops = append(stops, s.World().Position())
	}
}

func TestStopsChangeNeitherTheRunNorItsInput(t *testing.T) {
	var asked []int
	s := sitWith(t, debugger.Options{Build: pond, Frames: func(frame int) inspect.Frame {
		asked = append(asked, frame)
		return pondFrames(frame)
	}}, "break starve", "watch Freddy", "continue")
	if s.Overview().InPast {
		t.Error("looking at the next frame made it history")
	}
	s.playTo(5)
	same(t, "frames asked for", asked, []int{1, 2, 3, 4, 5})
	same(t, "hash", s.say("hash"), sitBy(t, pond, "goto 5").say("hash"))
}

func TestAForkForgetsWhereStopsHitAfterIt(t *testing.T) {
	s := sitBy(t, pond, "break event Splash")
	s.playTo(60)
	same(t, "hits", s.Stops.All()[0].Frames, []int{5, 30, 55})
	s.say("goto 40", "disable hatch")
	same(t, "hits", s.Stops.All()[0].Frames, []int{5, 30})
}

func TestAContinueCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := sitWith(t, debugger.Options{Build: pond, Frames: func(frame int) inspect.Frame {
		if frame == 100 {
			cancel()
		}
		return pondFrames(frame)
	}}, "break when false")
	if _, err := s.Exec(ctx, "continue"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	same(t, "frame", s.World().Position().Frame, 100)
}
