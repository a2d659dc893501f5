package host

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// params is defineParam, by which a script takes a number from the command line.
type params struct {
	*common
	systems *systems
	given   map[string]float64
	// defined lists them in the order of their definition.
	defined []sims.Param
}

func (ps *params) export(m *module) {
	m.addFunctions(methods{"defineParam(name, value)": ps.define})
}

func (ps *params) define(call goja.FunctionCall) goja.Value {
	name, value := ps.js.name(call.Argument(0), "defineParam"), call.Argument(1)
	earlier := slices.IndexFunc(ps.defined, func(p sims.Param) bool { return strings.EqualFold(p.Name, name) })
	param := sims.Param{Name: name, Default: value.ToFloat()}
	switch {
	case ps.systems.registered:
		throw("defineParam comes too late: call it outside systems, so that --set can know of %s", name)
	case !goja.IsNumber(value) || goja.IsNaN(value) || goja.IsInfinity(value):
		throw("defineParam needs a number for the default of %s, not %s", name, ps.js.show(value))
	case strings.ContainsAny(name, "=, "):
		throw("--set could not name a parameter %q. Leave out spaces, commas and =", name)
	case earlier < 0:
		ps.defined = append(ps.defined, param)
	case ps.defined[earlier] != param:
		throw("there is already a parameter %s, with the default %v. Define it once", ps.defined[earlier].Name, ps.defined[earlier].Default)
	}
	if number, ok := ps.given[name]; ok {
		return ps.js.vm.ToValue(number)
	}
	return value
}
