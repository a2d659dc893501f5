package host

import (
	"fmt"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// worldAccess is the parameter GetWorld.
type worldAccess struct {
	js       *interpreter
	engine   *inspect.Host
	world    *ecs.World
	store    *store
	turn     *turn
	warnings *warnings
}

func (w *worldAccess) export(m *module) {
	world := sync.OnceValue(w.worldObject)
	m.addFunctions(methods{
		"GetWorld()": func(goja.FunctionCall) goja.Value {
			return w.js.parameter(func(s *system) argument {
				s.guest.UsesWorld()
				return constant(world())
			})
		},
		"findEntityByName(world, name)": func(call goja.FunctionCall) goja.Value {
			if call.Argument(0) != world() {
				throw("findEntityByName needs the world first, then the name. Ask for GetWorld()")
			}
			return w.find(call.Argument(1))
		},
	})
}

func (w *worldAccess) find(name goja.Value) goja.Value {
	if e, ok := w.world.FindEntityByName(name.String()); ok {
		return w.js.id(e)
	}
	return goja.Null()
}

func (w *worldAccess) worldObject() goja.Value {
	component := func(call goja.FunctionCall, method string) *definition {
		return w.js.definition(call.Argument(1), aComponent, method)
	}
	set := func(call goja.FunctionCall) goja.Value {
		w.set(w.js.entity(call.Argument(0), "set"), component(call, "set"), call.Argument(2))
		return nil
	}
	// The methods that only ask take any value for an entity, since a search may have given null.
	return w.js.object(methods{
		"valid(entity)": func(call goja.FunctionCall) goja.Value {
			return w.js.vm.ToValue(w.world.Valid(entityOf(call.Argument(0))))
		},
		"has(entity, component)": func(call goja.FunctionCall) goja.Value {
			return w.js.vm.ToValue(w.engine.Has(entityOf(call.Argument(0)), component(call, "has").typ))
		},
		"get(entity, component)": func(call goja.FunctionCall) goja.Value {
			return w.get(entityOf(call.Argument(0)), component(call, "get"))
		},
		"tryGet(entity, component)": func(call goja.FunctionCall) goja.Value {
			if found := w.store.fetch(entityOf(call.Argument(0)), component(call, "tryGet"), false); found != nil {
				return found
			}
			return goja.Null()
		},
		"set(entity, component, data)":    set,
		"insert(entity, component, data)": set,
		"remove(entity, component)": func(call goja.FunctionCall) goja.Value {
			w.turn.writes++
			if e, d := w.js.entity(call.Argument(0), "remove"), component(call, "remove"); d.isParent() {
				w.world.RemoveParent(e)
			} else {
				check(w.engine.Remove(e, d.typ))
			}
			return nil
		},
		"spawn(name)": func(call goja.FunctionCall) goja.Value {
			if name := w.js.entityName(call.Argument(0)); name != "" {
				return w.js.id(w.world.Spawn(ecs.Name{Value: name}))
			}
			return w.js.id(w.world.Spawn())
		},
		"despawn(entity)": func(call goja.FunctionCall) goja.Value {
			w.turn.writes++
			w.world.Despawn(w.js.entity(call.Argument(0), "despawn"))
			return nil
		},
		"setParent(child, parent)": func(call goja.FunctionCall) goja.Value {
			w.world.SetParent(w.js.entity(call.Argument(0), "setParent"), w.js.entity(call.Argument(1), "setParent"))
			return nil
		},
		"removeParent(entity)": func(call goja.FunctionCall) goja.Value {
			w.world.RemoveParent(w.js.entity(call.Argument(0), "removeParent"))
			return nil
		},
		"findEntityByName(name)":                func(call goja.FunctionCall) goja.Value { return w.find(call.Argument(0)) },
		"entityCount()":                         func(goja.FunctionCall) goja.Value { return w.js.vm.ToValue(inspect.View(w.world).Count()) },
		"getEntitiesWithComponents(components)": w.entitiesWith,
	})
}

func (w *worldAccess) get(e ecs.Entity, d *definition) goja.Value {
	found := w.store.fetch(e, d, false)
	if found == nil && w.warnings.once(d, "missing") {
		who := inspect.View(w.world).Label(e)
		if !w.world.Valid(e) {
			who += " is not alive, so it"
		}
		w.warnings.warn(w.js.here(), fmt.Sprintf("%s has no %s, and get gave undefined. Use tryGet, which gives null, or ask has first", who, d.name))
	}
	return found
}

func (w *worldAccess) set(e ecs.Entity, d *definition, data goja.Value) {
	defer func() { w.turn.writes++ }()
	w.warnings.noteReplaced(e, d)
	if d.isParent() {
		w.world.SetParent(e, w.store.parentIn(d, data))
		return
	}
	var current *goja.Object
	if cell := w.engine.Cell(e, d.typ); cell != nil {
		l := w.store.liveOf(cell, d)
		if l.js == data {
			check(w.engine.Set(e, d.typ, *cell))
			return
		}
		current = mirror.Bare(l.js)
	}
	check(w.engine.Set(e, d.typ, w.store.build(d, data, current)))
}

func (w *worldAccess) entitiesWith(call goja.FunctionCall) goja.Value {
	var wanted []string
	w.js.vm.ForOf(call.Argument(0), func(v goja.Value) bool {
		wanted = append(wanted, w.js.definition(v, aComponent, "getEntitiesWithComponents").name)
		return true
	})
	var ids []any
	for _, table := range inspect.View(w.world).Tables() {
		if !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(table.Components, name) }) {
			for _, e := range table.Entities {
				ids = append(ids, w.js.id(e))
			}
		}
	}
	return w.js.vm.NewArray(ids...)
}
