package blueprint

// MaxSets bounds the tables that a file can make. An entity gets its components one
// by one, and each set that it has on the way is a table.
const MaxSets = 20_000

// sets numbers the sets of components that entities pass through, from 1.
type sets map[growth]int

// A growth is a set with one more component.
type growth struct {
	from int
	by   *stock
}

func (s sets) add(parts []part) {
	set := 0
	for _, p := range parts {
		next := growth{set, p.stock}
		set = s[next]
		if set == 0 {
			set = len(s) + 1
			s[next] = set
		}
	}
}
