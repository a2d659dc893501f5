package core

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Config holds an App's settings. All must be set.
type Config struct {
	FixedStep, MaxDelta        time.Duration
	MaxFixedSteps, MaxEntities int
	// TimeScale reads from a world how fast its time is to run.
	TimeScale func(*World) float64
	// RecentKeys lists the keys that Input has down, pressed or released.
	RecentKeys func() []string
	// RulesOf says whether a Go type is a relation, and gives its rules.
	RulesOf func(reflect.Type) (storage.RelationRules, bool)
	// These are the Go types by which sims know the engine's own three components.
	Name, Parent, Children reflect.Type
}

// An App runs systems on a world. Nothing in it is part of the world's state, so a
// snapshot needs none of it.
type App struct {
	config  Config
	world   *World
	onPhase func(Phase)
	ctx     context.Context

	systems []*System
	// labels counts the systems that have asked for each label.
	labels map[string]int
	// observers lists, for each kind of occasion, who runs on it.
	observers [declare.OccasionKinds][]*System
	channels  []*Channel
	removals  []*RemovalLog // by type id
	// providers make the system parameters that package ecs does not know.
	providers map[reflect.Type]func(*System) reflect.Value

	started bool
	// declared is the order of the systems at the start, before any was moved by hand.
	declared *Order
	// opaque is the answer of Opaque, which cannot change once the App has started.
	opaque bool
	// refusal holds the mistakes that were made in setting up the App.
	refusal error
	// runtimes save what the systems of a script keep outside the world.
	runtimes []Runtime

	// system is the system whose turn it is, or nil.
	system *System
	// running is that system or the observer inside it, for other goroutines to read.
	running   atomic.Pointer[System]
	onRunning func(label string)
	commands  Commands
	cascade   cascade
	job       parallelJob
	despawns  despawnLog
	notes     notebook
	failures  []error
	askedKeys askedKeys
	isUntimed bool

	spawnCache spawnCache
	turnCache  turnCache
}

// NewApp returns an App with an empty world. It calls onPhase as frames go by, so
// that resources can follow the clock.
func NewApp(config Config, onPhase func(Phase)) *App {
	w := &World{types: storage.NewRegistry(), store: storage.NewStore(), order: &Order{}, nextOrder: &Order{}}
	w.progress.Tick = 1
	w.progress.Clock = Clock{Step: SpanOf(config.FixedStep), MaxDelta: SpanOf(config.MaxDelta), MaxSteps: config.MaxFixedSteps}
	w.app = &App{
		config: config, world: w, onPhase: onPhase, ctx: context.Background(), commands: Commands{world: w},
		labels: map[string]int{}, providers: map[reflect.Type]func(*System) reflect.Value{},
	}
	w.builtin = builtins{
		name:      w.mustRegister(storage.Component, config.Name),
		parent:    w.mustRegister(storage.Component, config.Parent),
		children:  w.mustRegister(storage.Component, config.Children),
		timeScale: config.TimeScale,
	}
	w.builtin.parent.Managed = "use setParent and removeParent, which keep both sides in step"
	w.builtin.children.Managed = w.builtin.parent.Managed
	w.types.OnCycle = w.app.reportCycle
	return w.app
}

// World returns the world that the App runs.
func (a *App) World() *World { return a.world }

// Commands returns the queue that all systems share.
func (a *App) Commands() *Commands { return &a.commands }

// SetContext sets the context that async systems get.
func (a *App) SetContext(ctx context.Context) { a.ctx = ctx }

// Running returns the system or observer that is running, or nil. Any goroutine may ask.
func (a *App) Running() *System { return a.running.Load() }

// RunningLabel returns the label of Running, or "".
func (a *App) RunningLabel() string {
	if s := a.Running(); s != nil {
		return s.Label
	}
	return ""
}

// OnRunning sets who is told whenever RunningLabel changes.
func (a *App) OnRunning(report func(label string)) { a.onRunning = report }

func (a *App) setRunning(s *System) {
	a.running.Store(s)
	if a.onRunning != nil {
		a.onRunning(a.RunningLabel())
	}
}

// Provide lets systems take a parameter of type T.
func Provide[T any](a *App, provide func(*System) T) {
	a.providers[reflect.TypeFor[T]()] = func(s *System) reflect.Value { return reflect.ValueOf(provide(s)) }
}

// Provider returns what Provide was given for a type, or nil.
func (a *App) Provider(t reflect.Type) func(*System) reflect.Value { return a.providers[t] }

// Provided returns such a parameter outside any system, or the zero T if there is no provider.
func Provided[T any](a *App) (parameter T) {
	if provide := a.Provider(reflect.TypeFor[T]()); provide != nil {
		parameter, _ = reflect.TypeAssert[T](provide(&System{}))
	}
	return parameter
}

// Refuse records a mistake in setting up, which keeps the App from running.
func (a *App) Refuse(err error) { a.refusal = errors.Join(a.refusal, err) }

// Start puts the systems in order and leaves the world before Startup's first
// system. Later calls only repeat the error.
func (a *App) Start() error {
	if a.started {
		return a.refusal
	}
	a.cutCycles()
	if a.refusal != nil {
		return a.refusal
	}
	a.opaque, a.started = a.Opaque(), true
	a.tellEarly()
	order, err := a.sortSystems()
	if err != nil {
		a.refusal = err
		return err
	}
	a.declared = order
	a.world.startWith(order)
	for _, s := range a.systems {
		a.world.SetDisabled(s, s.StartsDisabled)
	}
	return nil
}
