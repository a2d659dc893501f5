package core

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// progress is how far the run has come.
type progress struct {
	trace.Position
	Clock Clock
	// Tick is even while a system runs, and odd from then until the next one does.
	Tick storage.Tick
	// frameTick is the tick at which this frame began.
	frameTick storage.Tick
	// stepsEnded is set once this frame's fixed steps are over.
	stepsEnded bool
}

// A Phase is a moment in a frame at which the clock changes.
type Phase uint8

// The phases of a frame. Each fixed step has its own StepBegins.
const (
	FrameBegins Phase = iota
	StepBegins
	StepsEnd
)

// Position returns where the world stands.
func (w *World) Position() trace.Position { return w.progress.Position }

// Clock returns the world's clock.
func (w *World) Clock() *Clock { return &w.progress.Clock }

// Tick returns the current tick.
func (w *World) Tick() storage.Tick { return w.progress.Tick }

// ScheduleTime returns the delta and the elapsed time as a system sees them. During a fixed
// step they count fixed steps, and otherwise frames.
func (w *World) ScheduleTime() (delta, elapsed Span) {
	clock := &w.progress.Clock
	if clock.Begun > 0 && !w.progress.stepsEnded {
		return clock.Step, Span(clock.Total) * clock.Step
	}
	return clock.Delta, clock.Elapsed
}

// Step gives the next system its turn. At the end of a frame it first begins a
// new one, of that duration. The App must have started.
func (a *App) Step(duration time.Duration) {
	w := a.world
	a.failures = nil
	if w.FrameEnded() {
		a.beginFrame(duration)
		w.planTransitions()
	}
	if !w.FrameEnded() {
		turn := w.turns[w.progress.Turn]
		w.eraseGizmosBefore(w.progress.Turn)
		w.progress.Turn++
		if schedule := turn.System.Schedule; turn.Step > w.progress.Clock.Begun {
			a.beginStep()
		} else if schedule >= PreUpdate && schedule <= Last {
			a.endSteps()
		}
		a.takeTurn(turn.System)
		w.planTransitions()
	}
	if w.FrameEnded() && w.progress.Frame > 0 {
		a.endSteps()
		a.fitTables()
	}
}

// launch lets a turn be timed with time.Since, which is faster than time.Now.
var launch = time.Now()

// takeTurn runs one system and applies its commands, whatever goes wrong inside it.
func (a *App) takeTurn(s *System) {
	w := a.world
	state := &w.systems[s.Index]
	state.Outcome, state.SkippedBy = trace.Skipped, 0
	if state.Disabled {
		return
	}
	began := time.Since(launch)
	a.system = s
	a.setRunning(s)
	a.notes.open()

	w.progress.Tick++
	runs := a.conditionsHold(s, state)
	if runs {
		w.tally.systems[s.Index].Runs++
		w.rowWatch.open()
		a.runSystem(s, state)
		w.rowWatch.close()
		state.LastRun = w.progress.Tick
	}
	w.progress.Tick++

	// A panic may have left loops open.
	w.loops, w.parallel = 0, false
	a.commands.Apply()
	a.cutCycles()

	a.closeNotes()
	a.setRunning(nil)
	a.system = nil
	a.noteTime(s, runs, time.Since(launch)-began)
}

// runSystem calls a system's function, and reports its error or its panic.
func (a *App) runSystem(s *System, state *SystemState) {
	defer a.recoverFailure()
	state.Outcome = trace.Succeeded
	if err := s.Run(a.ctx); err != nil {
		a.fail(err)
	}
}

func (a *App) beginFrame(duration time.Duration) {
	w := a.world
	a.commands.trim(w.progress.Frame)
	w.order = w.nextOrder
	w.progress.Position = trace.Position{Frame: w.progress.Frame + 1}
	w.progress.stepsEnded, w.tally.traffic = false, Traffic{}
	w.progress.Clock.beginFrame(duration, w.builtin.timeScale(w))
	w.turns = a.turnCache.frameTurns(w.order, w.progress.Clock.Steps)
	w.eraseGizmos(outsideTurns)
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

// fitTables lets the tables that have grown in this frame give back their spare memory.
func (a *App) fitTables() {
	if !a.world.store.Fit() {
		return
	}
	// A query that still points at a column's old memory would keep it alive.
	for _, s := range a.systems {
		for _, q := range s.Queries {
			q.updateAddresses()
		}
	}
}
