package host

import (
	"sync"

	"github.com/dop251/goja"
)

// A module is the table of esengine's exports. An export is made when the script
// imports it, so what a script does not use adds nothing to its world.
type module struct {
	js      *interpreter
	exports map[string]func() goja.Value
}

// lookup is the native through which a bundle asks for an export by name.
func (m *module) lookup(call goja.FunctionCall) goja.Value {
	name := call.Argument(0).String()
	if provide := m.exports[name]; provide != nil {
		return provide()
	}
	value := m.js.prelude.exports.Get(name)
	if value == nil {
		throw("esengine has no %s", name)
	}
	return value
}

func (m *module) addFunctions(functions methods) {
	for u, body := range functions {
		m.exports[u.name()] = sync.OnceValue(func() goja.Value { return m.js.method(u, body) })
	}
}

// addParameter exports a function such as Res, which makes a parameter out of one definition.
func (m *module) addParameter(name string, want kind, bind func(*system, *definition) argument) {
	m.addFunctions(methods{usage(name + "(" + want.noun() + ")"): func(call goja.FunctionCall) goja.Value {
		d := m.js.definition(call.Argument(0), want, name)
		return m.js.parameter(func(s *system) argument { return bind(s, d) })
	}})
}
