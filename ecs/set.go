package ecs

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A SystemSet is a named group of systems in one schedule. [RunAfter] and [RunBefore]
// can name it, and then mean all of its members.
type SystemSet struct {
	app      *App
	schedule Schedule
	name     string
	options  []Option
}

// AddSet begins a set. Each system that is added to it gets the options, ahead of its
// own. So a set's condition is asked again before every member.
func (a *App) AddSet(schedule Schedule, name string, options ...Option) SystemSet {
	return SystemSet{a, schedule, name, options}
}

// AddSystem adds a system to the set. See [App.AddSystemToSchedule].
func (s SystemSet) AddSystem(system any, options ...Option) {
	s.app.add(core.System{Schedule: s.schedule, Set: s.name}, system, slices.Concat(s.options, options))
}

// Chain makes each member of a set run after the one that was added before it.
func Chain() Option { return func(d *declaration) { d.system.Chained = true } }
