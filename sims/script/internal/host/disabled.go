package host

import (
	"slices"
	"sync"

	"github.com/dop251/goja"
)

// disabledTag is the tag Disabled, with setEntityActive and isEntityActive. It is
// defined late, so that a component of the script's own can have that name first.
type disabledTag struct {
	*common
	definitions *definitions
	access      *worldAccess

	definition func() *definition
}

func (dt *disabledTag) export(m *module) {
	dt.definition = sync.OnceValue(dt.define)
	m.exports["Disabled"] = func() goja.Value { return wrap(dt.js, lazyDefinition(dt.definition), nil) }
	m.addFunctions(methods{
		"setEntityActive(world, entity, active)": func(call goja.FunctionCall) goja.Value {
			dt.access.requireWorld(call, "setEntityActive", "the entity")
			e, d, active := dt.js.entity(call.Argument(1), "setEntityActive"), dt.definition(), call.Argument(2).ToBoolean()
			switch disabled := dt.engine.Has(e, d.typ); {
			case active && disabled:
				dt.access.remove(e, d)
			case !active && !disabled:
				dt.access.set(e, d, goja.Undefined(), dt.engine.Insert)
			}
			return nil
		},
		"isEntityActive(world, entity)": func(call goja.FunctionCall) goja.Value {
			dt.access.requireWorld(call, "isEntityActive", "the entity")
			return dt.js.vm.ToValue(!dt.engine.Has(entityOf(call.Argument(1)), dt.definition().typ))
		},
	})
}

// defineIfImported is called when the modules have run, so that a scene finds the tag.
func (dt *disabledTag) defineIfImported() {
	if slices.ContainsFunc([]string{"Disabled", "setEntityActive", "isEntityActive"}, dt.js.program.Uses) {
		dt.definition()
	}
}

// define takes the script's own Disabled if that is a tag too.
func (dt *disabledTag) define() *definition {
	name := "Disabled"
	if own := dt.definitions.components[name]; own != nil && len(own.fields) > 0 {
		name = "Disabled2"
	}
	return dt.definitions.defineComponent(name, nil, false)
}
