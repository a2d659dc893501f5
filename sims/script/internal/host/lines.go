package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// A tracer follows the script from statement to statement for a debugger. The script's
// hooks report to it (see package bundle), and it keeps track of who has called whom.
type tracer struct {
	*common

	// watch is nil while nobody follows the script. watches counts how often it has been replaced.
	watch   *trace.LineWatch
	watches int
	// count is the number of statements that have begun.
	count int
	// running is the call whose code runs now, or nil.
	running *call
	// latest has the latest run of each statement at each depth, for finding the one that has thrown.
	latest map[statementAtDepth]trace.Statement
	// latestThrow is the latest throw that has run.
	latestThrow trace.Statement
	// exports has the latest value of each local, so that the next can share memory with it.
	exports map[string]value.Value
}

type statementAtDepth struct {
	statement *bundle.Statement
	depth     int
}

// A call is one call of one of the script's functions.
type call struct {
	tracer *tracer
	// watch is the tracer's count of watches when the other fields were set. A generator's call can outlast a watch.
	watch int
	// frame and actor give it a name.
	frame goja.StackFrame
	actor *system

	// caller has made this call, at the place calledAt. It is nil for a call that the engine has made.
	caller   *call
	calledAt trace.Source
	depth    int
	// isActive is false once it has returned, and while it waits. Control then goes back to resumedBy.
	isActive  bool
	resumedBy *call
	// at is the statement that it has come to.
	at    trace.Statement
	trail trail
}

// WatchLines implements inspect.Runtime.
func (h *host) WatchLines(watch *trace.LineWatch) {
	t := h.runner.tracer
	*t = tracer{common: t.common, watch: watch, watches: t.watches + 1}
	var begin func() bundle.Call
	if watch != nil {
		t.latest, t.exports = map[statementAtDepth]trace.Statement{}, map[string]value.Value{}
		begin = func() bundle.Call { return &call{tracer: t} }
	}
	check(t.js.instanceOf(t.js.program).Follow(begin))
}

// slack is the factor by which a turn's time limit grows, since a turn that is followed is slower.
func (t *tracer) slack() int {
	switch {
	case t.watch == nil:
		return 1
	case t.watch.Repeats:
		return 30
	}
	return 3
}

// beginTurn is called when a system or an observer begins. After end, the statement that was running before runs again.
func (t *tracer) beginTurn() (end func()) {
	running, acting := t.running, t.engine.LetAct(trace.Statement{})
	t.latestThrow = trace.Statement{}
	return func() {
		t.running = running
		t.engine.LetAct(acting)
	}
}

// Report implements bundle.Call.
func (c *call) Report(hook *bundle.Hook) (wantsValues bool) {
	t := c.tracer
	if !c.isActive || c.watch != t.watches {
		c.activate(hook)
	}
	t.running = c
	switch hook.Event {
	case bundle.Reaches, bundle.Repeats:
		return c.reach(hook)
	case bundle.Leaves:
		c.isActive, t.running, c.resumedBy = false, c.resumedBy, nil
	}
	if t.watch.Acts != nil {
		t.engine.LetAct(t.running.statement())
	}
	if hook.Event == bundle.Leaves || hook.Event == bundle.Resumes || t.count >= t.watch.DescribesUpTo {
		return false
	}
	c.trail.note(hook)
	return len(hook.Targets) > 0
}

// statement returns the statement that a call has come to. If it has run none yet, that is its caller's.
func (c *call) statement() trace.Statement {
	for c != nil && c.at.Index == 0 {
		c = c.resumedBy
	}
	if c == nil {
		return trace.Statement{}
	}
	return c.at
}

// activate begins a call, or goes on with one after an await or a yield.
func (c *call) activate(hook *bundle.Hook) {
	t := c.tracer
	isNew := c.watch != t.watches
	if isNew {
		*c = call{tracer: t, watch: t.watches, frame: t.js.frame(), actor: t.turn.system, trail: trail{isPartial: hook.Event != bundle.Enters}}
	}
	c.isActive, c.resumedBy = true, t.running
	// The caller of a generator is the code that asks it for a value. An async function keeps its first caller.
	if t.running != nil && (isNew || hook.Routine.IsGenerator) {
		c.caller, c.calledAt, c.depth = t.running, t.running.statement().Source, t.running.depth+1
	}
}

// reach counts a statement, and reports whether the debugger wants to look at it.
func (c *call) reach(hook *bundle.Hook) bool {
	t, s := c.tracer, hook.Statement
	t.count++
	c.at = trace.Statement{Index: t.count, Source: s.From, BeginsLine: s.BeginsLine, Depth: c.depth, Function: hook.Routine.Number}
	if t.count <= t.watch.DescribesUpTo {
		c.trail.note(hook)
	}
	if t.watch.Threw != nil {
		t.latest[statementAtDepth{s, c.depth}] = c.at
		if s.IsThrow {
			t.latestThrow = c.at
		}
	}
	if t.watch.Acts != nil {
		t.engine.LetAct(c.at)
	}
	return t.watch.Before != nil && t.watch.Before(c.at)
}

// Take implements bundle.Call.
func (c *call) Take(hook *bundle.Hook, values []goja.Value) {
	t := c.tracer
	t.js.mirror.WithRoom(func() {
		if hook.Event != bundle.Reaches && hook.Event != bundle.Repeats {
			c.trail.keep(hook, t.results(hook, values))
			return
		}
		locals := func(name string) (value.Value, bool) { return t.local(hook, values, name) }
		t.watch.Look(c.at, locals, func() trace.Line { return c.describe(hook, values) })
	})
}
