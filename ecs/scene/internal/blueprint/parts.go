package blueprint

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

// A part is one component of one entity.
type part struct {
	stock *stock
	cell  unsafe.Pointer
	// linked is set if its data refers to entities, and must be built anew with their ids.
	linked *document.Component
}

// A stock hands out the cells of one component. They come in chunks that never move,
// because a column would be copied again and again on its way to a million.
type stock struct {
	// Type may be a stand-in for a component that the world lacks. defined is the world's type, from the first spawn on.
	Type, defined *storage.Type
	chunk         unsafe.Pointer
	used, size    int
}

func (s *stock) take() unsafe.Pointer {
	if s.used == s.size {
		s.used, s.size = 0, min(2*s.size+1, 1024)
		s.chunk = s.Type.Make(s.size)
	}
	s.used++
	return s.Type.Index(s.chunk, s.used-1)
}

// add gives entity i a component, and returns its cell.
func (b *Blueprint) add(i int, t *storage.Type) unsafe.Pointer {
	s := b.stocks[t]
	if s == nil {
		s = &stock{Type: t, defined: t}
		b.stocks[t] = s
	}
	cell := s.take()
	b.parts[i] = append(b.parts[i], part{stock: s, cell: cell})
	return cell
}

func (b *Blueprint) find(i int, t *storage.Type) *part {
	if at := slices.IndexFunc(b.parts[i], func(p part) bool { return p.stock.Type == t }); at >= 0 {
		return &b.parts[i][at]
	}
	return nil
}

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
