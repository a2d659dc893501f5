package core

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Position is a point between two systems: in some frame, after some number of
// its turns. Frame 0 is Startup.
type Position struct{ Frame, Turn int }

// Compare returns -1, 0 or 1 as p is before, at or after other.
func (p Position) Compare(other Position) int {
	if p.Frame != other.Frame {
		return max(-1, min(1, p.Frame-other.Frame))
	}
	return max(-1, min(1, p.Turn-other.Turn))
}

// progress is how far the run has come.
type progress struct {
	Position
	Clock Clock
	// Tick is even while a system runs, and odd from then until the next one does.
	Tick       storage.Tick
	frameTick  storage.Tick
	stepsEnded bool
}

// A Phase is a moment at which the clock changes.
type Phase uint8

// The phases of a frame. Each fixed step has its own StepBegins.
const (
	FrameBegins Phase = iota
	StepBegins
	StepsEnd
)

// A Turn is one system's place in a frame.
type Turn struct {
	System *System
	// Step counts the frame's fixed steps from 1, and is 0 outside them.
	Step int
}

// Position returns where the cursor stands.
func (w *World) Position() Position { return w.progress.Position }

// Clock returns the world's clock.
func (w *World) Clock() *Clock { return &w.progress.Clock }

// Tick returns the moment that it is.
func (w *World) Tick() storage.Tick { return w.progress.Tick }

// Turns returns the number of turns in this frame.
func (w *World) Turns() int { return w.order.Turns(w.progress.Frame, w.progress.Clock.Steps) }

// Turns returns the number of turns in a frame with that many fixed steps.
func (o *Order) Turns(frame, steps int) int {
	if frame == 0 {
		return len(o.Between(Startup, Startup))
	}
	return len(o.Between(First, Last)) + (steps-1)*len(o.Between(FixedPreUpdate, FixedPostUpdate))
}

// FrameEnded reports whether the cursor stands after the frame's last system.
func (w *World) FrameEnded() bool { return w.progress.Turn == w.Turns() }

// Turn returns the i'th turn of this frame.
func (w *World) Turn(i int) Turn {
	if w.progress.Frame == 0 {
		return Turn{System: w.order.Systems[i]}
	}
	first, fixed := w.order.Between(First, First), w.order.Between(FixedPreUpdate, FixedPostUpdate)
	if i < len(first) {
		return Turn{System: first[i]}
	}
	i -= len(first)
	if inSteps := w.progress.Clock.Steps * len(fixed); i >= inSteps {
		return Turn{System: w.order.Between(PreUpdate, Last)[i-inSteps]}
	}
	return Turn{fixed[i%len(fixed)], i/len(fixed) + 1}
}

// NextTurn returns the turn that Step would take, given the same duration. Its
// system is nil if the frame that would begin has none.
func (w *World) NextTurn(duration time.Duration) Turn {
	if !w.FrameEnded() {
		return w.Turn(w.progress.Turn)
	}
	next := World{progress: w.progress, order: w.nextOrder}
	next.progress.Position = Position{Frame: w.progress.Frame + 1}
	if next.progress.Clock.beginFrame(duration); next.FrameEnded() {
		return Turn{}
	}
	return next.Turn(0)
}

// Step gives the next system its turn. At the end of a frame it first begins a
// new one, of that duration. The App must have started.
func (a *App) Step(duration time.Duration) {
	w := a.world
	a.failures = nil
	if w.FrameEnded() {
		a.beginFrame(duration)
	}
	if !w.FrameEnded() {
		turn := w.Turn(w.progress.Turn)
		w.progress.Turn++
		if turn.Step > w.progress.Clock.Begun {
			a.beginStep()
		} else if turn.System.Schedule > FixedPostUpdate {
			a.endSteps()
		}
		a.take(turn.System)
	}
	if w.FrameEnded() && w.progress.Frame > 0 {
		a.endSteps()
		a.fitTables()
	}
}

func (a *App) beginFrame(duration time.Duration) {
	w := a.world
	// Startup's burst of commands is not expected again; others get 1024 frames to return.
	if w.progress.Frame == 0 {
		a.commands.peak = 0
	}
	if w.progress.Frame%1024 == 0 {
		a.commands.trim()
	}
	w.order = w.nextOrder
	w.progress.Position = Position{Frame: w.progress.Frame + 1}
	w.progress.stepsEnded = false
	w.progress.Clock.beginFrame(duration)
	for _, channel := range a.channels {
		channel.beginFrame()
	}
	for _, log := range a.removals {
		if log != nil {
			log.beginFrame(w.progress.frameTick)
		}
	}
	w.progress.frameTick = w.progress.Tick
	a.onPhase(FrameBegins)
}

func (a *App) fitTables() {
	if !a.world.store.Fit() {
		return
	}
	// A query that is still aimed at a column's old memory would keep it alive.
	for _, s := range a.systems {
		for _, q := range s.Queries {
			q.aim()
		}
	}
}

func (a *App) beginStep() {
	a.world.progress.Clock.beginStep()
	for _, channel := range a.channels {
		channel.beginStep()
	}
	a.onPhase(StepBegins)
}

// endSteps leaves the fixed schedules. Steps that have no systems still go by.
func (a *App) endSteps() {
	progress := &a.world.progress
	if progress.stepsEnded {
		return
	}
	for progress.Clock.Begun < progress.Clock.Steps {
		a.beginStep()
	}
	progress.Clock.endSteps()
	progress.stepsEnded = true
	a.onPhase(StepsEnd)
}

// launch is there because time.Since reads one clock, where time.Now reads two.
var launch = time.Now()

// take runs one system and applies its commands, whatever goes wrong inside it.
func (a *App) take(s *System) {
	w := a.world
	state := &w.systems[s.Index]
	state.Outcome = Skipped
	if state.Disabled {
		return
	}
	began := time.Since(launch)
	a.system = s
	a.setRunning(s)
	a.notes.open()
	w.progress.Tick++
	ran := a.call(s, state)
	if ran {
		state.LastRun = w.progress.Tick
	}
	w.progress.Tick++
	w.loops, w.parallel = 0, false
	a.commands.Apply()
	a.closeNotes()
	a.setRunning(nil)
	a.system = nil
	s.Took = time.Since(launch) - began
}

// call reports whether the system's condition let it run.
func (a *App) call(s *System, state *SystemState) (ran bool) {
	defer func() {
		if thrown := recover(); thrown != nil {
			failure := caught(thrown)
			a.fail(failure.Err, failure.Source)
		}
	}()
	if s.Condition != nil && !s.Condition() {
		return false
	}
	ran, state.Outcome = true, Succeeded
	if err := s.Run(a.ctx); err != nil {
		a.fail(err, Source{})
	}
	return ran
}
