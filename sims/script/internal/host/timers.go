package host

import (
	"slices"

	"github.com/dop251/goja"
)

// timers holds a turn's calls of setTimeout. Sim time stands still while a system
// runs, so they fire without delay, in the order due, for as long as the system awaits.
type timers struct {
	waiting []timer
	now     float64
	made    int64
}

type timer struct {
	id    int64
	due   float64
	fire  func() error
	stack []goja.StackFrame
}

const mostTimers = 10_000

func (h *host) setTimeout(call goja.FunctionCall) goja.Value {
	function, ok := goja.AssertFunction(call.Argument(0))
	t := &h.turn.timers
	switch {
	case !ok:
		throw("setTimeout needs a function, not %s", h.show(call.Argument(0)))
	case len(t.waiting) == mostTimers:
		throw("%d timers are waiting, which is the limit", mostTimers)
	}
	arguments := slices.Clone(call.Arguments[min(2, len(call.Arguments)):])
	t.made++
	next := timer{id: t.made, due: t.now, stack: h.stack(), fire: func() error {
		_, err := function(goja.Undefined(), arguments...)
		return err
	}}
	if delay := call.Argument(1).ToFloat(); delay > 0 {
		next.due += delay
	}
	at := len(t.waiting)
	for at > 0 && t.waiting[at-1].due > next.due {
		at--
	}
	t.waiting = slices.Insert(t.waiting, at, next)
	return h.vm.ToValue(next.id)
}

func (h *host) clearTimeout(call goja.FunctionCall) goja.Value {
	id := call.Argument(0).ToInteger()
	h.turn.timers.waiting = slices.DeleteFunc(h.turn.timers.waiting, func(t timer) bool { return t.id == id })
	return nil
}

// next takes the timer that is due first, or returns nil.
func (t *timers) next() func() error {
	if len(t.waiting) == 0 {
		return nil
	}
	first := t.waiting[0]
	t.waiting, t.now = t.waiting[1:], first.due
	return first.fire
}

func (h *host) dropTimers() {
	if waiting := h.turn.timers.waiting; len(waiting) > 0 && h.once(nil, "timer") {
		h.warn(h.program.Locate(waiting[0].stack),
			"this timer will never fire: a timer ends with its system, unless that awaits it. To act later, count Time.delta down in a component")
	}
}
