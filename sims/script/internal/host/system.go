package host

import (
	"context"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A recipe is what defineSystem returns. Each time that it is added, it makes a system.
type recipe struct {
	about      inspect.System
	parameters []parameter
	body       goja.Callable
}

// A system is a recipe in a schedule.
type system struct {
	guest inspect.Guest
	// overruns counts the turns in a row that have had to be stopped.
	overruns int
}

// mostSystems ends a loop that adds systems for ever.
const mostSystems = 10_000

func (h *host) exportSystems() {
	added := 0
	add := func(schedule ecs.Schedule, v goja.Value, function string) goja.Value {
		r, ok := unwrap[*recipe](v)
		switch added++; {
		case !ok:
			throw("%s needs what defineSystem returns, not %s", function, h.show(v))
		case !h.loading:
			throw("%s comes too late: add every system outside systems, before the first frame", function)
		case added > mostSystems:
			throw("there are %d systems, which is the limit", mostSystems)
		}
		h.add(schedule, r)
		return goja.Undefined()
	}
	h.exportFunctions(map[string]native{
		"defineSystem": h.defineSystem,
		"addSystem":    func(call goja.FunctionCall) goja.Value { return add(ecs.Update, call.Argument(0), "addSystem") },
		"addStartupSystem": func(call goja.FunctionCall) goja.Value {
			return add(ecs.Startup, call.Argument(0), "addStartupSystem")
		},
		"addSystemToSchedule": func(call goja.FunctionCall) goja.Value {
			return add(h.schedule(call.Argument(0)), call.Argument(1), "addSystemToSchedule")
		},
	})
}

// schedule reads a member of the prelude's enum Schedule, whose names are the engine's.
func (h *host) schedule(v goja.Value) ecs.Schedule {
	if name := h.preludeExport("Schedule").ToObject(h.vm).Get(v.String()); name != nil && goja.IsNumber(v) {
		for schedule := ecs.Startup; schedule <= ecs.Last; schedule++ {
			if schedule.String() == name.String() {
				return schedule
			}
		}
	}
	throw("addSystemToSchedule needs a schedule first, such as Schedule.FixedUpdate, not %s", h.show(v))
	return 0
}

func (h *host) defineSystem(call goja.FunctionCall) goja.Value {
	list, function, options := call.Argument(0), call.Argument(1), call.Argument(2)
	body, isFunction := goja.AssertFunction(function)
	if array, ok := list.(*goja.Object); !ok || array.ClassName() != "Array" || !isFunction {
		throw("defineSystem needs a list of parameters and then a function, as in defineSystem([Res(Time)], (time) => {})")
	}
	r := &recipe{body: body, about: inspect.System{Source: h.here(), Constraints: h.constraints(options)}}
	if tag := function.ToObject(h.vm).GetSymbol(goja.SymToStringTag); tag != nil {
		r.about.Async = tag.String() == "AsyncFunction"
	}
	if name := h.option(options, "name"); name != nil {
		r.about.Name = h.text(name.ToString(), "the name")
	}
	h.vm.ForOf(list, func(v goja.Value) bool {
		p, ok := unwrap[parameter](v)
		if !ok {
			throw("parameter %d of this system is %s. %s", len(r.parameters)+1, h.show(v), parameterAdvice(v))
		}
		r.parameters = append(r.parameters, p)
		return true
	})
	return wrap(h, r, nil)
}

func parameterAdvice(v goja.Value) string {
	if d, ok := unwrap[*definition](v); ok {
		wrapper := map[kind]string{aComponent: "Query", aResource: "Res", anEvent: "EventReader"}[d.kind]
		return "Write " + wrapper + "(" + d.name + ")"
	}
	if _, ok := goja.AssertFunction(v); ok {
		return "Call it, as in Commands() or GetWorld()"
	}
	return "A system can take Query, Res, ResMut, Commands, GetWorld, EventWriter, EventReader and Removed"
}

// constraints keeps the order in which runBefore and runAfter are written.
func (h *host) constraints(options goja.Value) (constraints []inspect.Constraint) {
	object, ok := options.(*goja.Object)
	if !ok {
		return nil
	}
	known := []string{"name", "runBefore", "runAfter"}
	for _, key := range object.Keys() {
		names := h.option(options, key)
		if key == "name" || names == nil {
			continue
		} else if key != "runBefore" && key != "runAfter" {
			h.warn(h.here(), "defineSystem has no option "+key+", and ignores it."+inspect.Suggest(key, known))
			continue
		}
		if _, isList := names.(*goja.Object); !isList || isRecipe(names) {
			names = h.vm.NewArray(names)
		}
		h.vm.ForOf(names, func(other goja.Value) bool {
			constraints = append(constraints, inspect.Constraint{Before: key == "runBefore", Other: h.systemName(other, key)})
			return true
		})
	}
	return constraints
}

func isRecipe(v goja.Value) bool {
	_, ok := unwrap[*recipe](v)
	return ok
}

func (h *host) systemName(v goja.Value, option string) string {
	if r, ok := unwrap[*recipe](v); ok && r.about.Name != "" {
		return r.about.Name
	}
	if !goja.IsString(v) {
		throw("%s needs the names of systems, not %s. Give the other system a name", option, h.show(v))
	}
	return v.String()
}

func (h *host) add(schedule ecs.Schedule, r *recipe) {
	s := &system{}
	var sources []func() goja.Value
	turn := func() (goja.Value, error) {
		arguments := make([]goja.Value, len(sources))
		for i, source := range sources {
			arguments[i] = source()
		}
		return r.body(goja.Undefined(), arguments...)
	}
	about := r.about
	about.Schedule = schedule
	s.guest = must(h.engine.AddSystem(about, func(ctx context.Context) error {
		if err := h.ceiling.check(); err != nil {
			return err
		}
		return h.run(ctx, s, turn)
	}))
	for _, p := range r.parameters {
		sources = append(sources, p.bind(s))
	}
}
