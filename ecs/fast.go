package ecs

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// This file holds the package's tricks for speed, which a first reading can skip. Rows and
// lookups are as fast as slices only while the compiler inlines them into the system that
// uses them. The rows "row loop" and "read by entity" of docs/performance.md measure that,
// and TestLoopsAreInlined notices if it stops.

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

// load returns one component of a row: a copy, or for Mut its address. Once it is
// inlined the compiler knows the kind, and drops the test. The caller passes the
// kind because asking for it here would be over the budget for inlining.
func load[T any](cell unsafe.Pointer, kind reflect.Kind) T {
	if kind == reflect.Pointer {
		return *(*T)(unsafe.Pointer(&cell))
	}
	return *(*T)(cell)
}

// inline gets a long body inlined into its caller. The compiler inlines only cheap
// functions, but it charges little for a call of a parameter.
func inline(body func()) { body() }

// A sim's package can inline a function of reflect or of an internal package only if this
// package has inlined it too. Generic code is not compiled until it is used, so this uses it.
var _ = func(w *World, query Query1[Mut[Name]]) {
	for e, row := range query.All() {
		*row.Get() = Get[Name](w, e)
	}
}
