package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// resources is the parameters Res, ResMut and Local, and the built-in resources.
type resources struct{ *common }

func (rs *resources) export(m *module) {
	m.addParameter("Res", aResource, rs.bindRes)
	m.addParameter("ResMut", aResource, rs.bindResMut)
	m.addFunctions(methods{"Local(initial)": func(call goja.FunctionCall) goja.Value {
		initial := call.Argument(0)
		return rs.js.parameter(func(s *system) argument { return rs.bindLocal(s, initial) })
	}})
	rs.exportBuiltins(m)
}

func (rs *resources) bindRes(s *system, d *definition) argument {
	if d.builtin != nil {
		d.builtin.declare(s, false)
		return constant(d.builtin.value(false))
	}
	s.guest.Uses(d.typ, d.alwaysWritable)
	return func() goja.Value {
		if !d.alwaysWritable {
			rs.store.watchResource(d)
		}
		return rs.store.fetch(0, d, d.alwaysWritable)
	}
}

func (rs *resources) bindResMut(s *system, d *definition) argument {
	if d.builtin != nil {
		d.builtin.declare(s, true)
		return rs.handle(d, constant(d.builtin.value(true)))
	}
	s.guest.Uses(d.typ, true)
	return rs.handle(d, func() goja.Value { return rs.store.fetch(0, d, true) })
}

// bindLocal gives each system that asks for it a copy of its own.
func (rs *resources) bindLocal(s *system, initial goja.Value) argument {
	d := &definition{kind: aLocal, defaults: initial, exported: rs.js.mirror.Export(initial, value.Value{})}
	d.typ, d.types = s.guest.Local(d.exported), fieldTypesOf(d.exported)
	d.name = d.typ.String()
	rs.engine.Cell(0, d.typ).Live = rs.store.fresh(d)
	return rs.handle(d, func() goja.Value { return rs.store.fetch(0, d, true) })
}

// handle returns the argument of ResMut or Local.
func (rs *resources) handle(d *definition, get argument) argument {
	handle := rs.js.named("handle of "+d.name, rs.js.object(methods{
		"get()": func(goja.FunctionCall) goja.Value { return get() },
		"set(value)": func(call goja.FunctionCall) goja.Value {
			rs.store.setResource(d, call.Argument(0))
			return nil
		},
		"modify(change)": func(call goja.FunctionCall) goja.Value {
			change, value := rs.js.callback(call.Argument(0), "modify"), get()
			// A primitive cannot be changed in place, so there the result is the new value.
			result := change(value)
			if _, inPlace := value.(*goja.Object); !inPlace && !goja.IsUndefined(result) {
				rs.store.setResource(d, result)
			}
			return nil
		},
	}))
	check(handle.SetPrototype(rs.warnings.newHandleWatcher(d)))
	return constant(handle)
}

// resourceCell returns the cell that replaces a resource with v.
func (st *store) resourceCell(d *definition, v goja.Value) value.Dynamic {
	if d.builtin != nil {
		throw("%s cannot be replaced: only the engine changes it", d.name)
	}
	current := st.liveOf(st.engine.Cell(0, d.typ), d)
	if current.js == v {
		current.readOnlyWrite.excuse()
		current.writableIn = st.turn.number
		return value.Dynamic{Live: current}
	}
	excuse(v)
	st.checkNumber(d, "", "", v)
	st.checkType(d, fieldPath{}, v)
	next := st.cellOf(d, v)
	if isSmall(current.export.value, new(int)) {
		st.checkNumbers(d, next.Live.Value())
	}
	return next
}

func (st *store) setResource(d *definition, v goja.Value) {
	if d.builtin != nil && d.builtin.replace != nil {
		d.builtin.replace(v)
		return
	}
	next := st.resourceCell(d, v)
	*st.engine.Cell(0, d.typ) = next
}
