package host

import (
	"embed"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// Some of esengine is written in TypeScript, on the rest of it: timers are a resource
// and a system like any that a script could write. A library is loaded only if the
// script imports one of its exports.
//
//go:embed library/*.ts
var libraryFiles embed.FS

// A library is one file of that folder, with the exports that it provides.
type library struct {
	compile func() (*bundle.Program, error)
	exports []string
}

var allLibraries = []library{
	newLibrary("timers", "TimerRes"),
	newLibrary("inputmap", "defineInputMap", "Button", "Axis1D", "Axis2D", "Key", "Keys1D", "Keys2D"),
	newLibrary("plugins", "addPlugin"),
	newLibrary("behavior", "defineBehavior"),
}

func newLibrary(name string, exports ...string) library {
	return library{exports: exports, compile: sync.OnceValues(func() (*bundle.Program, error) {
		return bundle.CompileWithoutHooks(folder.New(libraryFiles), "library/"+name+".ts", append(Exports(), "host"))
	})}
}

// libraries loads the libraries, and gives them what library/host.d.ts declares.
type libraries struct {
	*common
	runner  *runner
	systems *systems
	access  *worldAccess
}

func (ls *libraries) export(m *module) {
	for _, l := range allLibraries {
		load := sync.OnceValue(func() *goja.Object { return ls.load(m, l) })
		for _, name := range l.exports {
			m.exports[name] = func() goja.Value { return load().Get(name) }
		}
	}
}

// load runs a library, and returns its exports.
func (ls *libraries) load(m *module, l library) (exports *goja.Object) {
	services := ls.services()
	services["provide"] = func(call goja.FunctionCall) goja.Value {
		exports = call.Argument(0).ToObject(ls.js.vm)
		return nil
	}
	lookup := ls.js.function(func(call goja.FunctionCall) goja.Value {
		if call.Argument(0).String() == "host" {
			return ls.js.object(services)
		}
		return m.lookup(call)
	})
	check(ls.runner.await(must(ls.js.evaluate(must(l.compile()), lookup))))
	return exports
}

// A lazyDefinition stands for a definition that is made when the script first uses it.
// Until then its name is free for the script's own.
type lazyDefinition func() *definition

func (ls *libraries) services() methods {
	js := ls.js
	resource := func(call goja.FunctionCall, method string) *definition {
		return js.definition(call.Argument(0), aResource, method)
	}
	return methods{
		"lazy": func(call goja.FunctionCall) goja.Value {
			define := js.callback(call.Argument(0), "lazy")
			return wrap(js, lazyDefinition(sync.OnceValue(func() *definition { return js.definition(define(), aResource, "lazy") })), nil)
		},
		"alwaysWritable": func(call goja.FunctionCall) goja.Value {
			resource(call, "alwaysWritable").alwaysWritable = true
			return call.Argument(0)
		},
		"addAhead": func(call goja.FunctionCall) goja.Value {
			added := ls.systems.add("addAhead", ls.systems.timing(call.Argument(0), "addAhead"), call.Argument(1))
			added.rank = libraryRank + int(call.Argument(2).ToInteger())
			return nil
		},
		"addWith": func(call goja.FunctionCall) goja.Value {
			const function = "addSystemToSchedule"
			ls.warnings.unknownOptions(function, call.Argument(2), orderingOptions...)
			added := ls.systems.add(function, ls.systems.timing(call.Argument(0), function), call.Argument(1))
			added.ordering = added.ordering.and(ls.systems.ordering(call.Argument(2)))
			return nil
		},
		"calls": func(call goja.FunctionCall) goja.Value {
			def, _ := unwrap[*systemDef](call.Argument(0))
			def.hooks = js.oneOrMany(call.Argument(1))
			return call.Argument(0)
		},
		"afterModules": func(call goja.FunctionCall) goja.Value {
			ls.systems.buildPlugins, _ = goja.AssertFunction(call.Argument(0))
			ls.systems.finishPlugins, _ = goja.AssertFunction(call.Argument(1))
			return nil
		},
		"requireLoading": func(call goja.FunctionCall) goja.Value {
			ls.systems.requireLoading(call.Argument(0).String())
			return nil
		},
		"isLoading": func(goja.FunctionCall) goja.Value { return js.vm.ToValue(!ls.systems.registered) },
		"checkOptions": func(call goja.FunctionCall) goja.Value {
			ls.warnings.unknownOptions(call.Argument(0).String(), call.Argument(1), js.texts(call.Argument(2), "checkOptions")...)
			return nil
		},
		"hasKeys": func(goja.FunctionCall) goja.Value { return js.vm.ToValue(len(ls.engine.RecentKeys()) > 0) },
		"bindKey": func(call goja.FunctionCall) goja.Value {
			if code := call.Argument(0).String(); ls.warnings.checkKey(code) {
				ls.engine.NoteKeyBound(ecs.Key(code))
			}
			return nil
		},
		"show":  func(call goja.FunctionCall) goja.Value { return js.vm.ToValue(js.show(call.Argument(0))) },
		"world": func(goja.FunctionCall) goja.Value { return ls.access.object() },
		"getResource": func(call goja.FunctionCall) goja.Value {
			d := resource(call, "getResource")
			if d.builtin != nil {
				return d.builtin.value(true)
			}
			return ls.store.fetch(0, d, true)
		},
		"setResource": func(call goja.FunctionCall) goja.Value {
			ls.store.setResource(resource(call, "insertResource"), call.Argument(1))
			return nil
		},
		"isBuiltIn": func(call goja.FunctionCall) goja.Value {
			d := resource(call, "hasResource")
			return js.vm.ToValue(d.builtin != nil || d.alwaysWritable)
		},
	}
}
