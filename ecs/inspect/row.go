package inspect

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Row reports false unless the debugger has stepped into a system. The world's
// position is then that of the system's end.
func (w *World) Row() (trace.Row, bool) {
	if row := w.core().Row(); row != nil {
		return *row, true
	}
	return trace.Row{}, false
}

// whereInSystem describes a row: "in walk, row 3 of 20: Enemy 9v1".
func (w *World) whereInSystem(row trace.Row) string {
	what := fmt.Sprintf("a batch of %d entities", len(row.Entities))
	if len(row.Entities) == 1 {
		what = w.Label(row.Entities[0])
	}
	return fmt.Sprintf("in %s, row %d of %d: %s", row.System, row.Index, row.Count, what)
}
