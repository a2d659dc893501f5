package host

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A systemDef is what defineSystem returns. Each time that it is added, it makes a system.
type systemDef struct {
	about    inspect.System
	function function
	ordering ordering
	// touches lists what it says that it reaches through the world.
	touches goja.Value
	// hooks are the script's functions that a library's system calls.
	hooks   []goja.Value
	isAdded bool
}

// A function is the body of a system or a condition, with the parameters that it asks for.
type function struct {
	parameters []parameter
	body       goja.Callable
	// value is the body as the script knows it.
	value goja.Value
}

// bind declares the parameters as a system's, and returns what calls the body with its arguments.
func (f function) bind(s *system) func() (goja.Value, error) {
	s.functions = append(s.functions, f.value)
	sources := make([]argument, len(f.parameters))
	for i, p := range f.parameters {
		sources[i] = p.bind(s)
	}
	return func() (goja.Value, error) {
		arguments := make([]goja.Value, len(sources))
		for i, source := range sources {
			arguments[i] = source()
		}
		return f.body(goja.Undefined(), arguments...)
	}
}

// An ordering holds the options that a system, a set and a plugin's call have in common.
type ordering struct {
	constraints []declare.Constraint
	conditions  []condition
}

var orderingOptions = []string{"runBefore", "runAfter", "runIf"}

func (o ordering) and(other ordering) ordering {
	return ordering{slices.Concat(o.constraints, other.constraints), slices.Concat(o.conditions, other.conditions)}
}

func (ss *systems) defineSystem(call goja.FunctionCall) goja.Value {
	options := call.Argument(2)
	def := &systemDef{function: ss.function(call, "defineSystem", "system"), about: inspect.System{Source: ss.js.here(), Async: ss.js.isAsync(call.Argument(1))}}
	if _, isObject := options.(*goja.Object); !isObject && !mirror.Absent(options) {
		ss.warnings.dropped(func() string {
			return fmt.Sprintf("the options of defineSystem are an object, so %s is dropped. Write { name: 'move' }", ss.js.show(options))
		})
	}
	ss.warnings.unknownOptions("defineSystem", options, slices.Concat([]string{"name", "touches"}, orderingOptions)...)
	def.ordering, def.touches = ss.ordering(options), ss.js.option(options, "touches")
	ss.warnings.unknownOptions("touches", def.touches, touchesOptions...)
	if name := ss.js.option(options, "name"); name != nil {
		def.about.Name = ss.js.text(name.ToString(), "the name")
	}
	if def.about.Name == "" {
		def.about.Variable = ss.js.variableAtOrAbove(def.about.Source)
	}
	if !ss.registered {
		ss.defined = append(ss.defined, def)
	}
	return wrap(ss.js, def, nil)
}

// function reads the first two arguments of defineSystem or defineCondition.
func (ss *systems) function(call goja.FunctionCall, definer, what string) function {
	list, isObject := call.Argument(0).(*goja.Object)
	body, isFunction := goja.AssertFunction(call.Argument(1))
	if !isObject || list.ClassName() != "Array" || !isFunction {
		throw("%s needs a list of parameters and then a function, as in %[1]s([Res(Time)], (time) => {})", definer)
	}
	f := function{body: body, value: call.Argument(1)}
	ss.js.vm.ForOf(list, func(v goja.Value) bool {
		p, ok := unwrap[parameter](v)
		if !ok {
			throw("parameter %d of this %s is %s. %s", len(f.parameters)+1, what, ss.js.show(v), parameterAdvice(v))
		}
		f.parameters = append(f.parameters, p)
		return true
	})
	return f
}

func parameterAdvice(v goja.Value) string {
	if d, ok := definitionOf(v); ok {
		wrapper := map[kind]string{aComponent: "Query", aResource: "Res", anEvent: "EventReader", aRelation: "Relations"}[d.kind]
		return "Write " + wrapper + "(" + d.name + ")"
	}
	if _, ok := goja.AssertFunction(v); ok {
		return "Call it, as in Commands() or GetWorld()"
	}
	return "A system can take Query, Res, ResMut, Local, Commands, GetWorld, EventWriter, EventReader, Removed, Relations, Gizmos and Trigger"
}

// ordering keeps the order in which runBefore and runAfter are written.
func (ss *systems) ordering(options goja.Value) (o ordering) {
	object, ok := options.(*goja.Object)
	if !ok {
		return o
	}
	for _, key := range object.Keys() {
		given := ss.js.option(options, key)
		if given == nil || !slices.Contains(orderingOptions, key) {
			continue
		}
		for _, item := range ss.js.oneOrMany(given) {
			if key == "runIf" {
				o.conditions = append(o.conditions, ss.condition(item))
			} else {
				o.constraints = append(o.constraints, declare.Constraint{Before: key == "runBefore", Other: ss.systemName(item, key)})
			}
		}
	}
	return o
}

func (ss *systems) systemName(v goja.Value, option string) string {
	if def, ok := unwrap[*systemDef](v); ok && def.about.Name != "" {
		return def.about.Name
	}
	if set, ok := unwrap[*systemSet](v); ok {
		return set.name
	}
	if !goja.IsString(v) {
		throw("%s needs the names of systems, not %s. Give the other system a name", option, ss.js.show(v))
	}
	return v.String()
}

var touchesOptions = []string{"reads", "writes", "opaque"}

// declareTouches reads {reads, writes, opaque}, or a function that returns that.
// Components go by name or by definition.
func (ss *systems) declareTouches(s *system, added *addition) {
	touches := added.touches
	if _, isFunction := goja.AssertFunction(touches); isFunction {
		touches = ss.js.callback(touches, "touches")()
		ss.warnings.unknownOptions("touches", touches, touchesOptions...)
	}
	if _, isGiven := touches.(*goja.Object); isGiven && !ss.js.flag(touches, "opaque") {
		s.guest.TouchesOnly()
	}
	for _, key := range []string{"reads", "writes"} {
		for _, item := range ss.js.oneOrMany(ss.js.option(touches, key)) {
			if !goja.IsString(item) {
				s.guest.Uses(ss.js.definition(item, aComponent, "touches").typ, key == "writes")
			} else if t, ok := ss.engine.Component(item.String()); ok {
				s.guest.Uses(t, key == "writes")
			} else {
				ss.warnings.slip(trace.DroppedArgument, added.about.Source, fmt.Sprintf("touches names %s, which is not a component here, so it is ignored", item))
			}
		}
	}
}

// A systemSet is what defineSystemSet returns.
type systemSet struct {
	name     string
	members  []goja.Value
	ordering ordering
	chain    bool
}

func (ss *systems) defineSet(call goja.FunctionCall) goja.Value {
	name, options := ss.js.name(call.Argument(0), "defineSystemSet"), call.Argument(1)
	members := ss.js.option(options, "systems")
	if members == nil {
		throw("defineSystemSet needs its members, as in defineSystemSet('%s', { systems: [aim, fire] })", name)
	}
	ss.warnings.unknownOptions("defineSystemSet", options, slices.Concat([]string{"systems", "chain"}, orderingOptions)...)
	set := &systemSet{name: name, members: ss.js.oneOrMany(members), ordering: ss.ordering(options), chain: ss.js.flag(options, "chain")}
	for i, member := range set.members {
		if _, ok := unwrap[*systemDef](member); !ok {
			throw("member %d of the set %s is %s. A set holds what defineSystem returns", i+1, name, ss.js.show(member))
		}
	}
	return wrap(ss.js, set, nil)
}

func (ss *systems) addSet(call goja.FunctionCall) goja.Value {
	const function = "addSystemSetToSchedule"
	at := ss.timing(call.Argument(0), function)
	set, ok := unwrap[*systemSet](call.Argument(1))
	if !ok {
		throw("%s needs what defineSystemSet returns, not %s", function, ss.js.show(call.Argument(1)))
	}
	for _, member := range set.members {
		added := ss.add(function, at, member)
		added.set, added.chained, added.ordering = set.name, set.chain, set.ordering.and(added.ordering)
	}
	return nil
}
