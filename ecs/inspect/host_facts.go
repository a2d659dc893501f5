package inspect

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// SetWriteSources sets what answers [World.WriteSources]. Any goroutine may call find.
func (h *Host) SetWriteSources(find func(label, name, field string) []trace.Source) {
	h.core().World().GuestFacts().WriteSources = find
}

// WriteSources returns the lines at which a system or an observer has written a field of
// a component or resource, in any frame so far. field is a path such as "position.x", or
// empty for any part. The result is empty where they are not known, as for a Go system.
func (w *World) WriteSources(label, name, field string) []trace.Source {
	if find := w.core().GuestFacts().WriteSources; find != nil {
		return find(label, name, field)
	}
	return nil
}

// Label returns the system's unique label.
func (g Guest) Label() string { return g.system.Label }

// NoteUnadded records the Name, Variable and Source of a system that was defined and never added.
func (h *Host) NoteUnadded(about System) {
	facts := h.core().World().GuestFacts()
	facts.Unadded = append(facts.Unadded, &core.System{Name: about.Name, Variable: about.Variable, Source: about.Source})
}

// Unadded returns the systems that a script has defined and never added. Each has only
// its Label, Name, Variable and Source.
func (w *World) Unadded() (systems []System) {
	for _, s := range w.core().GuestFacts().Unadded {
		label := cmp.Or(s.Name, s.Source.WithoutColumn())
		systems = append(systems, System{Label: label, Name: s.Name, Variable: s.Variable, Source: s.Source, world: w.core(), system: s})
	}
	return systems
}

// KeepSpawnOrder makes the world remember, from now on, in which order its entities were spawned.
func (h *Host) KeepSpawnOrder() { h.core().World().Store().Pool.KeepBirths() }

// Entities returns all entities: oldest first after [Host.KeepSpawnOrder], and otherwise by index.
func (h *Host) Entities() []ecs.Entity { return h.core().World().Store().Pool.OldestFirst() }

// RecentKeys returns, sorted, every key that [ecs.Input] may report as down, pressed or released.
func (h *Host) RecentKeys() (keys []ecs.Key) {
	var collect func(value.Value)
	collect = func(v value.Value) {
		if v.Kind() == value.Text {
			keys = append(keys, ecs.Key(v.Text()))
		}
		for _, item := range v.All() {
			collect(item)
		}
	}
	input, _ := (*World)(h.core().World()).Read(Path{Name: "Input"}) // Every App has it.
	collect(input)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// TookOver reports whether the App goes on with a world that other code has made, as
// after a reload that keeps the world. Its plain data then names that code's classes.
func (h *Host) TookOver() bool { return h.core().TookOver() }
