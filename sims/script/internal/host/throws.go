package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// This file finds the statement that an error comes from, while a debugger follows the script.

// noteThrow finds the statement in the error's stack. An async function that throws something other
// than an Error gives no stack, and then the latest throw statement counts.
func (t *tracer) noteThrow(stack []goja.StackFrame) {
	if t.watch == nil || t.watch.Threw == nil {
		return
	}
	var chain []*bundle.Statement
	within := map[goja.StackFrame]*bundle.Statement{} // A deep recursion has few different frames.
	for _, frame := range stack {
		if _, known := within[frame]; !known {
			within[frame] = t.js.program.StatementAt(frame)
		}
		if within[frame] != nil {
			chain = append(chain, within[frame])
		}
	}
	for i, statement := range chain {
		if thrower, ran := t.latestRun(statement, len(chain)-1-i); ran {
			t.watch.Threw(thrower)
			return
		}
	}
	if t.latestThrow.Index > 0 {
		t.watch.Threw(t.latestThrow)
	}
}

// latestRun prefers a run at the given depth, since a recursion may have run the same statement again in a deeper call.
func (t *tracer) latestRun(statement *bundle.Statement, depth int) (latest trace.Statement, ran bool) {
	if latest, ran = t.latest[statementAtDepth{statement, depth}]; ran {
		return latest, true
	}
	for key, run := range t.latest {
		if key.statement == statement && run.Index > latest.Index {
			latest = run
		}
	}
	return latest, latest.Index > 0
}
