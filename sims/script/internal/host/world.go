package host

import (
	"fmt"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// worldAccess is the parameter GetWorld.
type worldAccess struct {
	*common
	hooks *hooks

	// object returns the one object that all systems get.
	object func() goja.Value
}

func (w *worldAccess) export(m *module) {
	w.engine.KeepSpawnOrder() // for getAllEntities
	w.object = sync.OnceValue(w.newObject)
	m.addFunctions(methods{
		"GetWorld()": func(goja.FunctionCall) goja.Value {
			return w.js.parameter(func(s *system) argument {
				s.guest.UsesWorld()
				return constant(w.object())
			})
		},
		"findEntityByName(world, name)": func(call goja.FunctionCall) goja.Value {
			w.requireWorld(call, "findEntityByName", "the name")
			return w.find(call.Argument(1))
		},
	})
}

// requireWorld throws unless a function's first argument is the world.
func (w *worldAccess) requireWorld(call goja.FunctionCall, function, second string) {
	if call.Argument(0) != w.object() {
		throw("%s needs the world first, then %s. Ask for GetWorld()", function, second)
	}
}

func (w *worldAccess) find(name goja.Value) goja.Value {
	if e, ok := w.world.FindEntityByName(name.String()); ok {
		return w.js.id(e)
	}
	return goja.Null()
}

func (w *worldAccess) newObject() goja.Value {
	component := func(call goja.FunctionCall, method string) *definition {
		return w.js.definition(call.Argument(1), aComponent, method)
	}
	// The methods that only ask take any value for an entity, since a search may have given null.
	return w.js.named("World", w.js.object(methods{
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
		"set(entity, component, data)": func(call goja.FunctionCall) goja.Value {
			w.set(w.js.entity(call.Argument(0), "set"), component(call, "set"), call.Argument(2), w.engine.Set)
			return nil
		},
		"insert(entity, component, data)": func(call goja.FunctionCall) goja.Value {
			e, d := w.js.entity(call.Argument(0), "insert"), component(call, "insert")
			w.set(e, d, call.Argument(2), w.engine.Insert)
			return w.store.fetch(e, d, d.layout == nil)
		},
		"remove(entity, component)": func(call goja.FunctionCall) goja.Value {
			w.remove(w.js.entity(call.Argument(0), "remove"), component(call, "remove"))
			return nil
		},
		"markChanged(entity, component)": func(call goja.FunctionCall) goja.Value {
			e, d := w.js.entity(call.Argument(0), "markChanged"), component(call, "markChanged")
			if d.layout == nil {
				w.warnings.noteReplaced(e, d)
			}
			w.engine.MarkChanged(e, d.typ)
			return nil
		},
		"isStale(entity)": func(call goja.FunctionCall) goja.Value {
			return w.js.vm.ToValue(w.engine.IsStale(entityOf(call.Argument(0))))
		},
		"getAllEntities()": func(goja.FunctionCall) goja.Value { return w.js.ids(w.engine.Entities()) },
		"onSpawn(listener)": func(call goja.FunctionCall) goja.Value {
			return w.hooks.add(declare.OnSpawn, call.Argument(0), "onSpawn")
		},
		"onDespawn(listener)": func(call goja.FunctionCall) goja.Value {
			return w.hooks.add(declare.OnDespawn, call.Argument(0), "onDespawn")
		},
		"spawn(name)": func(call goja.FunctionCall) goja.Value {
			if name := w.js.entityName(call.Argument(0)); name != "" {
				return w.js.id(w.world.Spawn(ecs.Name{Value: name}))
			}
			return w.js.id(w.world.Spawn())
		},
		"despawn(entity)": func(call goja.FunctionCall) goja.Value {
			defer func() { w.turn.writes++ }()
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
		"findEntityByName(name)": func(call goja.FunctionCall) goja.Value { return w.find(call.Argument(0)) },
		"entityCount()":          func(goja.FunctionCall) goja.Value { return w.js.vm.ToValue(inspect.View(w.world).Count()) },
		"getEntitiesWithComponents(components, with, without)": w.entitiesWith,
	}))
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

// set stores a component with put, which is the engine's Set or Insert.
func (w *worldAccess) set(e ecs.Entity, d *definition, data goja.Value, put func(ecs.Entity, inspect.Type, value.Dynamic) error) {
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
			check(put(e, d.typ, *cell))
			return
		}
		current = mirror.Bare(l.js)
	}
	check(put(e, d.typ, w.store.build(d, data, current)))
}

func (w *worldAccess) remove(e ecs.Entity, d *definition) {
	defer func() { w.turn.writes++ }()
	if d.isParent() {
		w.world.RemoveParent(e)
	} else {
		check(w.engine.Remove(e, d.typ))
	}
}

func (w *worldAccess) entitiesWith(call goja.FunctionCall) goja.Value {
	names := func(argument int) (names []string) {
		if given := call.Argument(argument); argument == 0 || !mirror.Absent(given) {
			for _, v := range w.js.oneOrMany(given) {
				names = append(names, w.js.definition(v, aComponent, "getEntitiesWithComponents").name)
			}
		}
		return names
	}
	wanted, unwanted := slices.Concat(names(0), names(1)), names(2)
	var found []ecs.Entity
	for _, table := range inspect.View(w.world).Tables() {
		has := func(name string) bool { return slices.Contains(table.Components, name) }
		lacks := func(name string) bool { return !has(name) }
		if !slices.ContainsFunc(wanted, lacks) && !slices.ContainsFunc(unwanted, has) {
			found = append(found, table.Entities...)
		}
	}
	return w.js.ids(found)
}
