package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

// input is what the user has in store for the next new frame.
type input struct {
	held *keymap.Held
	rate int // an index of rates
	lag  bool
	// live is set once the user has given something that history cannot have
	// known, so that going forwards from the past has to start a new future.
	live bool
	// rewound is set while held may disagree with what the sim has down.
	rewound bool
	feed    *feed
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
	// A lone modifier is on its way to one of the sandbox's own keys.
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
	if !s.live || !s.facts.InPast {
		return false
	}
	s.live, s.lag = false, false
	s.held.Reset(s.facts.Down, now)
	return true
}

// CycleRate goes on to the next simulated frame rate.
func (s *Session) CycleRate() { s.rate, s.live = (s.rate+1)%len(rates), true }

// Lag makes the next new frame last a [LagSpike].
func (s *Session) Lag() { s.lag, s.live = true, true }

// followHistory makes the held keys those of the moment that a move through known history has led to.
func (s *Session) followHistory(before Facts, now time.Time) {
	moved := s.facts.Position != before.Position
	s.rewound = s.rewound || moved && (s.facts.InPast || before.InPast && !s.feed.tookInput())
	if s.rewound && len(s.tasks) == 0 {
		if s.rewound = false; !s.live {
			s.held.Reset(s.facts.Down, now)
			s.feed.clear()
		}
	}
}

// A supply is the input of one task. It is taken when the task is asked for, so
// that in a burst of keys each step sees those that came before it.
type supply struct {
	feed      *feed
	events    []ecs.InputEvent
	rate      int
	lag, live bool
	// played is the duration of a frame that is played at no simulated rate.
	played time.Duration
}

func (s *Session) takeSupply(now time.Time) supply {
	taken := supply{feed: s.feed, events: s.held.Take(now), rate: s.rate, lag: s.lag, live: s.live}
	s.lag, s.live = false, false
	return taken
}

// deliver hands the supply to the feed. In the past it either starts a new future or is dropped.
func (p supply) deliver(ctx context.Context, t *debug.Timeline) (outcome Outcome) {
	switch past := t.Overview().InPast; {
	case past && p.live:
		outcome = Outcome{News: forkNews(t), Err: t.Fork(ctx)}
	case past:
		p.events = nil
	}
	p.feed.mutex.Lock()
	defer p.feed.mutex.Unlock()
	p.events, p.lag = append(p.feed.next.events, p.events...), p.lag || p.feed.next.lag
	p.feed.next = p
	return outcome
}

// A feed tells the timeline the duration and input of each new frame.
type feed struct {
	run   *launch.Run
	mutex sync.Mutex
	next  supply
}

func (f *feed) frame(number int) inspect.Frame {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	frame := f.run.Frame(number)
	frame.Duration, frame.Input = f.next.duration(f.run, number), append(frame.Input, f.next.events...)
	f.next.events, f.next.lag, f.next.played = nil, false, min(f.next.played, Tick)
	return frame
}

func (p supply) duration(run *launch.Run, frame int) time.Duration {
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

func (f *feed) holdsKeys() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.ContainsFunc(f.next.events, func(e ecs.InputEvent) bool { return e.Key != "" })
}

// tookInput reports whether the latest supply was live.
func (f *feed) tookInput() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.next.live
}

func (f *feed) clear() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.next = supply{}
}
