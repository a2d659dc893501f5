package inspect

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A Row says where in a system's loops a world stands: just after the body has had that row.
//
//	struct {
//		System       string // its label
//		Index, Count int    // from 1, through all the system's outermost query loops
//		// Entities holds the row's entity or, in a loop over batches, those of the batch.
//		Entities []ecs.Entity
//		// Queued holds the latest of the QueuedCount commands that wait for the system to return.
//		Queued      []Command
//		QueuedCount int
//	}
type Row = core.RowPosition

// A Command is one that waits in the queue. Its String method returns its text.
//
//	struct {
//		Entity ecs.Entity // zero for one that has yet to be spawned, and for a resource
//		Text   string     // such as "insert Frozen on Enemy 9v1"
//	}
type Command = core.QueuedCommand

// Row reports false unless the debugger has stepped into a system. The world's
// position is then that of the system's end.
func (w *World) Row() (Row, bool) {
	if row := w.core().Row(); row != nil {
		return *row, true
	}
	return Row{}, false
}

// whereInSystem describes a row: "in walk, row 3 of 20: Enemy 9v1".
func (w *World) whereInSystem(row Row) string {
	what := fmt.Sprintf("a batch of %d entities", len(row.Entities))
	if len(row.Entities) == 1 {
		what = w.Label(row.Entities[0])
	}
	return fmt.Sprintf("in %s, row %d of %d: %s", row.System, row.Index, row.Count, what)
}
