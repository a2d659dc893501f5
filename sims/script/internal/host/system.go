package host

import (
	"context"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// systems defines systems and adds them to schedules.
type systems struct {
	js       *interpreter
	engine   *inspect.Host
	runner   *runner
	warnings *warnings

	// loading is set while the modules run, which is the only time for adding systems.
	loading bool
	all     []*system
}

// A systemDef is what defineSystem returns. Each time that it is added, it makes a system.
type systemDef struct {
	about      inspect.System
	parameters []parameter
	body       goja.Callable
	function   goja.Value
}

// A system is a systemDef in a schedule.
type system struct {
	guest    inspect.Guest
	function goja.Value
	// title names it in a message.
	title string
	// number counts the systems that were added before it.
	number     int
	writeSites writeSites
	// overruns counts the turns in a row that have had to be stopped.
	overruns int
}

// maxSystems ends a loop that adds systems for ever.
const maxSystems = 10_000

func (ss *systems) export(m *module) {
	added := 0
	add := func(schedule ecs.Schedule, v goja.Value, function string) goja.Value {
		r, ok := unwrap[*systemDef](v)
		added++
		switch {
		case !ok:
			throw("%s needs what defineSystem returns, not %s", function, ss.js.show(v))
		case !ss.loading:
			throw("%s comes too late: add every system outside systems, before the first frame", function)
		case added > maxSystems:
			throw("there are %d systems, which is the limit", maxSystems)
		}
		ss.add(schedule, r)
		return goja.Undefined()
	}
	m.addFunctions(methods{
		"defineSystem(parameters, run, options)": ss.defineSystem,
		"addSystem(system)":                      func(call goja.FunctionCall) goja.Value { return add(ecs.Update, call.Argument(0), "addSystem") },
		"addStartupSystem(system)": func(call goja.FunctionCall) goja.Value {
			return add(ecs.Startup, call.Argument(0), "addStartupSystem")
		},
		"addSystemToSchedule(schedule, system)": func(call goja.FunctionCall) goja.Value {
			return add(ss.schedule(call.Argument(0)), call.Argument(1), "addSystemToSchedule")
		},
	})
}

// schedule reads a member of the prelude's enum Schedule, whose names are the engine's.
func (ss *systems) schedule(v goja.Value) ecs.Schedule {
	if name := ss.js.prelude.exports.Get("Schedule").ToObject(ss.js.vm).Get(v.String()); name != nil && goja.IsNumber(v) {
		for schedule := ecs.Startup; schedule <= ecs.Last; schedule++ {
			if schedule.String() == name.String() {
				return schedule
			}
		}
	}
	throw("addSystemToSchedule needs a schedule first, such as Schedule.FixedUpdate, not %s", ss.js.show(v))
	return 0
}

func (ss *systems) defineSystem(call goja.FunctionCall) goja.Value {
	list, function, options := call.Argument(0), call.Argument(1), call.Argument(2)
	body, isFunction := goja.AssertFunction(function)
	if array, ok := list.(*goja.Object); !ok || array.ClassName() != "Array" || !isFunction {
		throw("defineSystem needs a list of parameters and then a function, as in defineSystem([Res(Time)], (time) => {})")
	}
	r := &systemDef{body: body, function: function, about: inspect.System{Source: ss.js.here(), Constraints: ss.constraints(options)}}
	if tag := function.ToObject(ss.js.vm).GetSymbol(goja.SymToStringTag); tag != nil {
		r.about.Async = tag.String() == "AsyncFunction"
	}
	if name := ss.js.option(options, "name"); name != nil {
		r.about.Name = ss.js.text(name.ToString(), "the name")
	}
	ss.js.vm.ForOf(list, func(v goja.Value) bool {
		p, ok := unwrap[parameter](v)
		if !ok {
			throw("parameter %d of this system is %s. %s", len(r.parameters)+1, ss.js.show(v), parameterAdvice(v))
		}
		r.parameters = append(r.parameters, p)
		return true
	})
	return wrap(ss.js, r, nil)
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
func (ss *systems) constraints(options goja.Value) (constraints []inspect.Constraint) {
	object, ok := options.(*goja.Object)
	if !ok {
		return nil
	}
	ss.warnings.unknownOptions("defineSystem", options, "name", "runBefore", "runAfter")
	for _, key := range object.Keys() {
		names := ss.js.option(options, key)
		if names == nil || key != "runBefore" && key != "runAfter" {
			continue
		}
		if _, isList := names.(*goja.Object); !isList || isSystemDef(names) {
			names = ss.js.vm.NewArray(names)
		}
		ss.js.vm.ForOf(names, func(other goja.Value) bool {
			constraints = append(constraints, inspect.Constraint{Before: key == "runBefore", Other: ss.systemName(other, key)})
			return true
		})
	}
	return constraints
}

func isSystemDef(v goja.Value) bool {
	_, ok := unwrap[*systemDef](v)
	return ok
}

func (ss *systems) systemName(v goja.Value, option string) string {
	if r, ok := unwrap[*systemDef](v); ok && r.about.Name != "" {
		return r.about.Name
	}
	if !goja.IsString(v) {
		throw("%s needs the names of systems, not %s. Give the other system a name", option, ss.js.show(v))
	}
	return v.String()
}

func (ss *systems) add(schedule ecs.Schedule, r *systemDef) {
	s := &system{title: strings.TrimSpace("the system "+r.about.Name) + " at " + r.about.Source.String()}
	var sources []argument
	turn := func() (goja.Value, error) {
		arguments := make([]goja.Value, len(sources))
		for i, source := range sources {
			arguments[i] = source()
		}
		return r.body(goja.Undefined(), arguments...)
	}
	s.number, s.function = len(ss.all), r.function
	ss.all = append(ss.all, s)
	about := r.about
	about.Schedule = schedule
	s.guest = must(ss.engine.AddSystem(about, func(ctx context.Context) error {
		if err := ss.runner.memory.check(); err != nil {
			return err
		}
		return ss.runner.run(ctx, s, turn)
	}))
	for _, p := range r.parameters {
		sources = append(sources, p.bind(s))
	}
}
