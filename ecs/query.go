package ecs

import (
	"errors"
	"iter"
	"math"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

//go:generate go run ./internal/arities

// Mut marks a component of a query as written. Rows then give a pointer to it,
// good until the system returns, where otherwise they give a copy.
type Mut[T any] = *T

// query is what all queries have in common, whatever their number of components.
type query struct{ rows *core.Query }

type queryParameter interface {
	bindQuery(b binding, filters []core.Term)
}

func (q *query) bindTerms(b binding, filters []core.Term, components ...reflect.Type) {
	var terms []core.Term
	for _, t := range components {
		role := core.Reads
		if t.Kind() == reflect.Pointer {
			t, role = t.Elem(), core.Writes
		}
		if t.Implements(reflect.TypeFor[filter]()) {
			panic(errors.New("a filter is no part of a row. Put it beside the query, in a struct that embeds it"))
		}
		terms = append(terms, core.Term{Type: must(b.app.World().Component(t)), Role: role})
	}
	q.rows = must(b.app.NewQuery(b.system, append(terms, filters...)))
}

// Count returns the number of entities that match.
func (q query) Count() int { return q.rows.Count(math.MaxInt) }

// IsEmpty reports whether no entity matches.
func (q query) IsEmpty() bool { return q.rows.Count(1) == 0 }

// A row says where an entity's components are. It holds no copies, and only the
// four words that the compiler will keep in registers. So the first two components
// have their addresses ready, and any others are found through the match.
type row struct {
	first, second unsafe.Pointer
	match         *core.Match
	index         int
}

// rows is the row loop. It is as fast as a loop over slices only while the
// compiler inlines it into the system, so it must stay free of defer, and leave
// everything but counting to Loop.Next.
func rows[R ~struct{ row }](q *core.Query) iter.Seq2[Entity, R] {
	return func(yield func(Entity, R) bool) {
		loop := q.Rows()
		for loop.Next() {
			match, entities := loop.Match, loop.Match.Table.Entities[:loop.To]
			// As locals, these are not read again after each write in the loop's body.
			// The offsets are stepped, because a pointer may not pass its column's end.
			a, b := match.Fields[0], match.Fields[1]
			atA, atB := uintptr(loop.From)*a.Size, uintptr(loop.From)*b.Size
			// An unsigned index below the slice's length needs no bounds check.
			for i := uint(loop.From); i < uint(len(entities)); i, atA, atB = i+1, atA+a.Size, atB+b.Size {
				if !yield(entities[i], R{row{unsafe.Add(a.First, atA), unsafe.Add(b.First, atB), match, int(i)}}) {
					loop.End()
					return
				}
			}
		}
	}
}

func (q query) single() (Entity, row, bool) {
	for e, first := range rows[struct{ row }](q.rows) {
		return e, first.row, true
	}
	return 0, row{}, false
}

func (q query) get(e Entity) (row, bool) {
	match, index := q.rows.Get(e)
	if match == nil {
		return row{}, false
	}
	return row{match.Fields[0].At(index), match.Fields[1].At(index), match, index}, true
}

// load returns one component of a row: a copy, or for Mut its address. Once it is
// inlined the compiler knows the kind, and drops the test. The caller passes the
// kind because asking for it here would be over the budget for inlining.
func load[T any](cell unsafe.Pointer, kind reflect.Kind) T {
	if kind == reflect.Pointer {
		return *(*T)(unsafe.Pointer(&cell))
	}
	return *(*T)(cell)
}
