package core

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Config holds an App's settings, none of them zero.
type Config struct {
	FixedStep, MaxDelta        time.Duration
	MaxFixedSteps, MaxEntities int
}

// An App runs systems on a world.
type App struct {
	config   Config
	world    *World
	onPhase  func(Phase)
	ctx      context.Context
	systems  []*System
	labels   map[string]bool
	commands Commands
	channels []*Channel
	removals []*RemovalLog // by type id
	// providers make the system parameters that package ecs does not know.
	providers map[reflect.Type]func(*System) reflect.Value

	started bool
	refusal error
	// system is the one that is running, and running the same for other goroutines.
	system  *System
	running atomic.Pointer[System]
	// onRunning, if set, is told the label of each system as it starts, and "" as it ends.
	onRunning func(label string)
	job       parallelJob
	recipe    recipe
	graves    graveyard
	notes     notebook
	failures  []error

	corrections []string
}

// NewApp returns an App with an empty world. It calls onPhase as frames go by, so
// that resources can follow the clock.
func NewApp(config Config, onPhase func(Phase)) *App {
	w := &World{types: storage.NewRegistry(), store: storage.NewStore(), order: &Order{}, nextOrder: &Order{}}
	w.progress.Tick = 1
	w.progress.Clock = Clock{Step: SpanOf(config.FixedStep), MaxDelta: SpanOf(config.MaxDelta), MaxSteps: config.MaxFixedSteps}
	w.builtin = builtins{MustRegister[Name](w, storage.Component), MustRegister[Parent](w, storage.Component), MustRegister[Children](w, storage.Component)}
	w.builtin.parent.Managed = "use setParent and removeParent, which keep both sides in step"
	w.builtin.children.Managed = w.builtin.parent.Managed
	w.app = &App{
		config: config, world: w, onPhase: onPhase, ctx: context.Background(), commands: Commands{world: w},
		labels: map[string]bool{}, providers: map[reflect.Type]func(*System) reflect.Value{},
	}
	return w.app
}

// MustRegister returns the Type of a Go type, and panics with an error if it cannot be one.
func MustRegister[T any](w *World, kind storage.Kind) *storage.Type {
	t, err := w.types.Register(kind, reflect.TypeFor[T]())
	if err != nil {
		panic(err)
	}
	return t
}

// World returns the world that the App runs.
func (a *App) World() *World { return a.world }

// Commands returns the queue that all systems share.
func (a *App) Commands() *Commands { return &a.commands }

// SetContext sets the context that async systems get.
func (a *App) SetContext(ctx context.Context) { a.ctx = ctx }

// Running returns the system that is running, or nil. Any goroutine may ask.
func (a *App) Running() *System { return a.running.Load() }

// Provide lets systems take a parameter of type T.
func Provide[T any](a *App, provide func(*System) T) {
	a.providers[reflect.TypeFor[T]()] = func(s *System) reflect.Value { return reflect.ValueOf(provide(s)) }
}

// Provider returns what Provide was given for a type, or nil.
func (a *App) Provider(t reflect.Type) func(*System) reflect.Value { return a.providers[t] }

// OnRunning sets what is told of each system.
func (a *App) OnRunning(report func(label string)) { a.onRunning = report }

func (a *App) setRunning(s *System) {
	a.running.Store(s)
	switch {
	case a.onRunning == nil:
	case s == nil:
		a.onRunning("")
	default:
		a.onRunning(s.Label)
	}
}

// Refuse records a mistake in setting up, which keeps the App from running.
func (a *App) Refuse(err error) { a.refusal = errors.Join(a.refusal, err) }

// Start puts the systems in order and leaves the cursor before Startup's first
// system. Later calls only repeat the error.
func (a *App) Start() error {
	if a.started || a.refusal != nil {
		return a.refusal
	}
	a.started = true
	a.tellEarly()
	order, err := a.sortSystems()
	if err != nil {
		a.refusal = err
		return err
	}
	a.world.order, a.world.nextOrder = order, order
	for _, s := range a.systems {
		a.world.SetDisabled(s, s.StartsDisabled)
	}
	return nil
}
