package inspect

import (
	"cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Host lets another language define types and systems in an App. It holds only
// what needs a type by name: for the rest, use [ecs.World].
type Host core.App

// HostOf returns the host of an App.
func HostOf(app *ecs.App) *Host { return (*Host)(app) }

func (h *Host) core() *core.App { return (*core.App)(h) }

// A Type is a component, a resource, an event, a relation or a system's Local.
type Type struct{ t *storage.Type }

// String returns the type's name.
func (t Type) String() string { return t.t.Name }

// DefineComponent adds a component. Files and edits may set only the fields of
// its defaults, unless it is open. It is an error if the name is taken.
func (h *Host) DefineComponent(name string, defaults value.Value, open bool) (Type, error) {
	t, err := h.core().World().Types().Define(storage.Component, name, defaults)
	if err == nil {
		t.Open = open
	}
	return Type{t}, err
}

// DefineResource adds a resource. It is an error if the name is taken.
func (h *Host) DefineResource(name string, initial value.Value) (Type, error) {
	t, err := h.core().World().Types().Define(storage.Resource, name, initial)
	if err == nil {
		h.core().World().NeedResource(t)
	}
	return Type{t}, err
}

// DefineEvent adds an event. It is an error if the name is taken.
func (h *Host) DefineEvent(name string) (Type, error) {
	t, err := h.core().World().Types().Define(storage.Event, name, value.Value{})
	return Type{t}, err
}

// Component returns the component with exactly that name, if there is one.
func (h *Host) Component(name string) (Type, bool) {
	t := h.core().World().Types().Exact(storage.Component, name)
	return Type{t}, t != nil
}

// Resource returns the resource with exactly that name, if there is one.
func (h *Host) Resource(name string) (Type, bool) {
	t := h.core().World().Types().Exact(storage.Resource, name)
	return Type{t}, t != nil
}

// Cell returns an entity's component, or a resource or a Local, for which it ignores e. It returns
// nil if there is none, or for a Go type. The cell is good until the world next changes.
func (h *Host) Cell(e ecs.Entity, t Type) *value.Dynamic {
	switch w := h.core().World(); {
	case !t.t.IsDynamic():
		return nil
	case t.t.Kind == storage.Resource || t.t.Kind == storage.Local:
		return (*value.Dynamic)(w.NeedResource(t.t).At(0))
	default:
		return core.Cell[value.Dynamic](w, e, t.t)
	}
}

// Has reports whether an entity is alive and has a component.
func (h *Host) Has(e ecs.Entity, t Type) bool {
	column, _ := h.core().World().Find(e, t.t)
	return column != nil
}

// Set replaces or adds a component at once. For one of Go's types, the plain data
// is laid over the defaults.
func (h *Host) Set(e ecs.Entity, t Type, data value.Dynamic) error {
	return h.write(e, t, data, core.Setting)
}

// Insert is Set, but adds missing required components also when it only replaces.
func (h *Host) Insert(e ecs.Entity, t Type, data value.Dynamic) error {
	return h.write(e, t, data, core.Inserting)
}

func (h *Host) write(e ecs.Entity, t Type, data value.Dynamic, mode core.WriteMode) error {
	from, err := t.cell(&data)
	if err != nil {
		return err
	}
	return h.core().World().Write(e, t.t, from, mode)
}

// MarkChanged makes an entity's component count as written, for Changed.
func (h *Host) MarkChanged(e ecs.Entity, t Type) { h.core().World().Touch(e, t.t) }

// IsStale reports whether an entity's index has since been given to another.
func (h *Host) IsStale(e ecs.Entity) bool { return h.core().World().Store().Pool.Reused(e) }

// Remove takes a component from an entity at once.
func (h *Host) Remove(e ecs.Entity, t Type) error { return h.core().World().Remove(e, t.t) }

// Tell passes a log line or a warning to whoever is told of notes.
func (h *Host) Tell(note trace.Note) { h.core().Tell(note) }

// Provided returns the system parameter of type T that an App provides, for code outside systems.
func Provided[T any](h *Host) T { return core.Provided[T](h.core()) }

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
