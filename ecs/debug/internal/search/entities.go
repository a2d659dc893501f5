package search

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Entities returns those that have some components and lack others, by rising index.
func Entities(w *inspect.World, with, without []string) (found []ecs.Entity) {
	for _, table := range w.Tables() {
		has := func(name string) bool { return slices.Contains(table.Components, name) }
		lacks := func(name string) bool { return !has(name) }
		if !slices.ContainsFunc(with, lacks) && !slices.ContainsFunc(without, has) {
			found = append(found, table.Entities...)
		}
	}
	slices.SortFunc(found, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return found
}
