package core

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A System is a function with what the engine knows about it.
type System struct {
	// Name is what constraints refer to, and may be empty.
	Name string
	// Label is unique, and never empty once the system is added.
	Label       string
	Index       int
	Schedule    Schedule
	Source      Source
	Constraints []Constraint

	Run func(context.Context) error
	// Condition, if set, decides each time whether the system runs.
	Condition func() bool

	Async          bool
	StartsDisabled bool
	// Builtin marks a system of the engine's own.
	Builtin bool
	// Trailing makes it run after all that do not ask to follow it.
	Trailing bool
	// Opaque is set when it may keep state outside the world, as a closure can.
	Opaque bool

	Reads, Writes           []*storage.Type
	Queries                 []*Query
	UsesWorld, UsesCommands bool

	// Took is the wall-clock time of its latest run, which is no part of the state.
	Took time.Duration
}

// A Constraint puts a system before or after those with some name.
type Constraint struct {
	Before bool
	Other  string
}

// String writes the constraint as "after gravity".
func (c Constraint) String() string {
	if c.Before {
		return "before " + c.Other
	}
	return "after " + c.Other
}

// A Source is a place in the user's code. Column is zero where it is not known.
type Source struct {
	File         string
	Line, Column int
}

// String writes the place briefly, as "movement.ts:4:17", or nothing if it is not known.
func (s Source) String() string {
	switch {
	case s.File == "":
		return ""
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", filepath.Base(s.File), s.Line, s.Column)
}

// SystemState is the part of a system that belongs to the world's state.
type SystemState struct {
	LastRun  storage.Tick
	Disabled bool
	// Outcome is that of its latest turn.
	Outcome Outcome
}

// An Outcome says how a system's turn went.
type Outcome uint8

// The outcomes.
const (
	NotYet Outcome = iota
	Succeeded
	Errored
	// Skipped is the outcome when the system is disabled or its condition is false.
	Skipped
)

// Declare records that the system reads or writes a type.
func (s *System) Declare(t *storage.Type, writes bool) {
	list := &s.Reads
	if writes {
		list = &s.Writes
	}
	if !slices.Contains(*list, t) {
		*list = append(*list, t)
	}
}

// NewSystem labels and numbers a system and puts it in its schedule. Its name,
// source and schedule must be set; its parameters are bound afterwards.
func (a *App) NewSystem(s *System) error {
	if s.Label == "" {
		s.Label = s.Name
	}
	if s.Label == "" {
		s.Label = Source{File: s.Source.File, Line: s.Source.Line}.String()
	}
	switch {
	case a.started:
		return fmt.Errorf("%s is added too late: add every system before the first frame", s.Label)
	case s.Schedule >= Schedules:
		return fmt.Errorf("%s is added to schedule %d, which does not exist", s.Label, s.Schedule)
	}
	for base, twin := s.Label, 2; a.labels[s.Label]; twin++ {
		s.Label = fmt.Sprintf("%s#%d", base, twin)
	}
	a.labels[s.Label] = true
	s.Index = len(a.systems)
	a.systems = append(a.systems, s)
	a.world.systems = append(a.world.systems, SystemState{})
	return nil
}

// State returns a system's state in this world.
func (w *World) State(s *System) SystemState { return w.systems[s.Index] }

// SetDisabled makes a system skip its turns, or take them again.
func (w *World) SetDisabled(s *System, disabled bool) { w.systems[s.Index].Disabled = disabled }

// Newest returns the system that was added last.
func (a *App) Newest() *System { return a.systems[len(a.systems)-1] }
