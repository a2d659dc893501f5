package ecs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

const step = time.Second / 60

// The components, resources and events of the tests and examples.
type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Health   struct{ Points int }
	Bag      struct{ Items []string }
	Frozen   struct{}
	Player   struct{}
	Score    struct{ Value int }
	Damage   struct{ Amount int }
	Shield   struct {
		Strength int
		Layers   []int
	}
)

func (Shield) Defaults() Shield { return Shield{Strength: 10, Layers: []int{1, 2}} }

// A rig is an App under test, with the lines that its systems have noted.
type rig struct {
	*ecs.App
	t        *testing.T
	lines    []string
	warnings []trace.Note
	failures []trace.Note
}

func newRig(t *testing.T) *rig { return newRigWith(t, ecs.Config{}) }

func newRigWith(t *testing.T, config ecs.Config) *rig {
	r := &rig{App: ecs.NewApp(config), t: t}
	inspect.Drive(r.App).Observe(func(note trace.Note) {
		switch note.Kind {
		case trace.Warned:
			r.warnings = append(r.warnings, note)
		case trace.Failed:
			r.failures = append(r.failures, note)
		}
	})
	return r
}

func (r *rig) note(values ...any) {
	r.lines = append(r.lines, strings.TrimSpace(fmt.Sprintln(values...)))
}

// says returns a system that notes a line.
func (r *rig) says(line string) func() { return func() { r.note(line) } }

// run runs a frame of each duration, none of which may fail.
func (r *rig) run(durations ...time.Duration) {
	r.t.Helper()
	for _, duration := range durations {
		if err := r.Update(duration); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *rig) frames(n int) {
	r.t.Helper()
	for range n {
		r.run(step)
	}
}

// noted checks the lines since the last call.
func (r *rig) noted(want ...string) {
	r.t.Helper()
	same(r.t, r.lines, want)
	r.lines = nil
}

func (r *rig) view() *inspect.World { return inspect.View(r.World()) }

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// mentions checks that an error or a text has all the parts.
func mentions(t *testing.T, message any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(message), part) {
			t.Errorf("%q is missing from: %v", part, message)
		}
	}
}

// thrown returns what a function panics with, or nil.
func thrown(f func()) (reason any) {
	defer func() { reason = recover() }()
	f()
	return nil
}
