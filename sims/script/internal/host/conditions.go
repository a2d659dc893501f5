package host

import (
	"cmp"
	"fmt"

	"github.com/dop251/goja"
)

// A condition decides whether a system takes its turn.
type condition struct {
	// attach gives it to a system. Each system gets its own arguments for the condition.
	attach func(*system)
}

func (ss *systems) exportConditions(m *module) {
	m.addFunctions(methods{
		"defineCondition(parameters, test)": func(call goja.FunctionCall) goja.Value {
			at := ss.js.here()
			return wrap(ss.js, ss.scripted(cmp.Or(ss.js.variableAtOrAbove(at), at.WithoutColumn()), ss.function(call, "defineCondition", "condition")), nil)
		},
		"every(seconds)": func(call goja.FunctionCall) goja.Value {
			seconds := call.Argument(0)
			if !goja.IsNumber(seconds) || !(seconds.ToFloat() > 0) || goja.IsInfinity(seconds) {
				throw("every needs a number of seconds above 0, as in every(0.5), not %s", ss.js.show(seconds))
			}
			return wrap(ss.js, condition{func(s *system) { check(s.guest.Every(seconds.ToFloat())) }}, nil)
		},
		"inState(state, value)": func(call goja.FunctionCall) goja.Value {
			d, value := ss.js.stateValue(call, "inState")
			return wrap(ss.js, condition{func(s *system) { check(s.guest.InState(d.typ, value)) }}, nil)
		},
	})
}

// condition reads the value of runIf.
func (ss *systems) condition(v goja.Value) condition {
	if c, ok := unwrap[condition](v); ok {
		return c
	}
	body, ok := goja.AssertFunction(v)
	if !ok {
		throw("runIf needs a condition, such as () => !paused, every(0.5) or inState(Game, 'playing'), not %s", ss.js.show(v))
	}
	name := ss.js.functionName(v)
	if name == "" || name == "runIf" { // JavaScript names an arrow function after its key
		name = ss.js.here().WithoutColumn()
	}
	return ss.scripted(name, function{body: body, value: v})
}

// scripted returns the condition that calls a function of the script's.
func (ss *systems) scripted(name string, f function) condition {
	return condition{func(s *system) {
		// The condition counts its overruns apart from its system.
		tester := &system{guest: s.guest, timing: s.timing, title: "the condition " + name}
		call := f.bind(tester)
		s.functions = append(s.functions, f.value)
		s.guest.RunIf(name, func() (holds bool, err error) {
			err = ss.runner.runSystem(ss.runner.ctx, tester, func() (goja.Value, error) {
				answer, err := call()
				if err != nil {
					return nil, err
				}
				if _, isPromise := implementationOf[*goja.Promise](answer); isPromise {
					return nil, fmt.Errorf("the condition %s is async, so its answer is a promise. Make it a plain function", name)
				}
				if _, isCondition := unwrap[condition](answer); isCondition {
					return nil, fmt.Errorf("the condition %s returns a condition, not true or false. Give that one to runIf itself, as in runIf: every(0.5)", name)
				}
				holds = answer.ToBoolean()
				return nil, nil
			})
			return holds, err
		})
	}}
}
