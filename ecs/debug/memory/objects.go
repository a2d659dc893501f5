package memory

import "slices"

// touchObjects goes through one array of records, in the order of ids. Each record holds all of an entity's components.
func (l Loop) touchObjects(visit func(touch) bool) {
	offset, row := 0, 0
	for e := range l.store.Pool.All() {
		table, _ := l.store.Locate(e)
		// Only the record itself can tell whether the loop wants it.
		if table.RowBytes > 0 && !visit(touch{offset: offset, size: 1, component: Lookup, row: row}) {
			return
		}
		if !l.matches[table.Index] {
			offset += table.RowBytes
			continue
		}
		for _, component := range table.Types {
			if at := slices.Index(l.used, component); at >= 0 && !visit(touch{offset: offset, size: component.DataSize, component: at, row: row}) {
				return
			}
			offset += component.DataSize
		}
		row++
	}
}
