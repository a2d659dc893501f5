package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// An interpreter is the JavaScript runtime of one App, with the helpers that turn Go
// values into JavaScript ones and back. It knows nothing about the world.
type interpreter struct {
	vm        *goja.Runtime
	program   *bundle.Program
	mirror    *mirror.Mirror
	prelude   prelude
	outer     *outerFrame
	errorType goja.Value
	// objectPrototype is Object.prototype. fieldWatcher is the prototype of the objects
	// that warn when a missing field is read.
	objectPrototype, fieldWatcher *goja.Object
	// top is a buffer that lets interpreter.frame avoid allocating.
	top [1]goja.StackFrame
	// onDropped is told of a call with more arguments than its usage has.
	onDropped func(usage, goja.FunctionCall)
	// instances has every program that has been started: the prelude and the script.
	instances []*bundle.Instance
	rowLoops  bundle.RowLoops
	// names has those by which a debugger shows the objects that systems are given.
	names map[*goja.Object]string

	// heap, kept and definitions are for keyframes.
	heap        *heap.Heap
	kept        keptObjects
	definitions []*definition
}

func newInterpreter(program *bundle.Program, alive func(ecs.Entity) bool) *interpreter {
	vm := goja.New()
	return &interpreter{
		vm: vm, program: program, mirror: mirror.New(vm, maxCallDepth, alive), errorType: vm.Get("Error"), objectPrototype: vm.NewObject().Prototype(),
		heap: heap.New(vm, saveHostObject), kept: keptObjects{seen: map[*goja.Object]bool{}}, outer: newOuterFrame(vm),
		names: map[*goja.Object]string{},
	}
}

// maxCallDepth lets a flood fill recurse over a fair grid. It is no higher because
// goja takes quadratic time to unwind calls that pass through built-in functions.
const maxCallDepth = 5000

// evaluate starts a program's modules, and returns the promise of their end.
func (js *interpreter) evaluate(program *bundle.Program, exports goja.Value) (goja.Value, error) {
	instance := program.In(js.vm)
	js.instances = append(js.instances, instance)
	js.heap.Include(instance)
	return instance.Start(exports, js.rowLoops)
}

func (js *interpreter) instanceOf(program *bundle.Program) *bundle.Instance {
	return js.instances[slices.IndexFunc(js.instances, func(i *bundle.Instance) bool { return i.Program == program })]
}

// A native is a Go function that JavaScript calls. It throws by panicking.
type native = func(goja.FunctionCall) goja.Value

// function returns a native as a JavaScript function. It may return nil for undefined.
func (js *interpreter) function(body native) goja.Value {
	return js.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		defer js.translate()
		js.keepGiven(call.Arguments...)
		if result := body(call); result != nil {
			return result
		}
		return goja.Undefined()
	})
}

// replace puts a native in the place of a built-in method, under the same name and length.
func (js *interpreter) replace(owner *goja.Object, name string, body native) {
	original, method := owner.Get(name).ToObject(js.vm), js.vm.ToValue(body).ToObject(js.vm)
	for _, property := range []string{"name", "length"} {
		check(method.DefineDataProperty(property, original.Get(property), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	check(owner.Set(name, method))
}

// translate, when deferred, turns a panic with an error, from the host or the
// engine, into a JavaScript Error that knows where the script is.
func (js *interpreter) translate() {
	switch thrown := recover().(type) {
	case nil:
	case *goja.Exception, *goja.InterruptedError, *goja.StackOverflowError:
		panic(thrown)
	case error:
		panic(must(js.vm.New(js.errorType, js.vm.ToValue(thrown.Error()))))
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
func (js *interpreter) here() trace.Source { return js.program.Locate(js.stack()) }

func (js *interpreter) stack() []goja.StackFrame { return js.vm.CaptureCallStack(8, nil) }

// object returns an object with these methods, which are not enumerable, so logs and loops skip them.
func (js *interpreter) object(all methods) *goja.Object {
	object := js.vm.CreateObject(js.fieldWatcher)
	for _, u := range slices.Sorted(maps.Keys(all)) {
		check(object.DefineDataProperty(u.name(), js.method(u, all[u]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	js.keep(object)
	return object
}

func (js *interpreter) makeIterable(object *goja.Object, iterate native) {
	check(object.DefineDataPropertySymbol(goja.SymIterator, js.function(iterate), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// isPlain reports whether an object is one that a literal makes, or a view, which poses as one.
func (js *interpreter) isPlain(object *goja.Object) bool {
	if object == nil || object.ClassName() != "Object" {
		return false
	}
	prototype := object.Prototype()
	_, isHandle := unwrap[*definition](object)
	return !isHandle && (prototype == nil || prototype == js.objectPrototype || prototype == js.fieldWatcher)
}

// show writes a value briefly, for a message.
func (js *interpreter) show(v goja.Value) string {
	return must(js.prelude.show(goja.Undefined(), v)).String()
}

// describeThrown is show for what a script has thrown, which may throw again when touched.
func (js *interpreter) describeThrown(v goja.Value) string {
	text, err := js.prelude.show(goja.Undefined(), v, js.vm.ToValue(true))
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return fmt.Sprint(interrupted.Value())
	} else if err != nil {
		return "threw something that cannot be shown"
	}
	return text.String()
}

// frame returns the innermost frame of the script's own. It allocates nothing if that is the running one.
func (js *interpreter) frame() goja.StackFrame {
	stack := js.vm.CaptureCallStack(1, js.top[:0])
	if len(stack) > 0 && js.program.Contains(stack[0]) {
		return stack[0]
	}
	stack = js.stack()
	if at := slices.IndexFunc(stack, js.program.Contains); at >= 0 {
		return stack[at]
	}
	return goja.StackFrame{}
}

// try calls Go code that may throw, outside any call from the script, and returns what it throws.
func (js *interpreter) try(body func()) error {
	call, _ := goja.AssertFunction(js.function(func(goja.FunctionCall) goja.Value {
		body()
		return nil
	}))
	_, err := call(goja.Undefined())
	return err
}
