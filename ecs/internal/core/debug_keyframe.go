package core

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A snapshot holds a script's data as plain values, which is enough to look at but not to
// go on from: classes, shared objects and closures are missing. A keyframe is a snapshot
// that also has those, in a form that only the script's runtime understands.

// A Runtime runs a script.
type Runtime interface {
	// Save saves all of its state. cells has the data of the world's cells
	// that the runtime owns. The error says why the state cannot be saved now.
	Save(cells []value.Live) (RuntimeState, error)
	// Succeed begins to take over the state of the runtime that ran the old code.
	Succeed(old Runtime) Handover
	// WatchLines sets who is told of the statements that it runs. Nil tells nobody.
	WatchLines(*trace.LineWatch)
}

// A RuntimeState is what a runtime has saved.
type RuntimeState interface {
	// CanRestore is false once the runtime has changed in a way that Restore does not undo.
	CanRestore() bool
	// Restore puts the runtime back. After an error, it must not be used again.
	Restore() error
	// Hold counts one more (1) or one fewer (-1) holder, and returns the bytes that this takes or frees.
	Hold(by int) int
}

// A keyframe holds what an App needs beside a snapshot, in order to go on from it.
type keyframe struct {
	// obstacle says why the App cannot go on from here. If it is set, the other fields are empty.
	obstacle error
	runtime  RuntimeState
	// live has an entry for each of dynamicCells, which is nil where the data was plain.
	live []value.Live
}

// AddRuntime tells the App how to save the state that its guest systems keep outside the world.
func (a *App) AddRuntime(runtime Runtime) { a.runtimes = append(a.runtimes, runtime) }

// Keyframe is Snapshot with all that Restore needs to go on. No system may be running.
func (a *App) Keyframe(previous *World) *World {
	snapshot := a.world.Snapshot(previous)
	snapshot.keyframe = a.saveOutsideState()
	return snapshot
}

func (a *App) saveOutsideState() *keyframe {
	for _, s := range a.systems {
		if s.Opaque && (!s.Guest || len(a.runtimes) != 1) {
			return &keyframe{obstacle: fmt.Errorf("the system %s is a closure, which may keep state outside the world", s.Label)}
		}
	}
	saved := &keyframe{}
	if len(a.runtimes) == 0 {
		return saved
	}
	var owned []value.Live
	for cell := range a.world.dynamicCells() {
		saved.live = append(saved.live, cell.Live)
		if cell.Live != nil {
			owned = append(owned, cell.Live)
		}
	}
	var err error
	saved.runtime, err = a.runtimes[0].Save(owned)
	if err != nil {
		return &keyframe{obstacle: err}
	}
	return saved
}

// dynamicCells yields every cell of a type that was defined at run time. A restored
// world gives them in the same order as it did when the snapshot was taken.
func (w *World) dynamicCells() iter.Seq[*value.Dynamic] {
	return func(yield func(*value.Dynamic) bool) {
		yieldAll := func(columns []*storage.Column) bool {
			for _, column := range columns {
				for row := 0; column.Type.IsDynamic() && row < column.Len(); row++ {
					if !yield((*value.Dynamic)(column.At(row))) {
						return false
					}
				}
			}
			return true
		}
		for _, table := range w.store.Tables {
			if !yieldAll(table.Columns) {
				return
			}
		}
		yieldAll(w.columns)
	}
}

// Obstacle says why no App can go on from a keyframe. It is nil for any other world.
func (w *World) Obstacle() error {
	if w.keyframe == nil {
		return nil
	}
	return w.keyframe.obstacle
}

// CanRestore reports whether the App can go on from a snapshot just as it did when that was taken.
func (a *App) CanRestore(snapshot *World) bool {
	switch k := snapshot.keyframe; {
	case !snapshot.isSnapshotOf(a.world):
		return false
	case k == nil:
		return !a.Opaque() && len(a.runtimes) == 0
	default:
		return k.obstacle == nil && (k.runtime == nil || k.runtime.CanRestore())
	}
}

// Opaque reports whether a system may keep state outside the world.
func (a *App) Opaque() bool {
	if a.started { // History asks after every turn, and the answer cannot change after the start.
		return a.opaque
	}
	return slices.ContainsFunc(a.systems, func(s *System) bool { return s.Opaque })
}

// Restore puts the world back to one of the App's snapshots, and the runtime too if that is a keyframe.
func (a *App) Restore(snapshot *World) error {
	if !snapshot.isSnapshotOf(a.world) {
		return errors.New("only a snapshot of the same App can be restored")
	}
	k := snapshot.keyframe
	hasRuntime := k != nil && k.runtime != nil
	if hasRuntime && !k.runtime.CanRestore() {
		return errors.New("the script has defined new types since that snapshot, and they cannot be taken away again")
	}
	a.world.restore(snapshot)
	if !hasRuntime {
		return nil
	}
	next := 0
	for cell := range a.world.dynamicCells() {
		if live := k.live[next]; live != nil {
			*cell = value.Dynamic{Live: live}
		}
		next++
	}
	return k.runtime.Restore()
}

func (k *keyframe) hold(by int) int {
	if k == nil || k.runtime == nil {
		return 0
	}
	return by*len(k.live)*int(unsafe.Sizeof(value.Live(nil))) + k.runtime.Hold(by)
}
