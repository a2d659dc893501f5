package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// states is defineState, and the places OnEnter and OnExit.
type states struct{ *common }

func (ss *states) export(m *module) {
	occasion := func(function string, kind declare.OccasionKind) native {
		return func(call goja.FunctionCall) goja.Value {
			d, value := ss.js.stateValue(call, function)
			return wrap(ss.js, declare.Occasion{Kind: kind, Subject: d.name, Value: value}, nil)
		}
	}
	m.addFunctions(methods{
		"defineState(name, values)": ss.define,
		"OnEnter(state, value)":     occasion("OnEnter", declare.OnEnter),
		"OnExit(state, value)":      occasion("OnExit", declare.OnExit),
	})
}

// stateData is a state as Res gives it.
type stateData struct{ Current string }

func (ss *states) define(call goja.FunctionCall) goja.Value {
	d := &definition{kind: aResource, name: ss.js.name(call.Argument(0), "defineState")}
	if list, ok := call.Argument(1).(*goja.Object); !ok || list.ClassName() != "Array" {
		throw("defineState needs a list of values, as in defineState('%s', ['menu', 'playing']), not %s", d.name, ss.js.show(call.Argument(1)))
	}
	d.stateValues = ss.js.texts(call.Argument(1), "defineState")
	d.typ = must(ss.engine.DefineState(d.name, d.stateValues))
	d.layout = describeResource(d.name, func(*ecs.World) stateData { return stateData{ss.engine.State(d.typ)} })
	view := ss.store.view(0, d, false)
	d.builtin = &builtinResource{
		declare: func(s *system, writes bool) {
			if writes {
				throw("%s is a state, which ResMut cannot change. Read it with Res(%[1]s), and change it with commands.setState(%[1]s, value)", d.name)
			}
			s.guest.Uses(d.typ, false)
		},
		value: func(bool) goja.Value { return view },
	}
	return ss.js.publish(d).handle
}

// stateValue reads two arguments: a state, and one of its values.
func (js *interpreter) stateValue(call goja.FunctionCall, function string) (*definition, string) {
	d, ok := definitionOf(call.Argument(0))
	if !ok || d.stateValues == nil {
		throw("%s needs what defineState returns first, as in %[1]s(Game, 'playing'), not %s", function, js.show(call.Argument(0)))
	}
	value := call.Argument(1)
	if !goja.IsString(value) || !slices.Contains(d.stateValues, value.String()) {
		throw("the state %s has no value %s.%s", d.name, js.show(value), english.Suggest(value.String(), d.stateValues))
	}
	return d, value.String()
}
