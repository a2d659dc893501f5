package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Config holds an App's settings. A field left at zero takes its default.
type Config struct {
	// Seed starts [Rand].
	Seed uint64
	// FixedStep is the duration of a fixed step: a sixtieth of a second.
	FixedStep time.Duration
	// MaxDelta is the longest that a frame can be: 250 ms.
	MaxDelta time.Duration
	// MaxFixedSteps is the most fixed steps that one frame can have: 8.
	MaxFixedSteps int
	// MaxEntities is a limit that makes a spawn fail before the memory is full: 4,000,000.
	MaxEntities int
}

// An App holds a world and the systems that run on it.
type App core.App

// NewApp returns an App with no entities and no systems.
func NewApp(config Config) *App {
	var app *core.App
	var clock, input *storage.Column
	app = core.NewApp(core.Config{
		FixedStep:     cmp.Or(max(0, config.FixedStep), time.Second/60),
		MaxDelta:      cmp.Or(max(0, config.MaxDelta), 250*time.Millisecond),
		MaxFixedSteps: cmp.Or(max(0, config.MaxFixedSteps), 8),
		MaxEntities:   min(cmp.Or(max(0, config.MaxEntities), 4_000_000), entity.MaxCount),
		TimeScale:     timeScaleOf,
		RulesOf:       rulesOf,
		RecentKeys:    func() []string { return (*inputFeed)(input.At(0)).recentKeys() },
		Name:          reflect.TypeFor[Name](),
		Parent:        reflect.TypeFor[Parent](),
		Children:      reflect.TypeFor[Children](),
	}, func(phase core.Phase) {
		(*Time)(clock.At(0)).follow(app.World())
		(*inputFeed)(input.At(0)).follow(app, phase)
	})
	w := app.World()
	clock, input = resourceColumn[Time](w), resourceColumn[Input](w)
	(*Input)(input.At(0)).app.Target = app
	(*Rand)(resourceColumn[Rand](w).At(0)).state = config.Seed
	return (*App)(app)
}

func (a *App) core() *core.App { return (*core.App)(a) }

// World returns the App's world, to set it up or to look at it between frames.
func (a *App) World() *World { return (*World)(a.core().World()) }

// AddSystem adds a system to [Update]. See [App.AddSystemToSchedule].
func (a *App) AddSystem(system any, options ...Option) {
	a.AddSystemToSchedule(Update, system, options...)
}

// AddStartupSystem adds a system to [Startup]. See [App.AddSystemToSchedule].
func (a *App) AddStartupSystem(system any, options ...Option) {
	a.AddSystemToSchedule(Startup, system, options...)
}

// AddSystemToSchedule adds a system: a function whose parameters say what it
// needs. They can be queries, [Res], [ResMut], [Local], [State], [Relations],
// [Commands], *[World], [EventWriter], [EventReader], [Removed] and [Log]. It may
// return an error.
//
// A system that also takes a context.Context is async: it may block, and every
// later system waits for it. The context ends when the sandbox quits.
//
// Systems run in the order added, as far as [RunAfter] and [RunBefore] allow. A
// top-level function is named after itself. A bad signature keeps the App from
// starting, with an error that names the system and the parameter.
//
// Prefer top-level functions to closures. A closure can keep state where the
// debugger cannot see it, so going back means running again from the start.
func (a *App) AddSystemToSchedule(schedule Schedule, system any, options ...Option) {
	a.add(core.System{Schedule: schedule}, system, options)
}

func (a *App) add(where core.System, system any, options []Option) {
	if err := addSystem(a.core(), where, system, options); err != nil {
		a.core().Refuse(err)
	}
}

// Register makes a component or a relation known by name, so that scenes, prefabs and
// the console can use it. Those that a system's parameters mention are known already.
func Register[T any](app *App) {
	if _, err := componentOrRelation(app.core().World(), reflect.TypeFor[T]()); err != nil {
		app.core().Refuse(err)
	}
}

// SendInput queues events, which [Input] takes in when the next frame begins.
func (a *App) SendInput(events ...InputEvent) {
	if len(events) > 0 {
		input := Resource[Input](a.World())
		input.queued = append(input.queued, events...)
	}
}

// Update runs one frame of that duration, after Startup if it is the first. The
// sandbox does this for you; call it yourself in tests and in programs without one.
//
// It returns the errors of the systems that failed, after all have run. Log lines
// go to standard output, and warnings to standard error.
func (a *App) Update(duration time.Duration) error {
	app, w := a.core(), a.core().World()
	if !app.HasListener() {
		app.Listen(printNote, false)
	}
	if err := app.Start(); err != nil {
		return err
	}
	var failures []error
	for frame := w.Position().Frame; w.Position().Frame == frame || !w.FrameEnded(); {
		app.Step(duration)
		failures = append(failures, app.Failures()...)
	}
	return errors.Join(failures...)
}

func printNote(note trace.Note) {
	switch {
	case note.Kind == trace.Logged:
		fmt.Println(note.Text)
	case note.Kind == trace.Warned && note.More == 0:
		fmt.Fprintf(os.Stderr, "warning: %s: %s\n", cmp.Or(note.System, "engine"), note.Text)
	}
}
