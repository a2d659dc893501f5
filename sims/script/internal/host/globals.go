package host

import (
	"embed"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// The prelude is the part of the host that is easier to say in TypeScript. It runs
// before the script, and imports what it needs of Go as the export "host".
//
//go:embed prelude/*.ts
var preludeFiles embed.FS

var compilePrelude = sync.OnceValues(func() (*bundle.Program, error) {
	return bundle.Compile(folder.New(preludeFiles), "prelude/main.ts", []string{"host"})
})

// prelude holds what the prelude has given back. See prelude/host.d.ts.
type prelude struct {
	exports, inert  *goja.Object
	show, duplicate goja.Callable
	objectPrototype *goja.Object
}

// epoch is what Date.now gives in Startup: the first moment of the year 2000.
var epoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (h *host) installGlobals() error {
	elapsed := func() time.Duration { return inspect.View(h.world).Clock().Elapsed }
	h.vm.SetTimeSource(func() time.Time { return epoch.Add(elapsed()) })
	h.vm.SetRandSource(ecs.Resource[ecs.Rand](h.world).Float64)
	h.prelude.objectPrototype = h.vm.NewObject().Prototype()

	services := h.object(map[string]native{
		"print": h.print,
		"now": func(goja.FunctionCall) goja.Value {
			return h.vm.ToValue(float64(elapsed()) / float64(time.Millisecond))
		},
		"setTimeout":   h.setTimeout,
		"clearTimeout": h.clearTimeout,
		"label":        h.label,
		"install": func(call goja.FunctionCall) goja.Value {
			given := call.Argument(0).ToObject(h.vm)
			h.prelude.exports, h.prelude.inert = given.Get("exports").ToObject(h.vm), given.Get("inert").ToObject(h.vm)
			h.prelude.show, _ = goja.AssertFunction(given.Get("show"))
			h.prelude.duplicate, _ = goja.AssertFunction(given.Get("duplicate"))
			return nil
		},
	})
	program, err := compilePrelude()
	if err != nil {
		return err
	}
	loaded, err := h.evaluate(program, h.function(func(goja.FunctionCall) goja.Value { return services }))
	if err != nil {
		return err
	}
	return h.await(loaded)
}

// preludeExport gives an export of esengine that needs no Go.
func (h *host) preludeExport(name string) goja.Value {
	if defaults := h.prelude.inert.Get(name); defaults != nil {
		return h.defineComponent(name, defaults, true).handle
	}
	value := h.prelude.exports.Get(name)
	if value == nil {
		throw("esengine has no %s", name)
	}
	return value
}

// What one turn may log.
const (
	mostLines   = 100_000
	mostLetters = 16 << 20
)

func (h *host) print(call goja.FunctionCall) goja.Value {
	text := call.Argument(0).(goja.String)
	h.turn.lines++
	h.turn.letters += min(text.Length(), mostLetters+1)
	switch isWarning := call.Argument(1).ToBoolean(); {
	case h.turn.lines > mostLines:
		h.guard.stop("one run logged %d lines, which is the limit. Does a loop never end?", mostLines)
	case h.turn.letters > mostLetters:
		h.guard.stop("one run logged %d characters, which is the limit. Does a loop never end?", mostLetters)
	case isWarning:
		h.warn(h.here(), text.String())
	default:
		h.engine.Tell(inspect.Note{Kind: inspect.Logged, Text: text.String()})
	}
	return nil
}

// label names a handle for the console, and gives undefined for anything else.
func (h *host) label(call goja.FunctionCall) goja.Value {
	v := call.Argument(0)
	if d, ok := unwrap[*definition](v); ok {
		return h.vm.ToValue(fmt.Sprintf("%s, %s", d.name, d.kind))
	} else if t, ok := unwrap[term](v); ok {
		return h.vm.ToValue("a term of a query for " + t.component.name)
	} else if _, ok := unwrap[parameter](v); ok {
		return h.vm.ToValue("a system's parameter")
	} else if _, ok := unwrap[builder](v); ok {
		return h.vm.ToValue("an entity's builder")
	} else if isRecipe(v) {
		return h.vm.ToValue("a system")
	}
	return nil
}

// show writes a value briefly, for a message.
func (h *host) show(v goja.Value) string {
	return must(h.prelude.show(goja.Undefined(), v)).String()
}

// describeThrown is show for what a script has thrown, which may throw again when touched.
func (h *host) describeThrown(v goja.Value) string {
	text, err := h.prelude.show(goja.Undefined(), v, h.vm.ToValue(true))
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return fmt.Sprint(interrupted.Value())
	} else if err != nil {
		return "threw something that cannot be shown"
	}
	return text.String()
}
