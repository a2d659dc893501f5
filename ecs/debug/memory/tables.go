package memory

// touchTables goes through the tables that match. Each column is an array of its own.
func (l Loop) touchTables(visit func(touch) bool) {
	firstArray, row := 0, 0
	for i, table := range l.store.Tables {
		if !l.matches[i] {
			continue
		}
		for cell := range table.Len() {
			for at, component := range l.used {
				size := component.DataSize
				if table.Has(component) && !visit(touch{array: firstArray + at, offset: cell * size, size: size, component: at, row: row}) {
					return
				}
			}
			row++
		}
		firstArray += len(l.used)
	}
}
