package host

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A usage is how a function of esengine is called, such as "insert(component, data)".
// With "..." in it, or without brackets, the function takes any number of arguments.
type usage string

// methods holds natives by their usage.
type methods map[usage]native

func (u usage) name() string {
	name, _, _ := strings.Cut(string(u), "(")
	return name
}

func (u usage) maxArguments() int {
	_, list, found := strings.Cut(string(u), "(")
	if !found || strings.Contains(list, "...") {
		return math.MaxInt
	}
	return len(strings.Fields(strings.TrimSuffix(list, ")")))
}

// method wraps a native as js.function does, and also warns of more arguments than its usage has.
func (js *interpreter) method(u usage, body native) goja.Value {
	limit := u.maxArguments()
	return js.function(func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > limit {
			js.onDropped(u, call)
		}
		return body(call)
	})
}

// droppedAdvice holds the remedy for an argument too many, by the function's name.
var droppedAdvice = map[string]string{
	"addSystem":           systemAdvice,
	"addStartupSystem":    systemAdvice,
	"addSystemToSchedule": systemAdvice,
	"spawn":               "Add each component with .insert(Component, data)",
	"insert":              "Call insert once for each component",
	"remove":              "Call remove once for each component",
	"despawn":             "Call despawn once for each entity",
	"send":                "Send one object that holds all the values",
	"Mut":                 "Give each component a place of its own in the query, as in Query(Mut(A), B)",
	"Res":                 "Ask for each resource by itself, as in [Res(Time), Res(Input)]",
	"defineEvent":         "An event has no defaults: give its data to send",
}

const systemAdvice = "Add each system with a call of its own, and give options to defineSystem"

// extraArgument warns of the first argument that a function does not take.
func (w *warnings) extraArgument(u usage, call goja.FunctionCall) {
	extra := call.Arguments[u.maxArguments():]
	at := slices.IndexFunc(extra, func(v goja.Value) bool { return !goja.IsUndefined(v) })
	if at < 0 || isCallback(call) {
		return
	}
	w.dropped(func() string {
		return fmt.Sprintf("%s takes no more arguments, so %s is dropped. %s", u, w.js.show(extra[at]), cmp.Or(droppedAdvice[u.name()], "Remove it"))
	})
}

// isCallback reports whether a call has the arguments that an array or a Set gives its
// callback, as in systems.forEach(addSystem). That is no mistake.
func isCallback(call goja.FunctionCall) bool {
	list, ok := call.Argument(2).(*goja.Object)
	return ok && len(call.Arguments) == 3 && (list.ClassName() == "Array" && goja.IsNumber(call.Argument(1)) || call.Argument(0) == call.Argument(1))
}

// unknownOptions warns of the first field of an object of options that is not a known one.
func (w *warnings) unknownOptions(function string, options goja.Value, known ...string) {
	object, ok := options.(*goja.Object)
	if !ok {
		return
	}
	for _, key := range object.Keys() {
		if !slices.Contains(known, key) && w.js.option(options, key) != nil {
			w.dropped(func() string {
				return fmt.Sprintf("%s has no option %s, and ignores it.%s", function, key, english.Suggest(key, known))
			})
		}
	}
}

// dropped warns of an argument that has no effect, once for each place.
func (w *warnings) dropped(text func() string) {
	if at := w.js.here(); w.first(warning{code: trace.DroppedArgument, at: at}) {
		w.slip(trace.DroppedArgument, at, text())
	}
}

// A module is the table of esengine's exports. An export is made when the script
// imports it, so what a script does not use adds nothing to its world.
type module struct {
	js      *interpreter
	exports map[string]func() goja.Value
}

// lookup is the native through which a bundle asks for an export by name.
func (m *module) lookup(call goja.FunctionCall) goja.Value {
	name := call.Argument(0).String()
	if provide := m.exports[name]; provide != nil {
		return provide()
	}
	value := m.js.prelude.exports.Get(name)
	if value == nil {
		throw("esengine has no %s", name)
	}
	return value
}

func (m *module) addFunctions(functions methods) {
	for u, body := range functions {
		m.exports[u.name()] = sync.OnceValue(func() goja.Value { return m.js.method(u, body) })
	}
}

// addParameter exports a function such as Res, which makes a parameter out of one definition.
func (m *module) addParameter(name string, want kind, bind func(*system, *definition) argument) {
	m.addFunctions(methods{usage(name + "(" + want.noun() + ")"): func(call goja.FunctionCall) goja.Value {
		d := m.js.definition(call.Argument(0), want, name)
		return m.js.parameter(func(s *system) argument { return bind(s, d) })
	}})
}
