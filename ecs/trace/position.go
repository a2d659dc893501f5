package trace

import (
	"cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// A Position is a point between two systems: in some frame, after some number of
// its turns. Frame 0 is Startup.
type Position struct{ Frame, Turn int }

// Compare returns -1, 0 or 1 as p is before, at or after other.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Frame, other.Frame), cmp.Compare(p.Turn, other.Turn))
}

// A Point says where within a system's turn a world stands: just after a row of its loops, or just before a statement.
type Point struct {
	// System is the system's label.
	System string
	// Row counts from 1 up to Rows, through all the system's outermost loops. It is zero at a statement outside them.
	Row, Rows int
	// Query is the index, among the system's queries, of the one that the row belongs to.
	Query int
	// Entities holds the row's entity or, in a loop over batches, those of the batch.
	Entities []entity.Entity
	// Queued holds the latest of the QueuedCount commands that wait for the system to return.
	Queued      []QueuedCommand
	QueuedCount int
	// Line is nil after a row.
	Line *Line
}

// A QueuedCommand describes a command that has yet to be applied.
type QueuedCommand struct {
	// Entity is zero for one that has yet to be spawned, and for a resource.
	Entity entity.Entity
	Text   string
}

// String returns the text, such as "insert Frozen on Enemy 9v1".
func (c QueuedCommand) String() string { return c.Text }

// An Outcome says how a system's turn went.
type Outcome uint8

// The outcomes.
const (
	NotYet Outcome = iota
	Succeeded
	Errored
	// Skipped is the outcome when the system is disabled or its condition is false.
	Skipped
)
