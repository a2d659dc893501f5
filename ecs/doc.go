// Package ecs is an entity component system that was made to be looked into.
//
// An entity is only an id. Its data lives in components, which are plain Go
// values. Systems are plain functions that run over every entity with the
// components that they ask for:
//
//	type Position struct{ X, Y float64 }
//	type Velocity struct{ X, Y float64 }
//
//	func move(time ecs.Res[ecs.Time], bodies ecs.Query2[ecs.Mut[Position], Velocity]) {
//		for _, row := range bodies.All() {
//			position, velocity := row.Get()
//			position.X += velocity.X * time.Get().Delta
//		}
//	}
//
// # By task
//
//   - Run systems: [App], [App.AddSystem], [Schedule], [RunAfter], [App.AddSet].
//   - Run them only sometimes: [RunIf], [Every], [AddState], [InState].
//   - Visit entities: [Query2] and its siblings, [Mut], [Optional], [With], [Without], [Or].
//   - Visit them faster: [Batch], [Column].
//   - Spawn, despawn, insert and remove: [Commands]. In bulk: [World.SpawnMany], [World.DespawnAll].
//   - Reach one entity: [World], [Get], [Set], [World.FindEntityByName].
//   - Share data: [Res], [ResMut], and [Time], [Input], [Rand]. Keep some: [Local], [Timer].
//   - Tell other systems: [EventWriter], [EventReader].
//   - Notice changes: [Added], [Changed], [Removed]. React at once: [App.AddObserver].
//   - Link entities: [World.SetParent], [Relation].
//   - Print: [Log].
//
// # What a component can hold
//
// Components, resources and events are named types made of numbers, bools,
// strings, entities, and structs, arrays, slices and maps of them. The engine
// copies them to go back in time, so pointers, functions, channels and interfaces
// are refused. A component without fields is a tag.
//
// Files, scripts and the debugger know a type by its name and its fields in lower
// camel case. The tag `ecs:"name"` renames a field, and `ecs:"enabled,inverted"`
// also shows a bool as its opposite.
//
// # Defaults
//
// A type T can have a method Defaults() T. Whenever Go code inserts a T, each
// field left at zero takes its default, so that scene.Transform{Position: p} has
// a scale of one. To store a zero there, write it afterwards: through [Mut], or
// with [Set] on an entity that has the component.
//
// # Required components
//
// A component can have a method Requires() []any, which returns other components.
// Inserting it then also inserts those that the entity lacks, and what they require
// in turn. It never overwrites one that is there.
//
// # Errors
//
// Misuse inside a system panics with an error that says what to do. The engine
// catches every panic at the system's edge and reports it; the other systems go on.
package ecs
