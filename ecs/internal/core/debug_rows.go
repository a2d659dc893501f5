package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file lets a debugger look at the world between two rows of a system's loop.

// A RowWatcher is told as systems go through their outermost query loops. A row is
// one entity or, in a loop over batches, one batch.
type RowWatcher interface {
	// RowBegins is called before the loop's body gets a row. The run is only good during the call.
	RowBegins(row Run, firstOfLoop bool)
	// RowEnds is called once the body is done with it, or has failed.
	RowEnds()
}

// rowWatch makes sure that each row which begins also ends, once.
type rowWatch struct {
	watcher RowWatcher
	// active is set only while the system's own function runs. The loops of its
	// conditions and of observers have no rows.
	active, inRow bool
}

func (r *rowWatch) open() { r.active = r.watcher != nil }

func (r *rowWatch) close() {
	r.end()
	r.active = false
}

// WatchRows sets who is told of rows. Nil tells nobody. A system cannot see the difference.
func (w *World) WatchRows(watcher RowWatcher) { w.rowWatch = rowWatch{watcher: watcher} }

func (r *rowWatch) begin(run Run, firstOfLoop bool) {
	r.end()
	r.inRow = true
	r.watcher.RowBegins(run, firstOfLoop)
}

func (r *rowWatch) end() {
	if r.inRow {
		r.inRow = false
		r.watcher.RowEnds()
	}
}

// nextWatched is Next for a loop that is being watched. It hands out one row at a time.
func (l *Loop) nextWatched() bool {
	watch, first := &l.query.world.rowWatch, l.Match == nil
	watch.end()
	// The runs are found just as without a watcher, so that the same rows match.
	switch {
	case l.To < l.runEnd:
		l.From = l.To
	case l.advance():
		l.runEnd, l.singleRows = l.To, 0
	default:
		return false
	}
	if !l.whole {
		l.To = l.From + 1
	}
	watch.begin(l.Run, first)
	l.Match.markChanged(l.From, l.To, l.query.world.progress.Tick)
	return true
}

// runWatched does a parallel job's batches one after another, each as a row.
func (j *parallelJob) runWatched(watch *rowWatch) {
	for i, batch := range j.batches {
		watch.begin(batch, i == 0)
		j.do(i)
	}
	watch.end()
}

// Index returns the query's place among those of its system.
func (q *Query) Index() int { return slices.Index(q.system.Queries, q) }

// Point returns nil unless the world is a snapshot from within a system.
func (w *World) Point() *trace.Point { return w.point }

// AtPoint returns a copy of a snapshot, marked as taken at a point within a system. The two share their memory.
func (w *World) AtPoint(point *trace.Point) *World {
	marked := *w
	marked.point = point
	return &marked
}

// Queued describes the latest commands that wait, up to a limit, and counts them all.
func (c *Commands) Queued(limit int) (latest []trace.QueuedCommand, count int) {
	for i := len(c.queue) - 1; i >= 0; i-- {
		if c.queue[i].done {
			continue
		}
		if count < limit {
			latest = append(latest, trace.QueuedCommand{Entity: c.entityOf(&c.queue[i]), Text: c.describe(&c.queue[i])})
		}
		count++
	}
	slices.Reverse(latest)
	return latest, count
}

func (c *Commands) describe(cmd *command) string {
	w := c.world
	subject, target := w.types.All[cmd.typeID].Name, "the new entity"
	if e := c.entityOf(cmd); e != 0 {
		target = w.Label(e)
	}
	switch cmd.op {
	case opSpawn:
		return "spawn an entity"
	case opInsert:
		return fmt.Sprintf("insert %s on %s", subject, target)
	case opRemove:
		return fmt.Sprintf("remove %s from %s", subject, target)
	case opSetParent:
		return fmt.Sprintf("make %s a child of %s", target, w.Label(cmd.other))
	case opRemoveParent:
		return fmt.Sprintf("take %s from its parent", target)
	case opDespawn:
		return "despawn " + target
	case opInsertResource:
		return "insert the resource " + subject
	case opRelate:
		return fmt.Sprintf("relate %s %s %s", target, subject, w.Label(cmd.other))
	case opUnrelate:
		if cmd.other == 0 {
			return fmt.Sprintf("unrelate %s %s", target, subject)
		}
		return fmt.Sprintf("unrelate %s %s %s", target, subject, w.Label(cmd.other))
	case opSetState:
		return fmt.Sprintf("set the state %s to %s", subject, (*StateValue)(c.payloadOf(cmd)).Next)
	case opTrigger, opBubble:
		if cmd.entity == 0 && cmd.spawn == 0 {
			return "trigger " + subject
		}
		return fmt.Sprintf("trigger %s on %s", subject, target)
	}
	return "change " + target
}
