package host

import (
	"embed"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// The prelude is the part of the host that is easier to say in TypeScript. It runs
// before the script, and imports what it needs of Go as the export "host".
//
//go:embed prelude/*.ts
var preludeFiles embed.FS

var compilePrelude = sync.OnceValues(func() (*bundle.Program, error) {
	return bundle.CompileWithoutHooks(folder.New(preludeFiles), "prelude/main.ts", []string{"host"})
})

// prelude holds what the prelude has given back. See prelude/host.d.ts.
type prelude struct {
	exports, inert  *goja.Object
	show, duplicate goja.Callable
}

// epoch is what Date.now gives in Startup: the first moment of the year 2000.
var epoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (r *runner) installGlobals() error {
	elapsed := func() time.Duration { return inspect.View(r.world).Clock().Elapsed }
	r.js.vm.SetPromiseRejectionTracker(r.trackRejection)
	r.js.vm.SetTimeSource(func() time.Time { return epoch.Add(elapsed()) })
	r.installRandom()
	r.js.installMath()
	r.js.installLocale()

	services := r.js.object(methods{
		"print": r.print,
		"now": func(goja.FunctionCall) goja.Value {
			return r.js.vm.ToValue(float64(elapsed()) / float64(time.Millisecond))
		},
		"setTimeout":         r.setTimeout,
		"clearTimeout":       r.clearTimeout,
		"label":              r.js.label,
		"checkDateArguments": r.js.checkDateArguments,
		"hasPrivateFields": func(call goja.FunctionCall) goja.Value {
			object := mirror.Bare(call.Argument(0))
			return r.js.vm.ToValue(object != nil && peek.Into(object).HasPrivateFields())
		},
		"install": func(call goja.FunctionCall) goja.Value {
			given := call.Argument(0).ToObject(r.js.vm)
			r.js.prelude.exports, r.js.prelude.inert = given.Get("exports").ToObject(r.js.vm), given.Get("inert").ToObject(r.js.vm)
			r.js.prelude.show, _ = goja.AssertFunction(given.Get("show"))
			r.js.prelude.duplicate, _ = goja.AssertFunction(given.Get("duplicate"))
			return nil
		},
	})
	check(services.Set("fieldWatcher", r.js.fieldWatcher))
	program, err := compilePrelude()
	if err != nil {
		return err
	}
	loaded, err := r.js.evaluate(program, r.js.function(func(goja.FunctionCall) goja.Value { return services }))
	if err != nil {
		return err
	}
	return r.await(loaded)
}

// installRandom lets Math.random draw from the resource Rand, which the systems that call it then share.
func (r *runner) installRandom() {
	rand := ecs.Resource[ecs.Rand](r.world)
	resource, _ := r.engine.Resource("Rand")
	r.js.vm.SetRandSource(func() float64 {
		r.engine.NoteWrite(resource)
		return rand.Float64()
	})
}

// What one turn may log.
const (
	maxLines      = 100_000
	maxCharacters = 16 << 20
)

func (r *runner) print(call goja.FunctionCall) goja.Value {
	text := call.Argument(0).(goja.String)
	r.turn.lines++
	r.turn.characters += min(text.Length(), maxCharacters+1)
	switch isWarning := call.Argument(1).ToBoolean(); {
	case r.turn.lines > maxLines:
		r.guard.stop("one run logged %d lines, which is the limit. Does a loop never end?", maxLines)
	case r.turn.characters > maxCharacters:
		r.guard.stop("one run logged %d characters, which is the limit. Does a loop never end?", maxCharacters)
	case isWarning:
		r.warnings.warn(r.js.here(), text.String())
	default:
		r.engine.Tell(trace.Note{Kind: trace.Logged, Text: text.String()})
	}
	return nil
}
