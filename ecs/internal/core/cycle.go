package core

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A value of a recursive Go type can contain itself, and copying or hashing it would
// never end. So the engine looks for that, but only in sims that have such a type.

// cutCycles checks all values of recursive types, which a system may have written through a pointer.
func (a *App) cutCycles() {
	w := a.world
	for _, t := range w.types.Recursive {
		check := func(column *storage.Column) {
			if column != nil && column.Type == t && t.CutCycles(column.At(0), column.Len()) {
				a.reportCycle(t)
			}
		}
		for _, table := range w.store.Tables {
			check(table.Column(t))
		}
		for _, column := range w.columns {
			check(column)
		}
	}
}

func (a *App) reportCycle(t *storage.Type) {
	err := fmt.Errorf("a slice or map in the %s %s contains itself, so it could never be copied, and the inner one was set to nil. "+
		"To refer back, keep an index or an entity", t.Kind, t)
	if a.started {
		a.fail(err)
	} else {
		a.Refuse(err)
	}
}
