package history

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A rowCapture takes snapshots between the rows of one turn, while that runs from
// beginning to end as always. A loop can be long, so it takes only some: those near
// the row that is wanted. For any other, the turn is run again.
type rowCapture struct {
	// from is the moment before the turn.
	from moment
	// The rows from first to last are captured as time allows, and wanted in any case.
	first, wanted, last int

	runner *runner
	// count is the number of rows that have begun.
	count int
	rows  map[int]*capturedRow
	// latest is the newest snapshot, and took the time that all have taken.
	latest *inspect.World
	took   time.Duration
}

// A capturedRow is the world on either side of one row.
type capturedRow struct {
	before, after *inspect.World
	// notes are those of the turn up to the row's end, and firstNote the first of the row's own.
	notes     []trace.Note
	firstNote int
}

const (
	// captureTime is what snapshots may add to a turn. It counts against a script's time limit.
	captureTime = 100 * time.Millisecond
	// maxCapturedRows is how many are captured at once where snapshots are quick.
	maxCapturedRows = 512
	// maxQueued is the number of waiting commands that a row describes.
	maxQueued = 200
)

// span returns how many rows a capture has time for, going by an earlier one.
func (c *rowCapture) span() int {
	if c == nil || c.took == 0 {
		return maxCapturedRows
	}
	return min(maxCapturedRows, int(captureTime*time.Duration(len(c.rows))/c.took))
}

// watch is called just before a runner takes the turn. That can happen more than once.
func (c *rowCapture) watch(r *runner) {
	*c = rowCapture{from: c.from, first: c.first, wanted: c.wanted, last: c.last, runner: r, rows: map[int]*capturedRow{}}
	r.Engine().World().WatchRows(c)
}

// finish is called just after the turn, when the number of rows is known.
func (c *rowCapture) finish() {
	c.runner.Engine().World().WatchRows(nil)
	notes := slices.Clone(c.runner.Notes())
	for _, row := range c.rows {
		(*core.World)(row.after).Row().Count = c.count
		row.notes = notes[:len(row.notes)]
	}
	c.runner = nil
}

func (c *rowCapture) snapshot() *inspect.World {
	began := time.Now()
	c.latest = c.runner.World().Snapshot(c.latest)
	c.took += time.Since(began)
	return c.latest
}

// RowBegins implements core.RowWatcher.
func (c *rowCapture) RowBegins(entities []ecs.Entity, firstOfLoop bool) {
	c.count++
	if c.count != c.wanted && (c.count < c.first || c.count > c.last || c.took > captureTime) {
		return
	}
	if firstOfLoop || c.rows[c.count-1] == nil {
		c.snapshot()
	}
	turn, _ := c.latest.LastTurn()
	place := &trace.Row{System: turn.System, Index: c.count, Entities: slices.Clone(entities)}
	c.rows[c.count] = &capturedRow{before: c.latest, after: atRow(c.latest, place), firstNote: len(c.runner.Notes())}
}

// RowEnds implements core.RowWatcher.
func (c *rowCapture) RowEnds() {
	row := c.rows[c.count]
	if row == nil {
		return
	}
	place := (*core.World)(row.after).Row()
	place.Queued, place.QueuedCount = c.runner.Engine().Commands().Queued(maxQueued)
	row.after, row.notes = atRow(c.snapshot(), place), c.runner.Notes()
}

func atRow(snapshot *inspect.World, place *trace.Row) *inspect.World {
	return (*inspect.World)((*core.World)(snapshot).AtRow(place))
}
