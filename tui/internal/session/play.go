package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
)

// Tick is the least time from one picture to the next, and the duration of a frame that is played.
const Tick = time.Second / 60

// NormalPace is the name of the pace at which sim time keeps up with the clock.
const NormalPace = "1×"

// A pace is how fast play goes. It never changes a frame's duration.
type pace struct {
	name string
	unit history.Unit
	// speed is in sim seconds, systems, rows or lines a second.
	speed float64
}

var paces = []pace{
	{"1 line/s", history.ByLine, 1}, {"4 lines/s", history.ByLine, 4},
	{"1 row/s", history.ByRow, 1}, {"4 rows/s", history.ByRow, 4},
	{"1 system/s", history.BySystem, 1}, {"3 systems/s", history.BySystem, 3}, {"10 systems/s", history.BySystem, 10},
	{"1/32×", history.ByFrame, 1. / 32}, {"1/8×", history.ByFrame, 1. / 8}, {"1/4×", history.ByFrame, 1. / 4}, {"1/2×", history.ByFrame, 1. / 2},
	{NormalPace, history.ByFrame, 1}, {"2×", history.ByFrame, 2}, {"4×", history.ByFrame, 4}, {"8×", history.ByFrame, 8}, {"32×", history.ByFrame, 32},
}

// Ticks is the message that so many of them have passed.
type Ticks int

// A pacer turns ticks into sim time that is owed. It counts whole ticks, so that
// a timer's jitter never reaches the frames.
type pacer struct {
	index int
	// ticks have passed since play last went on.
	ticks Ticks
	owed  time.Duration
}

func newPacer() pacer {
	return pacer{index: slices.IndexFunc(paces, func(p pace) bool { return p.name == NormalPace })}
}

func (p *pacer) pace() pace { return paces[p.index] }

// Tick lets time pass.
func (s *Session) Tick(ticks Ticks) {
	const maxTicks = 30 // A longer gap means that the program was suspended.
	s.pacer.ticks = min(s.pacer.ticks+ticks, maxTicks)
}

// Play plays on from the next tick.
func (s *Session) Play(now time.Time) {
	s.playing, s.pacer.ticks, s.pacer.owed = true, 0, 0
	s.held.SetPaused(false, now)
	s.CancelLookup()
}

// Pause stops playing.
func (s *Session) Pause(now time.Time) {
	if s.playing {
		s.playing = false
		s.held.SetPaused(true, now)
		s.forgetLookups()
	}
}

// Faster changes the pace by some notches, which may be negative.
func (s *Session) Faster(notches int) {
	slowest := slices.IndexFunc(paces, func(p pace) bool { return p.unit != history.ByLine || s.status.HasLines })
	s.pacer.index, s.pacer.owed = max(slowest, min(s.pacer.index+notches, len(paces)-1)), 0
}

// playingFrames reports whether positions go by too quickly to look at one.
func (s *Session) playingFrames() bool { return s.playing && s.pacer.pace().unit == history.ByFrame }

// nextPlay returns a task that plays what is due.
func (s *Session) nextPlay(now time.Time) (task, bool) {
	if !s.playing {
		return task{}, false
	}
	ticks, pace := s.pacer.ticks, s.pacer.pace()
	s.pacer.ticks = 0
	s.pacer.owed += time.Duration(float64(ticks) * float64(Tick) * pace.speed)
	if s.pacer.owed <= 0 {
		return task{}, false
	}
	taskInput, owed := s.takeInput(now), s.pacer.owed
	if pace.unit == history.ByFrame {
		taskInput.played = Tick
	}
	// A real delay makes one long frame, as it would in a game.
	if ticks > 3 && pace.name == NormalPace && s.canCatchUp() {
		taskInput.played = time.Duration(ticks) * Tick
	}
	s.pacer.owed = 0
	return task{doing: "playing", kind: playback, run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		outcome, stop := taskInput.deliver(ctx, t), ""
		// Frames that take too long are not played later, so the sim slows down.
		for deadline := time.Now().Add(time.Duration(min(max(ticks, 1), 2)) * Tick * 3 / 4); outcome.Err == nil && stop == "" && owed > 0; {
			stop, outcome.Err = t.Play(ctx, pace.unit, 1)
			owed -= cost(t, pace.unit)
			if time.Now().After(deadline) {
				break
			}
		}
		outcome.News = cmp.Or(stop, outcome.News)
		outcome.then = func() {
			s.pacer.owed, s.bySystem = min(owed, 0), isWithinFrame(pace.unit) || stop != ""
			if stop != "" {
				s.Pause(now)
			}
		}
		return outcome
	}}, true
}

// cost is what the unit that has just been played counts for against a pace's speed.
func cost(t *debugger.Timeline, unit history.Unit) time.Duration {
	if isWithinFrame(unit) {
		return time.Second
	}
	frame, _ := t.Frame(t.World().Position().Frame)
	return min(frame.Duration, time.Second)
}

// canCatchUp reports whether fixed steps are cheap. If they are what holds the
// frames up, more of them in a frame would only make it worse.
func (s *Session) canCatchUp() bool {
	var took time.Duration
	for _, system := range s.timeline.World().Systems() {
		if system.Schedule.Fixed() {
			took += system.Took()
		}
	}
	return took < Tick/8
}
