package ecs

import (
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A World holds all entities and resources. A system that takes a *World can
// reach any entity by its id, and its changes count at once.
//
// Spawning, despawning, adding or removing a component and changing a parent all
// move rows. So they are errors inside a query loop and inside an observer, where
// [Commands] do the job. After any of them, do not use an earlier row or [Mut] pointer,
// even if it is for another entity.
type World core.World

func (w *World) core() *core.World { return (*core.World)(w) }

// Spawn creates an entity with the components.
func (w *World) Spawn(components ...any) Entity { return must(w.core().Spawn(components...)) }

// SpawnMany creates count entities that each have a copy of the components, and returns
// them. It is faster than a loop of Spawn, and gives the same world.
func (w *World) SpawnMany(count int, components ...any) []Entity {
	return must(w.core().SpawnMany(count, components...))
}

// DespawnAll ends every entity that a query of the running system matches. It is faster
// than a loop of Despawn, and gives the same world.
func (w *World) DespawnAll(query anyQuery) { check(w.core().DespawnAll(query.core())) }

// Despawn ends an entity and all its descendants.
func (w *World) Despawn(e Entity) { check(w.core().Despawn(e)) }

// Valid reports whether the entity is alive.
func (w *World) Valid(e Entity) bool { return w.core().Valid(e) }

// FindEntityByName returns the entity with that [Name], if there is one. It looks
// through all named entities, and of several takes the one with the lowest index.
func (w *World) FindEntityByName(name string) (Entity, bool) {
	e := w.core().FindByName(name)
	return e, e != 0
}

// SetParent makes child a child of parent, and leaves its Transform as it is.
// It is an error if that would make an entity its own ancestor.
func (w *World) SetParent(child, parent Entity) { check(w.core().SetParent(child, parent)) }

// RemoveParent makes an entity a root, and leaves its Transform as it is.
func (w *World) RemoveParent(e Entity) { check(w.core().RemoveParent(e)) }

// Get returns a copy of an entity's component. It is an error if there is none.
func Get[T any](w *World, e Entity) (component T) {
	inline(func() {
		cell := storage.Lookup[T](w.core().Types(), w.core().Store(), e)
		if cell == nil {
			panic(w.core().Missing(e, reflect.TypeFor[T]().Name()))
		}
		component = *cell
	})
	return component
}

// TryGet is [Get] for an entity that may lack the component, or be dead.
func TryGet[T any](w *World, e Entity) (component T, ok bool) {
	inline(func() {
		if cell := storage.Lookup[T](w.core().Types(), w.core().Store(), e); cell != nil {
			component, ok = *cell, true
		}
	})
	return component, ok
}

// Has reports whether an entity is alive and has the component.
func Has[T any](w *World, e Entity) (has bool) {
	inline(func() { has = storage.Lookup[T](w.core().Types(), w.core().Store(), e) != nil })
	return has
}

// Set replaces an entity's component with exactly that value, or inserts it if
// there is none. Inserting also adds the components that it requires.
func Set[T any](w *World, e Entity, component T) {
	t := must(w.core().Component(reflect.TypeFor[T]()))
	check(w.core().Write(e, t, unsafe.Pointer(&component), core.SettingGoValue))
}

// Remove takes a component from an entity. It is harmless if there is none.
func Remove[T any](w *World, e Entity) {
	check(w.core().Remove(e, must(w.core().Component(reflect.TypeFor[T]()))))
}
