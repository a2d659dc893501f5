package host

import (
	"slices"

	"github.com/dop251/goja"
)

// timeouts holds a turn's calls of setTimeout. Sim time stands still while a system
// runs, so they fire without delay, in the order due, for as long as the system awaits.
type timeouts struct {
	waiting []timeout
	now     float64
}

type timeout struct {
	id    int64
	due   float64
	fire  func() (goja.Value, error)
	stack []goja.StackFrame
}

const maxTimeouts = 10_000

// setTimeout takes the id that the prelude has chosen, and then the script's arguments.
func (r *runner) setTimeout(call goja.FunctionCall) goja.Value {
	id, function := call.Argument(0), r.js.callable(call.Argument(1), "setTimeout")
	t := &r.turn.timeouts
	if len(t.waiting) == maxTimeouts {
		throw("%d timers are waiting, which is the limit", maxTimeouts)
	}
	arguments := slices.Clone(call.Arguments[min(3, len(call.Arguments)):])
	next := timeout{id: id.ToInteger(), due: t.now, stack: r.js.stack(), fire: func() (goja.Value, error) {
		return function(goja.Undefined(), arguments...)
	}}
	if delay := call.Argument(2).ToFloat(); delay > 0 {
		next.due += delay
	}
	at := len(t.waiting)
	for at > 0 && t.waiting[at-1].due > next.due {
		at--
	}
	t.waiting = slices.Insert(t.waiting, at, next)
	return id
}

func (r *runner) clearTimeout(call goja.FunctionCall) goja.Value {
	id := call.Argument(0).ToInteger()
	r.turn.timeouts.waiting = slices.DeleteFunc(r.turn.timeouts.waiting, func(t timeout) bool { return t.id == id })
	return nil
}

// next takes the timer that is due first, or returns nil.
func (t *timeouts) next() func() (goja.Value, error) {
	if len(t.waiting) == 0 {
		return nil
	}
	first := t.waiting[0]
	t.waiting, t.now = t.waiting[1:], first.due
	return first.fire
}

func (r *runner) dropTimeouts() {
	if waiting := r.turn.timeouts.waiting; len(waiting) > 0 && r.warnings.once(nil, "timer") {
		r.warnings.warn(r.js.program.Locate(waiting[0].stack),
			"this timer will never fire: a timer ends with its system, unless that awaits it. To act later, ask for Res(TimerRes) and call its delay(seconds, callback)")
	}
}
