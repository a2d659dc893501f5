package memory

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// indexBytes is the size of an entry in a sparse set's index, which says where in the dense array an entity's component is.
const indexBytes = 4

// touchSparse goes through the shortest of the sets that the query requires, and looks each entity up in the others.
// A dense array is in the order of ids. The dense arrays have the first numbers, and the indexes those after them.
func (l Loop) touchSparse(visit func(touch) bool) {
	shortest := l.shortestSet()
	others := l.otherSets(shortest)
	// cells counts, for each dense array, the components of the entities so far.
	cells, row := make([]int, len(l.used)), 0
	for e := range l.store.Pool.All() {
		table, _ := l.store.Locate(e)
		for at := 0; at < others && (shortest == nil || table.Has(shortest)); at++ {
			if !visit(touch{array: len(l.used) + at, offset: int(e.Index()) * indexBytes, size: indexBytes, component: Lookup, row: row}) {
				return
			}
		}
		for at, component := range l.used {
			if !table.Has(component) {
				continue
			}
			size := component.DataSize
			if l.matches[table.Index] && !visit(touch{array: at, offset: cells[at] * size, size: size, component: at, row: row}) {
				return
			}
			cells[at]++
		}
		if l.matches[table.Index] {
			row++
		}
	}
}

// shortestSet returns the required component that fewest entities have. It is nil if the query requires none.
func (l Loop) shortestSet() (shortest *storage.Type) {
	fewest := 0
	for _, term := range l.query.Terms {
		if !term.IsRequired() {
			continue
		}
		count := 0
		for _, table := range l.store.Tables {
			if table.Has(term.Type) {
				count += table.Len()
			}
		}
		if shortest == nil || count < fewest {
			shortest, fewest = term.Type, count
		}
	}
	return shortest
}

// otherSets counts the components that the query names, apart from one.
func (l Loop) otherSets(walked *storage.Type) int {
	var others []*storage.Type
	for term := range l.query.Whole().Leaves() {
		if term.Type != walked && term.Type.Kind == storage.Component && !slices.Contains(others, term.Type) {
			others = append(others, term.Type)
		}
	}
	return len(others)
}
