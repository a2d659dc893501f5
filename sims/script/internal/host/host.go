// Package host runs a compiled script on an App. It is the module esengine: each
// export is a thin JavaScript face on the one Go engine.
//
// Start at newHost, which lists the parts. A script's own data stays in JavaScript objects,
// which the world's cells point to (live.go). The built-in components are Go structs, of
// which scripts get views (view.go).
package host

import (
	"context"
	_ "embed" // for Declarations
	"errors"
	"regexp"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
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

// A host joins one JavaScript runtime to one App. It only holds the parts, each of
// which has one job and a file of its own.
type host struct {
	js          *interpreter
	module      *module
	runner      *runner
	store       *store
	definitions *definitions
	systems     *systems
}

// newHost connects the parts, and lets each add its exports to the module.
func newHost(app *ecs.App, loader *Loader) (*host, error) {
	world, engine, turn := app.World(), inspect.HostOf(app), &turn{}
	js := newInterpreter(loader.program, world.Valid)
	warnings := newWarnings(js, engine, turn)
	sharing := &sharing{js: js, engine: engine, world: world, turn: turn, warnings: warnings, samples: map[*definition]*sample{}}
	store := &store{js: js, engine: engine, world: world, turn: turn, warnings: warnings, sharing: sharing, writeLines: &loader.writeLines}
	runner := &runner{js: js, engine: engine, world: world, turn: turn, warnings: warnings, sharing: sharing, guard: guard{vm: js.vm, limits: loader.limits}}
	if err := runner.installGlobals(); err != nil {
		return nil, err
	}
	h := &host{
		js: js, runner: runner, store: store,
		module:      &module{js: js, exports: map[string]func() goja.Value{}},
		definitions: &definitions{js: js, engine: engine, store: store, warnings: warnings, components: map[string]*definition{}},
		systems:     &systems{js: js, engine: engine, runner: runner, warnings: warnings},
	}
	for _, part := range []interface{ export(*module) }{
		h.definitions,
		h.systems,
		&queries{js: js, store: store, turn: turn},
		&commands{js: js, engine: engine, store: store, warnings: warnings},
		&events{js: js, store: store, turn: turn, guard: &runner.guard},
		&resources{js: js, engine: engine, world: world, store: store, prefabs: &prefabs{js: js, app: app, engine: engine, warnings: warnings}},
		&worldAccess{js: js, engine: engine, world: world, store: store, turn: turn, warnings: warnings},
	} {
		part.export(h.module)
	}
	return h, nil
}

// A Loader runs one program on any number of Apps, also at the same time.
type Loader struct {
	program    *bundle.Program
	limits     Limits
	writeLines writeLines
}

// NewLoader returns the loader of a program.
func NewLoader(program *bundle.Program, limits Limits) *Loader {
	return &Loader{program: program, limits: limits, writeLines: writeLines{byTarget: map[writeTarget][]writeLine{}}}
}

// Load runs the program's modules, which add their systems to app.
func (l *Loader) Load(app *ecs.App) error {
	h, err := newHost(app, l)
	if err != nil {
		return err
	}
	return h.load()
}

func (h *host) load() error {
	h.systems.loading, h.js.kept.open = true, true
	defer func() { h.systems.loading, h.js.kept.open = false, false }()
	err := h.runner.run(context.Background(), nil, func() (goja.Value, error) {
		return h.js.evaluate(h.js.program, h.js.function(h.module.lookup))
	})
	if failure, ok := errors.AsType[*inspect.Failure](err); ok {
		return bundle.At(failure.Source, failure.Err)
	}
	if err != nil {
		return err
	}
	h.store.engine.OnKeyframe(h.saveKeyframe)
	return h.showVariables()
}
