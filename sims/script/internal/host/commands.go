package host

import (
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A builder is what spawn and entity return.
type builder struct {
	inspect.Target
	// existing is zero for a new entity.
	existing ecs.Entity
}

func (h *host) exportCommands() {
	commands := sync.OnceValue(h.commands)
	h.exportFunctions(map[string]native{"Commands": func(goja.FunctionCall) goja.Value {
		return wrap[parameter](h, binder(func(s *system) func() goja.Value {
			s.guest.UsesCommands()
			return constant(commands())
		}), nil)
	}})
}

// commands returns the object that all systems share, as they share the engine's queue.
func (h *host) commands() goja.Value {
	h.builders = h.builderMethods()
	return h.object(map[string]native{
		"spawn": func(call goja.FunctionCall) goja.Value {
			return wrap(h, builder{Target: h.engine.Spawn(h.entityName(call.Argument(0)))}, h.builders)
		},
		"entity": func(call goja.FunctionCall) goja.Value {
			e := h.entity(call.Argument(0), "entity")
			return wrap(h, builder{h.engine.Entity(e), e}, h.builders)
		},
		"despawn": func(call goja.FunctionCall) goja.Value {
			h.engine.Entity(h.entity(call.Argument(0), "despawn")).Despawn()
			return call.This
		},
		"insertResource": func(call goja.FunctionCall) goja.Value {
			d := h.definition(call.Argument(0), aResource, "insertResource")
			h.engine.InsertResource(d.typ, h.resourceCell(d, call.Argument(1)))
			return call.This
		},
	})
}

func (h *host) entityName(v goja.Value) string {
	if mirror.Absent(v) {
		return ""
	}
	if !goja.IsString(v) {
		throw("spawn takes only a name, not %s. Add components with .insert(Component, data)", h.show(v))
	}
	return h.text(v, "the name")
}

func (h *host) builderMethods() *goja.Object {
	chained := func(queue func(builder, goja.FunctionCall)) native {
		return func(call goja.FunctionCall) goja.Value {
			queue(receiver[builder](call), call)
			return call.This
		}
	}
	setParent := chained(func(target builder, call goja.FunctionCall) {
		target.SetParent(h.entity(call.Argument(0), "setParent"))
	})
	return h.object(map[string]native{
		"insert": chained(func(target builder, call goja.FunctionCall) {
			d, data := h.definition(call.Argument(0), aComponent, "insert"), call.Argument(1)
			h.noteReplaced(target.existing, d)
			if d.isParent() {
				target.SetParent(h.parentIn(d, data))
			} else {
				target.Insert(d.typ, h.build(d, data, nil))
			}
		}),
		"remove": chained(func(target builder, call goja.FunctionCall) {
			if d := h.definition(call.Argument(0), aComponent, "remove"); d.isParent() {
				target.SetParent(0)
			} else {
				target.Remove(d.typ)
			}
		}),
		"setParent":    setParent,
		"childOf":      setParent,
		"removeParent": chained(func(target builder, _ goja.FunctionCall) { target.SetParent(0) }),
		"id":           func(call goja.FunctionCall) goja.Value { return h.id(receiver[builder](call).ID()) },
	})
}
