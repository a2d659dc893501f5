package host

import (
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// commands is the parameter Commands.
type commands struct {
	*common

	// builders is the prototype that holds the methods of a builder.
	builders *goja.Object
}

// A builder is what spawn and entity return.
type builder struct {
	inspect.Target
	// existing is zero for a new entity.
	existing ecs.Entity
}

func (c *commands) export(m *module) {
	object := sync.OnceValue(c.object)
	m.addFunctions(methods{"Commands()": func(goja.FunctionCall) goja.Value {
		return c.js.parameter(func(s *system) argument {
			s.guest.UsesCommands()
			return constant(object())
		})
	}})
}

// object returns the object that all systems share, as they share the engine's queue.
func (c *commands) object() goja.Value {
	c.builders = c.builderMethods()
	return c.js.named("Commands", c.js.object(methods{
		"spawn(name)": func(call goja.FunctionCall) goja.Value {
			return wrap(c.js, builder{Target: c.engine.Spawn(c.js.entityName(call.Argument(0)))}, c.builders)
		},
		"entity(entity)": func(call goja.FunctionCall) goja.Value {
			e := c.js.entity(call.Argument(0), "entity")
			return wrap(c.js, builder{c.engine.Entity(e), e}, c.builders)
		},
		"despawn(entity)": func(call goja.FunctionCall) goja.Value {
			c.engine.Entity(c.js.entity(call.Argument(0), "despawn")).Despawn()
			return call.This
		},
		"insertResource(resource, value)": func(call goja.FunctionCall) goja.Value {
			d := c.js.definition(call.Argument(0), aResource, "insertResource")
			c.engine.InsertResource(d.typ, c.store.resourceCell(d, call.Argument(1)))
			return call.This
		},
		"setState(state, value)": func(call goja.FunctionCall) goja.Value {
			d, value := c.js.stateValue(call, "setState")
			c.engine.SetState(d.typ, value)
			return call.This
		},
		"trigger(event, data, entity, options)": c.trigger,
	}))
}

func (c *commands) trigger(call goja.FunctionCall) goja.Value {
	d, data, options := c.js.definition(call.Argument(0), anEvent, "trigger"), call.Argument(1), call.Argument(3)
	var e ecs.Entity
	if given := call.Argument(2); !mirror.Absent(given) {
		e = c.js.entity(given, "trigger")
	}
	c.warnings.unknownOptions("trigger", options, "bubble")
	c.engine.Entity(e).Trigger(d.typ, c.store.eventCell(d, data), c.js.flag(options, "bubble"))
	return call.This
}

func (c *commands) builderMethods() *goja.Object {
	chained := func(queue func(builder, goja.FunctionCall)) native {
		return func(call goja.FunctionCall) goja.Value {
			queue(receiver[builder](call), call)
			return call.This
		}
	}
	setParent := chained(func(target builder, call goja.FunctionCall) {
		target.SetParent(c.js.entity(call.Argument(0), "setParent"))
	})
	return c.js.object(methods{
		"insert(component, data)": chained(func(target builder, call goja.FunctionCall) {
			d, data := c.js.definition(call.Argument(0), aComponent, "insert"), call.Argument(1)
			c.warnings.noteReplaced(target.existing, d)
			if d.isParent() {
				target.SetParent(c.store.parentIn(d, data))
			} else {
				target.Insert(d.typ, c.store.build(d, data, nil))
			}
		}),
		"remove(component)": chained(func(target builder, call goja.FunctionCall) {
			if d := c.js.definition(call.Argument(0), aComponent, "remove"); d.isParent() {
				target.SetParent(0)
			} else {
				target.Remove(d.typ)
			}
		}),
		"relate(relation, target)": chained(func(target builder, call goja.FunctionCall) {
			d := c.js.definition(call.Argument(0), aRelation, "relate")
			target.Relate(d.typ, c.js.entity(call.Argument(1), "relate"))
		}),
		"unrelate(relation, target)": chained(func(target builder, call goja.FunctionCall) {
			d := c.js.definition(call.Argument(0), aRelation, "unrelate")
			if goja.IsUndefined(call.Argument(1)) {
				target.Unrelate(d.typ, 0)
			} else if other := c.js.entity(call.Argument(1), "unrelate"); other != 0 {
				target.Unrelate(d.typ, other)
			}
		}),
		"despawnOnExit(state, value)": chained(func(target builder, call goja.FunctionCall) {
			d, value := c.js.stateValue(call, "despawnOnExit")
			target.DespawnOnExit(d.typ, value)
		}),
		"setParent(parent)": setParent,
		"childOf(parent)":   setParent,
		"removeParent()":    chained(func(target builder, _ goja.FunctionCall) { target.SetParent(0) }),
		"id()":              func(call goja.FunctionCall) goja.Value { return c.js.id(receiver[builder](call).ID()) },
	})
}
