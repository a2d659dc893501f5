// Package host runs a compiled script on an App. It is the module esengine: each
// export is a small JavaScript function or object that calls the Go engine.
//
// Start at newHost, which lists the parts. A script's own data stays in JavaScript objects,
// which the world's cells point to (live.go). The built-in components are Go structs, of
// which scripts get views (view.go).
package host

import (
	"context"
	_ "embed" // for Declarations
	"errors"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// Declarations is esengine.d.ts, which tells editors what the module has.
//
//go:embed esengine.d.ts
var Declarations string

// Reference returns what [Declarations] says. All callers share the slice.
var Reference = sync.OnceValue(func() []reference.Entry { return reference.Parse(Declarations) })

// Exports names the values that the module has: those that it declares.
func Exports() []string { return reference.Values(Reference()) }

// A host joins one JavaScript runtime to one App. It only holds the parts, each of
// which has one job and a file of its own.
type host struct {
	*common
	module   *module
	runner   *runner
	systems  *systems
	hooks    *hooks
	access   *worldAccess
	params   *params
	disabled *disabledTag
	loaded   loadedState
}

// common holds what nearly every part of a host needs. The parts embed it.
type common struct {
	js       *interpreter
	engine   *inspect.Host
	world    *ecs.World
	turn     *turn
	warnings *warnings
	store    *store
}

// newHost connects the parts, and lets each add its exports to the module.
func newHost(app *ecs.App, loader *Loader) (*host, error) {
	c := &common{js: newInterpreter(loader.program, app.World().Valid), engine: inspect.HostOf(app), world: app.World(), turn: &turn{}}
	c.warnings = newWarnings(c)
	c.store = &store{common: c, sharing: &sharing{common: c, samples: map[*definition]*sample{}}}
	runner := &runner{common: c, tracer: &tracer{common: c}, ctx: context.Background(), guard: guard{vm: c.js.vm, limits: loader.limits}}
	if err := runner.installGlobals(); err != nil {
		return nil, err
	}
	c.engine.SetStoppables(loader.stoppables)
	c.engine.SetQuoter(loader.program.Mark)
	definitions := &definitions{common: c, components: map[string]*definition{}}
	systems := &systems{common: c, runner: runner}
	hooks := &hooks{common: c, runner: runner}
	access := &worldAccess{common: c, hooks: hooks}
	h := &host{
		common: c, runner: runner, systems: systems, hooks: hooks, access: access,
		module:   &module{js: c.js, exports: map[string]func() goja.Value{bundle.PowerExport: c.js.powerOperator}},
		params:   &params{common: c, systems: systems},
		disabled: &disabledTag{common: c, definitions: definitions, access: access},
	}
	for _, part := range []interface{ export(*module) }{
		definitions, systems, access, h.params, h.disabled,
		&queries{common: c},
		&commands{common: c},
		&events{common: c, guard: &runner.guard},
		&resources{common: c},
		&states{common: c},
		&observers{common: c, systems: systems},
		&relations{common: c},
		&gizmos{common: c},
		&libraries{common: c, runner: runner, systems: systems, access: access},
	} {
		part.export(h.module)
	}
	return h, nil
}

// A Loader runs one program on any number of Apps, also at the same time.
type Loader struct {
	program    *bundle.Program
	limits     Limits
	stoppables func() []trace.Stoppable
}

// NewLoader returns the loader of a program.
func NewLoader(program *bundle.Program, limits Limits) *Loader {
	return &Loader{program: program, limits: limits, stoppables: sync.OnceValue(program.Stoppables)}
}

// Load runs the program's modules, which add their systems to app. params holds the
// values that defineParam gives in place of its defaults.
func (l *Loader) Load(app *ecs.App, params map[string]float64) error {
	h, err := newHost(app, l)
	if err != nil {
		return err
	}
	h.params.given = params
	if err := h.load(); err != nil {
		return err
	}
	for _, slip := range l.program.Slips() {
		h.warnings.slip(trace.Suspicious, slip.Source, slip.Text)
	}
	h.engine.AddRuntime(h)
	h.loaded = h.noteLoaded()
	return h.showVariables()
}

// Params returns the parameters that the program defines. To learn them it runs the modules on app.
func (l *Loader) Params(app *ecs.App) ([]sims.Param, error) {
	h, err := newHost(app, l)
	if err != nil {
		return nil, err
	}
	err = h.load()
	return h.params.defined, err
}

// load runs the modules, then the plugins, and then gives the engine the systems.
func (h *host) load() error {
	h.js.kept.open = true
	defer func() { h.js.kept.open = false }()
	for _, step := range []func() (goja.Value, error){
		func() (goja.Value, error) { return h.js.evaluate(h.js.program, h.js.function(h.module.lookup)) },
		h.systems.runPlugins,
		func() (goja.Value, error) { return nil, h.js.try(h.disabled.defineIfImported) },
		h.systems.registerAll,
	} {
		err := h.runner.run(nil, step)
		if failure, ok := errors.AsType[*trace.Failure](err); ok {
			return h.js.located(failure)
		} else if err != nil {
			return err
		}
	}
	return nil
}
