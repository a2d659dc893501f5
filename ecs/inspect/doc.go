// Package inspect reaches a world by names and paths, without Go types. It is
// what files, scripts and the debugger are built on. A sim does not need it.
//
//   - Look: [World] reads entities, resources, links, states, tables, systems and the clock.
//     Looking never changes anything.
//   - Remember and compare: [World.Snapshot], [World.Hash], [Diff].
//   - Run and change: [App] steps system by system, restores snapshots, applies
//     an [Edit], and tells of each [Note].
//   - Add types and systems from another language: [Host].
package inspect
