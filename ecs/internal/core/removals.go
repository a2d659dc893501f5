package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A RemovalLog lists the entities that have lost one component, until every
// system that asks has been told.
type RemovalLog struct {
	app       *App
	component *storage.Type
	removals  *storage.Column
	readers   []*System
}

// A Removal says that an entity lost a component, or was despawned with it.
type Removal struct {
	Entity Entity
	tick   storage.Tick
}

var removalShape = value.MustShape[Removal]()

// RemovalLog returns a component's log, for a system to read.
func (a *App) RemovalLog(system *System, t *storage.Type) *RemovalLog {
	system.Declare(Param{Kind: "Removed", Type: t, Access: ReadsType})
	if missing := t.ID + 1 - len(a.removals); missing > 0 {
		a.removals = append(a.removals, make([]*RemovalLog, missing)...)
	}
	if a.removals[t.ID] == nil {
		removals := a.world.types.Private(storage.Bookkeeping, "removals of "+t.Name, removalShape)
		a.removals[t.ID] = &RemovalLog{app: a, component: t, removals: a.world.addColumn(removals)}
	}
	log := a.removals[t.ID]
	log.readers = append(log.readers, system)
	return log
}

func (a *App) reportRemoval(e Entity, t *storage.Type) {
	if t.ID < len(a.removals) && a.removals[t.ID] != nil {
		*(*Removal)(a.removals[t.ID].removals.Push()) = Removal{e, a.world.addTick()}
	}
}

// Unseen returns the removals since a system last ran.
func (l *RemovalLog) Unseen(system *System) []Removal {
	w := l.app.world
	return storage.Cells[Removal](l.removals)[l.upTo(w.systems[system.Index].LastRun):l.upTo(w.progress.Tick)]
}

// upTo counts the removals up to and including a tick.
func (l *RemovalLog) upTo(tick storage.Tick) int {
	n, _ := slices.BinarySearchFunc(storage.Cells[Removal](l.removals), tick+1, func(r Removal, tick storage.Tick) int {
		return cmp.Compare(r.tick, tick)
	})
	return n
}

// beginFrame drops the removals that every reader has seen. lastFrame is the tick at which the
// frame that has just ended began.
func (l *RemovalLog) beginFrame(lastFrame storage.Tick) {
	w := l.app.world
	known := w.progress.Tick
	for _, reader := range l.readers {
		if reader.Schedule != Startup {
			known = min(known, w.systems[reader.Index].LastRun)
		}
	}
	l.removals.DropFirst(l.upTo(known))
	if excess := l.upTo(lastFrame) - maxWaiting; excess > 0 {
		l.removals.DropFirst(excess)
		l.app.Tell(trace.Note{Kind: trace.Warned, Code: trace.Dropped, Subject: l.component.Name, Text: fmt.Sprintf(
			"dropped the oldest removals of %s: more than %d were waiting for a system that has not run", l.component, maxWaiting)})
	}
}
