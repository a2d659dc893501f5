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

func (h *host) exportWorld() {
	world := sync.OnceValue(h.worldObject)
	h.exportFunctions(map[string]native{
		"GetWorld": func(goja.FunctionCall) goja.Value {
			return wrap[parameter](h, binder(func(s *system) func() goja.Value {
				s.guest.UsesWorld()
				return constant(world())
			}), nil)
		},
		"findEntityByName": func(call goja.FunctionCall) goja.Value {
			if call.Argument(0) != world() {
				throw("findEntityByName needs the world first, then the name. Ask for GetWorld()")
			}
			return h.find(call.Argument(1))
		},
	})
}

func (h *host) find(name goja.Value) goja.Value {
	if e, ok := h.world.FindEntityByName(name.String()); ok {
		return h.id(e)
	}
	return goja.Null()
}

func (h *host) worldObject() goja.Value {
	component := func(call goja.FunctionCall, method string) *definition {
		return h.definition(call.Argument(1), aComponent, method)
	}
	// Questions take anything for an entity, since a search may have given null.
	set := func(call goja.FunctionCall) goja.Value {
		h.set(h.entity(call.Argument(0), "set"), component(call, "set"), call.Argument(2))
		return nil
	}
	return h.object(map[string]native{
		"valid": func(call goja.FunctionCall) goja.Value {
			return h.vm.ToValue(h.world.Valid(entityOf(call.Argument(0))))
		},
		"has": func(call goja.FunctionCall) goja.Value {
			return h.vm.ToValue(h.engine.Has(entityOf(call.Argument(0)), component(call, "has").typ))
		},
		"get": func(call goja.FunctionCall) goja.Value {
			return h.get(entityOf(call.Argument(0)), component(call, "get"))
		},
		"tryGet": func(call goja.FunctionCall) goja.Value {
			if found := h.hand(entityOf(call.Argument(0)), component(call, "tryGet"), false); found != nil {
				return found
			}
			return goja.Null()
		},
		"set":    set,
		"insert": set,
		"remove": func(call goja.FunctionCall) goja.Value {
			h.writes++
			if e, d := h.entity(call.Argument(0), "remove"), component(call, "remove"); d.isParent() {
				h.world.RemoveParent(e)
			} else {
				check(h.engine.Remove(e, d.typ))
			}
			return nil
		},
		"spawn": func(call goja.FunctionCall) goja.Value {
			if name := h.entityName(call.Argument(0)); name != "" {
				return h.id(h.world.Spawn(ecs.Name{Value: name}))
			}
			return h.id(h.world.Spawn())
		},
		"despawn": func(call goja.FunctionCall) goja.Value {
			h.writes++
			h.world.Despawn(h.entity(call.Argument(0), "despawn"))
			return nil
		},
		"setParent": func(call goja.FunctionCall) goja.Value {
			h.world.SetParent(h.entity(call.Argument(0), "setParent"), h.entity(call.Argument(1), "setParent"))
			return nil
		},
		"removeParent": func(call goja.FunctionCall) goja.Value {
			h.world.RemoveParent(h.entity(call.Argument(0), "removeParent"))
			return nil
		},
		"findEntityByName":          func(call goja.FunctionCall) goja.Value { return h.find(call.Argument(0)) },
		"entityCount":               func(goja.FunctionCall) goja.Value { return h.vm.ToValue(inspect.View(h.world).Count()) },
		"getEntitiesWithComponents": h.entitiesWith,
	})
}

func (h *host) get(e ecs.Entity, d *definition) goja.Value {
	found := h.hand(e, d, false)
	if found == nil && h.once(d, "missing") {
		who := inspect.View(h.world).Label(e)
		if !h.world.Valid(e) {
			who += " is not alive, so it"
		}
		h.warn(h.here(), fmt.Sprintf("%s has no %s, and get gave undefined. Use tryGet, which gives null, or ask has first", who, d.name))
	}
	return found
}

func (h *host) set(e ecs.Entity, d *definition, data goja.Value) {
	defer func() { h.writes++ }()
	h.noteReplaced(e, d)
	if d.isParent() {
		h.world.SetParent(e, h.parentIn(d, data))
		return
	}
	var current *goja.Object
	if cell := h.engine.Cell(e, d.typ); cell != nil {
		l := h.liveIn(cell, d)
		if l.js == data {
			check(h.engine.Set(e, d.typ, *cell))
			return
		}
		current = mirror.Bare(l.js)
	}
	check(h.engine.Set(e, d.typ, h.build(d, data, current)))
}

func (h *host) entitiesWith(call goja.FunctionCall) goja.Value {
	var wanted []string
	h.vm.ForOf(call.Argument(0), func(v goja.Value) bool {
		wanted = append(wanted, h.definition(v, aComponent, "getEntitiesWithComponents").name)
		return true
	})
	var ids []any
	for _, table := range inspect.View(h.world).Tables() {
		if !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(table.Components, name) }) {
			for _, e := range table.Entities {
				ids = append(ids, h.id(e))
			}
		}
	}
	return h.vm.NewArray(ids...)
}
