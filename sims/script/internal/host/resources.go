package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// resources is the parameters Res and ResMut, and the built-in resources.
type resources struct {
	js      *interpreter
	engine  *inspect.Host
	world   *ecs.World
	store   *store
	prefabs *prefabs
}

func (rs *resources) export(m *module) {
	m.addParameter("Res", aResource, rs.bindRes)
	m.addParameter("ResMut", aResource, rs.bindResMut)
	rs.exportBuiltins(m)
}

func (rs *resources) bindRes(s *system, d *definition) argument {
	if d.provide != nil {
		return d.provide(s)
	}
	s.guest.Uses(d.typ, false)
	return func() goja.Value {
		rs.store.watchResource(d)
		return rs.store.fetch(0, d, false)
	}
}

func (rs *resources) bindResMut(s *system, d *definition) argument {
	get := func() goja.Value { return rs.store.fetch(0, d, true) }
	if d.provide != nil {
		get = d.provide(s)
	} else {
		s.guest.Uses(d.typ, true)
	}
	handle := rs.js.object(methods{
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
	})
	check(handle.SetPrototype(rs.store.warnings.newHandleWatcher(d)))
	return constant(handle)
}

// resourceCell returns the cell that replaces a resource with v.
func (st *store) resourceCell(d *definition, v goja.Value) inspect.Cell {
	if d.provide != nil {
		throw("%s cannot be replaced: only the engine changes it", d.name)
	}
	current := st.liveOf(st.engine.Cell(0, d.typ), d)
	if current.js == v {
		current.readOnlyWrite.excuse()
		current.writableIn = st.turn.number
		return inspect.Cell{Live: current}
	}
	excuse(v)
	st.noteWrite(d, "", "", v)
	next := st.cellOf(d, v)
	if isSmall(current.export.value, new(int)) {
		st.checkNumbers(d, next.Live.Value())
	}
	return next
}

func (st *store) setResource(d *definition, v goja.Value) {
	next := st.resourceCell(d, v)
	*st.engine.Cell(0, d.typ) = next
}
