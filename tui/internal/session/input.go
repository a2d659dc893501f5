package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// input is what the user has given for the next new frame.
type input struct {
	held *keymap.Held
	rate int // an index of rates
	lag  bool
	// live is set once the user has given new input. Going forwards from the past then starts a new future.
	live bool
	// rewound is set after a move through history, until held has been set to the keys of that moment.
	rewound     bool
	frameSource *frameSource
}

// rates are the simulated frame rates, as cycles of durations. The first is none.
var rates = []struct {
	name  string
	cycle []time.Duration
}{
	{"", nil},
	{"10 fps", []time.Duration{time.Second / 10}},
	{"30 fps", []time.Duration{time.Second / 30}},
	{"60 fps", []time.Duration{time.Second / 60}},
	{"144 fps", []time.Duration{time.Second / 144}},
	{"jittery", milliseconds(9, 21, 5, 38, 14, 7, 52, 16, 4, 11, 29, 6, 18, 71, 8, 13, 24)},
}

func milliseconds(counts ...time.Duration) []time.Duration {
	for i := range counts {
		counts[i] *= time.Millisecond
	}
	return counts
}

// LagSpike is long enough to meet both the clamp and the cap.
const LagSpike = 400 * time.Millisecond

// Stroke gives the sim a key.
func (s *Session) Stroke(stroke keymap.Stroke, now time.Time) {
	s.held.Stroke(stroke, now)
	// A lone modifier starts no new future, since it is mostly the Shift of one of the sandbox's keys.
	s.live = s.live || stroke.Name != "" && stroke.Code != ""
}

// Gesture gives the sim what the mouse did at a point of the world.
func (s *Session) Gesture(gesture keymap.Gesture, x, y float64) {
	s.held.Gesture(gesture, x, y)
	s.live = s.live || gesture.Kind == ecs.Press || gesture.Kind == ecs.Scroll
}

// ReleaseKeys lets go of all that the sim has down.
func (s *Session) ReleaseKeys() { s.held.ReleaseAll() }

// DropInput takes back what would start a new future, and reports whether there was any.
func (s *Session) DropInput(now time.Time) bool {
	if !s.live || !s.status.InPast {
		return false
	}
	s.live, s.lag = false, false
	s.held.Reset(s.status.Down, now)
	return true
}

// CycleRate goes on to the next simulated frame rate.
func (s *Session) CycleRate() { s.rate, s.live = (s.rate+1)%len(rates), true }

// Lag makes the next new frame last a [LagSpike].
func (s *Session) Lag() { s.lag, s.live = true, true }

// followHistory makes the held keys those of the moment that a move through known history has led to.
func (s *Session) followHistory(before Status, now time.Time) {
	moved := s.status.Position != before.Position
	s.rewound = s.rewound || moved && (s.status.InPast || before.InPast && !s.frameSource.wasLive())
	if s.rewound && len(s.tasks) == 0 {
		s.rewound = false
		if !s.live {
			s.held.Reset(s.status.Down, now)
			s.frameSource.clear()
		}
	}
}

// A taskInput is the input of one task. It is taken when the task is asked for, so
// that in a burst of keys each step sees those that came before it.
type taskInput struct {
	frameSource *frameSource
	events      []ecs.InputEvent
	rate        int
	lag, live   bool
	// played is the duration of a frame that is played at no simulated rate.
	played time.Duration
}

func (s *Session) takeInput(now time.Time) taskInput {
	taken := taskInput{frameSource: s.frameSource, events: s.held.Take(now), rate: s.rate, lag: s.lag, live: s.live}
	s.lag, s.live = false, false
	return taken
}

// deliver hands the taskInput to the frameSource. In the past it either starts a new future or is dropped.
func (p taskInput) deliver(ctx context.Context, t *debugger.Timeline) (outcome Outcome) {
	switch past := t.Overview().InPast; {
	case past && p.live:
		outcome = Outcome{News: forkNews(t), Err: t.Fork(ctx)}
	case past:
		p.events = nil
	}
	p.frameSource.mutex.Lock()
	defer p.frameSource.mutex.Unlock()
	p.events, p.lag = append(p.frameSource.next.events, p.events...), p.lag || p.frameSource.next.lag
	p.frameSource.next = p
	return outcome
}

// A frameSource tells the timeline the duration and input of each new frame.
type frameSource struct {
	run   *launch.Run
	mutex sync.Mutex
	next  taskInput
}

func (f *frameSource) frame(number int) inspect.Frame {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	frame := f.run.Frame(number)
	frame.Duration, frame.Input = f.next.duration(f.run, number), append(frame.Input, f.next.events...)
	f.next.events, f.next.lag, f.next.played = nil, false, min(f.next.played, Tick)
	return frame
}

func (p taskInput) duration(run *launch.Run, frame int) time.Duration {
	switch cycle := rates[p.rate].cycle; {
	case p.lag:
		return LagSpike
	case cycle != nil:
		return cycle[frame%len(cycle)]
	case p.played > 0 && len(run.Spec.Durations) == 0:
		return p.played
	}
	return run.Frame(frame).Duration
}

func (f *frameSource) holdsKeys() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.ContainsFunc(f.next.events, func(e ecs.InputEvent) bool { return e.Key != "" })
}

// wasLive reports whether the latest taskInput was live.
func (f *frameSource) wasLive() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.next.live
}

func (f *frameSource) clear() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.next = taskInput{}
}
