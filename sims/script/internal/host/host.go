// Package host runs a compiled script on an App. It is the module esengine: each
// export is a thin JavaScript face on the one Go engine.
//
// A script's own data stays in JavaScript objects, which the world's cells point to
// (live.go). The built-in components are Go structs, of which scripts get views (view.go).
package host

import (
	"context"
	_ "embed" // for Declarations
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// Declarations is esengine.d.ts, which tells editors what the module has.
//
//go:embed esengine.d.ts
var Declarations string

// Exports names the values that the module has: those that it declares.
func Exports() []string {
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^    export (?:function|const|enum) (\w+)`).FindAllStringSubmatch(Declarations, -1) {
		if len(names) == 0 || names[len(names)-1] != match[1] {
			names = append(names, match[1])
		}
	}
	return names
}

// mostCallDepth lets a flood fill recurse over a fair grid. It is no higher because
// goja takes quadratic time to unwind calls that pass through built-in functions.
const mostCallDepth = 5000

// A host joins one runtime to one App.
type host struct {
	app     *ecs.App
	world   *ecs.World
	engine  *inspect.Host
	program *bundle.Program
	vm      *goja.Runtime
	mirror  *mirror.Mirror
	prelude prelude

	exports    map[string]func() goja.Value
	components map[string]*definition
	// These prototypes hold the methods of Go values.
	queries, builders, iterators, rows *goja.Object
	errorType                          goja.Value

	// writes goes up whenever a built-in may have changed, so that views know when to look.
	writes int

	turn    turn
	guard   guard
	ceiling ceiling
	warned  map[warning]bool
	loading bool
}

// Load runs a program's modules, which add their systems to app. One run of a
// system, and the modules together, may take as long as timeout.
func Load(app *ecs.App, program *bundle.Program, timeout time.Duration) error {
	h := &host{
		app: app, world: app.World(), engine: inspect.HostOf(app), program: program, vm: goja.New(),
		exports: map[string]func() goja.Value{}, components: map[string]*definition{}, warned: map[warning]bool{},
	}
	h.mirror = mirror.New(h.vm, mostCallDepth, h.world.Valid)
	h.guard = guard{vm: h.vm, timeout: timeout}
	h.errorType = h.vm.Get("Error")
	h.vm.SetPromiseRejectionTracker(h.trackRejection)
	h.exportDefinitions()
	h.exportParameters()
	h.exportSystems()
	h.exportBuiltins()
	if err := h.installGlobals(); err != nil {
		return err
	}

	h.loading = true
	defer func() { h.loading = false }()
	err := h.run(context.Background(), nil, func() (goja.Value, error) { return h.evaluate(program, h.function(h.export)) })
	if failure, ok := errors.AsType[*inspect.Failure](err); ok {
		return bundle.At(failure.Source, failure.Err)
	}
	return err
}

// evaluate starts a program's modules, and returns the promise of their end.
func (h *host) evaluate(program *bundle.Program, exports goja.Value) (goja.Value, error) {
	modules, err := h.vm.RunProgram(program.Code)
	if err != nil {
		return nil, err
	}
	start, _ := goja.AssertFunction(modules)
	return start(goja.Undefined(), exports)
}

func (h *host) export(call goja.FunctionCall) goja.Value {
	name := call.Argument(0).String()
	if provide := h.exports[name]; provide != nil {
		return provide()
	}
	return h.preludeExport(name)
}

// A native is a Go function that JavaScript calls. It throws by panicking.
type native = func(goja.FunctionCall) goja.Value

func (h *host) exportFunctions(functions map[string]native) {
	for name, function := range functions {
		h.exports[name] = func() goja.Value { return h.function(function) }
	}
}

// function returns a native as a JavaScript function. It may return nil for undefined.
func (h *host) function(body native) goja.Value {
	return h.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		defer h.translate()
		if result := body(call); result != nil {
			return result
		}
		return goja.Undefined()
	})
}

// translate, when deferred, turns a complaint of ours or the engine's, which is a
// panic, into a JavaScript Error that knows where the script is.
func (h *host) translate() {
	switch thrown := recover().(type) {
	case nil:
	case *goja.Exception, *goja.InterruptedError, *goja.StackOverflowError:
		panic(thrown)
	case error:
		panic(must(h.vm.New(h.errorType, h.vm.ToValue(thrown.Error()))))
	default:
		panic(thrown)
	}
}

// throw ends a native with an Error.
func throw(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](result T, err error) T {
	check(err)
	return result
}

// here returns the place in the script that has called the running native.
func (h *host) here() inspect.Source { return h.program.Locate(h.stack()) }

func (h *host) stack() []goja.StackFrame { return h.vm.CaptureCallStack(8, nil) }
