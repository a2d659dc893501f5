// Package inspect serves the sandbox, and can change in any release.
// It reaches a world by names and paths, without Go types, and files, scripts and the
// debugger are built on it.
//
//   - Look: [World] reads entities, resources, links, states, tables, systems and the clock.
//     Looking never changes anything.
//   - Remember and compare: [World.Snapshot], [World.Hash], [Diff].
//   - Run and change: [App] steps system by system, restores snapshots, applies
//     an [Edit], and tells of each [trace.Note].
//   - Add types and systems from another language: [Host].
package inspect
