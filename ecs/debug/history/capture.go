package history

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A capture takes snapshots within one turn, while that runs from beginning to end as
// always. It takes them after rows, or before lines. A turn can be long, so it takes only
// some: those near the point that is wanted. For any other, the turn is run again.
type capture struct {
	request

	runner *runner
	// passed counts the rows and lines so far, and in the end those of the whole turn.
	passed tally
	// inHand is the row that the system's loop has now, or is empty.
	inHand trace.Point
	// beforeRow is the world as that row began, and rowNote the first of its notes.
	beforeRow *inspect.World
	rowNote   int

	points map[int]*point
	// throws has, for each line that has thrown, the number of notes before its error.
	throws map[int]int
	// latest is the newest snapshot, and took the time that all have taken.
	latest *inspect.World
	took   time.Duration
	// rerun is the time that it took to run the turn again, without the snapshots. It is zero for a new turn.
	rerun time.Duration
}

// A request says what to capture.
type request struct {
	// from is the moment before the turn.
	from moment
	unit Unit
	// The points from first to last are captured as time allows, and wanted in any case.
	first, wanted, last int
	allowed             time.Duration
	// acts, if set, is told who acts, up to the wanted point.
	acts func(trace.Statement)
}

// A tally counts rows that have ended, and lines that have been reached.
type tally struct{ rows, lines int }

func (t tally) of(unit Unit) int {
	if unit == ByLine {
		return t.lines
	}
	return t.rows
}

// A point is the world at one place within a turn.
type point struct {
	capture *capture
	// passed includes the point itself.
	passed tally
	// before is the world one row or one line earlier. It is nil if that was not captured.
	before, world *inspect.World
	// notes are those of the turn so far. Those from firstNote on have come since before.
	notes     []trace.Note
	firstNote int
}

const (
	// These bound what snapshots may add to a turn. It counts against a script's time limit.
	minCaptureTime, maxCaptureTime = 5 * time.Millisecond, 100 * time.Millisecond
	// maxCaptured is how many points are captured at once where snapshots are quick.
	maxCaptured = 512
	// maxQueued is the number of waiting commands that a point describes.
	maxQueued = 200
)

// nextAllowance gives the next capture as much time for snapshots as it would take to run the turn once more.
func (c *capture) nextAllowance() time.Duration {
	if c == nil {
		return minCaptureTime
	}
	return max(minCaptureTime, min(c.rerun, maxCaptureTime))
}

// span returns how many points a capture has time for, going by an earlier one.
func (c *capture) span() int {
	if c == nil || c.took == 0 {
		return maxCaptured
	}
	return min(maxCaptured, int(c.nextAllowance()*time.Duration(len(c.points))/c.took))
}

// find returns a point if it has been captured whole, and else nil.
func (c *capture) find(at Within) *point {
	if p := c.points[at.Index]; p != nil && p.before != nil && c.unit == at.Unit {
		return p
	}
	return nil
}

// begin is called just before a runner takes the turn, which can happen more than once.
func (c *capture) begin(r *runner) *trace.LineWatch {
	*c = capture{request: c.request, runner: r, points: map[int]*point{}, throws: map[int]int{}}
	r.Engine().World().WatchRows(c)
	watch := &trace.LineWatch{Before: c.countLine, Look: c.keepLine}
	if c.unit == ByLine {
		watch.DescribesUpTo = max(c.wanted, c.last)
		watch.Threw = func(at trace.Statement) { c.throws[at.Index] = len(r.Notes()) }
	}
	if c.acts != nil {
		watch.Acts = func(next trace.Statement) {
			if !c.hasPassedWanted() {
				c.acts(next)
			}
		}
	}
	return watch
}

func (c *capture) hasPassedWanted() bool { return c.points[c.wanted] != nil }

// finish is called just after the turn, when the numbers of rows and lines are known.
func (c *capture) finish() {
	c.runner.Engine().World().WatchRows(nil)
	notes := slices.Clone(c.runner.Notes())
	for _, p := range c.points {
		place := (*core.World)(p.world).Point()
		place.Rows, p.notes = c.passed.rows, notes[:len(p.notes)]
		if place.Line != nil {
			place.Line.Count, place.Line.Throws = c.passed.lines, c.failureOf(place.Line.Index, notes)
		}
	}
	c.runner = nil
}

// failureOf finds the error of a line among the turn's notes. It returns nil if there is none.
func (c *capture) failureOf(line int, notes []trace.Note) *trace.Note {
	for i, hasThrown := c.throws[line]; hasThrown && i < len(notes); i++ {
		if notes[i].Kind == trace.Failed {
			return &notes[i]
		}
	}
	return nil
}

func (c *capture) wants(unit Unit, index int) bool {
	return unit == c.unit && (index == c.wanted || index >= c.first && index <= c.last && c.took <= c.allowed)
}

// timed counts the time until done is called against what is allowed.
func (c *capture) timed() (done func()) {
	began := time.Now()
	return func() { c.took += time.Since(began) }
}

func (c *capture) snapshot() *inspect.World {
	c.latest = c.runner.World().Snapshot(c.latest)
	return c.latest
}

// keep adds the point at which the turn stands now.
func (c *capture) keep(line *trace.Line) *point {
	place := c.inHand
	turn, _ := c.runner.World().LastTurn()
	place.System, place.Entities, place.Line = turn.System, slices.Clone(place.Entities), line
	place.Queued, place.QueuedCount = c.runner.Engine().Commands().Queued(maxQueued)
	p := &point{capture: c, passed: c.passed, world: atPoint(c.snapshot(), &place), notes: c.runner.Notes()}
	c.points[c.passed.of(c.unit)] = p
	return p
}

// RowBegins implements core.RowWatcher.
func (c *capture) RowBegins(run core.Run, firstOfLoop bool) {
	row := c.passed.rows + 1
	c.inHand, c.beforeRow = trace.Point{Row: row, Query: run.Match.Query.Index(), Entities: append(c.inHand.Entities[:0], run.Entities()...)}, nil
	if !c.wants(ByRow, row) {
		return
	}
	defer c.timed()()
	if firstOfLoop || c.points[row-1] == nil {
		c.snapshot()
	}
	c.beforeRow, c.rowNote = c.latest, len(c.runner.Notes())
}

// RowEnds implements core.RowWatcher.
func (c *capture) RowEnds() {
	c.passed.rows++
	if c.beforeRow != nil {
		defer c.timed()()
		p := c.keep(nil)
		p.before, p.firstNote = c.beforeRow, c.rowNote
	}
	c.inHand = trace.Point{Entities: c.inHand.Entities[:0]}
}

// countLine also wants the line before the wanted one, to show what has changed since.
func (c *capture) countLine(at trace.Statement) bool {
	c.passed.lines = at.Index
	return c.wants(ByLine, at.Index) || c.unit == ByLine && at.Index == c.wanted-1
}

func (c *capture) keepLine(at trace.Statement, _ trace.Locals, describe func() trace.Line) {
	defer c.timed()()
	p := c.keep(new(describe()))
	if previous := c.points[at.Index-1]; previous != nil {
		p.before, p.firstNote = previous.world, len(previous.notes)
	} else if at.Index == 1 {
		p.before = p.world
	}
}

func atPoint(snapshot *inspect.World, place *trace.Point) *inspect.World {
	return (*inspect.World)((*core.World)(snapshot).AtPoint(place))
}
