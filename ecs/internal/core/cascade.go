package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// An operation runs its observers, makes its change, and then applies the observers'
// commands. Each of those is an operation too, so one command can start a cascade:
//
//	operation := a.beginOperation()
//	a.runObserver(…)          // once for each observer; their commands wait in the queue
//	a.endOperation(operation) // applies those commands, and takes them off the queue

const (
	// maxCascadeDepth is the longest chain of observers that each set off the next.
	maxCascadeDepth = 64
	// maxCascadeRuns is the most runs of observers that one command of a system can cause.
	maxCascadeRuns = 1_000_000
)

// A cascade is the state of the observers that are under way.
type cascade struct {
	// enabled is set once there is an observer. Until then, changes skip all of this.
	enabled bool
	// runs is a stack of the runs that are in progress, or whose commands are still to be applied.
	runs []observerRun
	// actor is the run that is in progress or whose commands are being applied: its
	// index plus one, or zero for the system whose turn it is.
	actor   int
	onActor func(observer string)
	// count is the number of runs since the cascade began.
	count int
	// dropped is set once the cascade has passed a limit.
	dropped bool
	// stopped is set when an observer has stopped the current trigger.
	stopped bool
}

// An observerRun is one run of one observer.
type observerRun struct {
	observer *System
	trigger  Trigger
	// cause is the actor whose change set it off, and depth the length of that chain.
	cause, depth int
	// note is the id of its Observed note, or zero if none was told.
	note int
	// Its commands lie between from and to.
	from, to mark
}

// current returns the run that is acting, or nil.
func (c *cascade) current() *observerRun {
	if c.actor == 0 {
		return nil
	}
	return &c.runs[c.actor-1]
}

// dropping reports whether the commands that are being applied belong to a cascade that has passed a limit.
func (c *cascade) dropping() bool { return c.dropped && c.actor != 0 }

// actor returns who is responsible for what happens now: an observer, the system whose turn it is, or nil.
func (a *App) actor() *System {
	if run := a.cascade.current(); run != nil {
		return run.observer
	}
	return a.system
}

// OnActor sets the function to call whenever the actor changes. It gets an observer's label, or "" for the system.
func (a *App) OnActor(report func(observer string)) { a.cascade.onActor = report }

func (a *App) setActor(actor int) {
	c := &a.cascade
	c.actor = actor
	if c.onActor != nil && actor == 0 {
		c.onActor("")
	} else if c.onActor != nil {
		c.onActor(c.current().observer.Label)
	}
}

// An operation remembers how much was under way when it began.
type operation struct {
	runs     int
	commands mark
}

func (a *App) beginOperation() operation {
	if a.cascade.actor == 0 {
		a.cascade.count, a.cascade.dropped = 0, false
	}
	return operation{len(a.cascade.runs), a.commands.mark()}
}

// endOperation applies the commands of the operation's observers, in the order in which they ran.
func (a *App) endOperation(op operation) {
	c := &a.cascade
	if len(c.runs) == op.runs {
		return
	}
	outer := c.actor
	for i := op.runs; i < len(c.runs); i++ {
		a.setActor(i + 1)
		a.commands.applyBetween(c.runs[i].from, c.runs[i].to)
	}
	a.setActor(outer)
	a.commands.truncate(op.commands)
	c.runs = c.runs[:op.runs]
}

// runObserver runs one observer, and leaves its commands in the queue. cause is the id
// of the note that tells of what set it off.
func (a *App) runObserver(s *System, trigger Trigger, cause int) {
	w, c, commands := a.world, &a.cascade, &a.commands
	state := w.stateOf(s)
	state.Outcome, state.SkippedBy = trace.Skipped, 0
	if state.Disabled || c.dropped {
		return
	}
	run := observerRun{observer: s, trigger: trigger, cause: c.actor, depth: 1, from: commands.mark()}
	if outer := c.current(); outer != nil {
		run.depth = outer.depth + 1
	}
	c.count++
	if run.depth > maxCascadeDepth || c.count > maxCascadeRuns {
		a.dropCascade(run)
		return
	}

	a.noteEffect(Effect{Observer: s})
	c.runs = append(c.runs, run)
	index := len(c.runs) - 1
	a.setActor(index + 1)
	suspended := a.enterObserver(s)
	if len(s.Conditions) == 0 || a.conditionsHold(s, state) {
		c.runs[index].note = a.noteObserver(run, cause)
		a.runSystem(s, state)
		state.LastRun = suspended.lastRun(w.progress.Tick)
	}
	a.leaveObserver(suspended)
	a.setActor(run.cause)

	c.runs[index].to = commands.mark()
	if c.runs[index].to == run.from {
		c.runs = c.runs[:index]
	}
}

// A suspension holds what an observer interrupts, to be put back afterwards.
type suspension struct {
	running   *System
	tick      storage.Tick
	midSystem bool
	observing int
	base      int
	applying  bool
}

// enterObserver sets the world up for an observer, as takeTurn does for a system.
func (a *App) enterObserver(s *System) suspension {
	w, commands := a.world, &a.commands
	suspended := suspension{
		running: a.Running(), tick: w.progress.Tick, midSystem: w.progress.Tick%2 == 0,
		observing: w.observing, base: commands.base, applying: commands.applying,
	}
	a.setRunning(s)
	commands.base, commands.applying = len(commands.queue), false
	// A spawn is complete when its hooks run, so they alone may change the structure.
	if s.On.Kind != declare.OnSpawn {
		w.observing++
	}
	// A hook adds nothing to the world's state, not even a tick.
	if s.Index != noIndex {
		w.progress.Tick++
	}
	return suspended
}

func (a *App) leaveObserver(suspended suspension) {
	w := a.world
	a.setRunning(suspended.running)
	a.commands.base, a.commands.applying = suspended.base, suspended.applying
	w.loops, w.parallel, w.observing = 0, false, suspended.observing
	if suspended.midSystem {
		// The interrupted system goes on at its own tick, and is told of the observer's writes in its next run.
		w.progress.Tick = suspended.tick
	} else {
		w.progress.Tick |= 1
	}
}

// lastRun returns the tick up to which an observer has seen all changes. A system that it has
// interrupted may make more changes at its own tick, so that tick does not count as seen.
func (s suspension) lastRun(now storage.Tick) storage.Tick {
	if s.midSystem {
		return s.tick - 1
	}
	return now
}

// dropCascade ends a cascade at a run that would pass a limit. That is an error of
// the system that began it.
func (a *App) dropCascade(next observerRun) {
	c := &a.cascade
	problem := fmt.Sprintf("set off a chain of more than %d observers", maxCascadeDepth)
	if next.depth <= maxCascadeDepth {
		problem = fmt.Sprintf("set off more than %d runs of observers", maxCascadeRuns)
	}
	err := fmt.Errorf("one change %s, so the rest were dropped: %s. Let an observer stop when there is nothing left to do",
		problem, c.describeChain(next))
	actor := c.actor
	c.dropped, c.actor = true, 0
	a.fail(err)
	c.actor = actor
}

// describeChain writes the observers that led to a run, first to last. It leaves out the middle of a long chain.
func (c *cascade) describeChain(last observerRun) string {
	var links []string
	for run := last; ; run = c.runs[run.cause-1] {
		links = append(links, run.observer.On.String()+" "+run.observer.Label)
		if run.cause == 0 {
			break
		}
	}
	slices.Reverse(links)
	if omitted := len(links) - 8; omitted > 1 {
		links = slices.Replace(links, 6, 6+omitted, fmt.Sprintf("(%d more)", omitted))
	}
	return strings.Join(links, " → ")
}

// noteObserver tells the listener that an observer runs, and returns the note's id.
func (a *App) noteObserver(run observerRun, cause int) int {
	if !a.mayNote(trace.Observed, true) {
		return 0
	}
	note := trace.Note{
		Kind: trace.Observed, Subject: run.observer.On.String(), Entity: run.trigger.Entity, Source: run.observer.Source, Cause: cause,
	}
	if cause == 0 && run.cause != 0 {
		note.Cause = a.cascade.runs[run.cause-1].note
	}
	if note.Entity != 0 {
		note.Text = a.world.Label(note.Entity)
	}
	return a.tellCause(note)
}
