package ecs

import (
	"errors"
	"math"
	"reflect"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

//go:generate go run ./internal/arities

// Mut marks a component of a query as written. Rows then give a pointer to it,
// where otherwise they give a copy.
//
// The pointer is good until the system returns, or until it moves rows through the
// [World], by spawning, despawning, adding, removing or reparenting any entity. After
// that, a write through it is lost or lands on another entity: ask the query again.
// Using [Commands] leaves the pointer good.
type Mut[T any] = *T

// Optional marks a component of a query that an entity may lack. Rows give a pointer to
// it, or nil. Only read through the pointer, which is good for as long as that of a [Mut].
type Optional[T any] *T

// OptionalMut is [Optional] for a component that is written.
type OptionalMut[T any] *T

// query is what all queries have in common, whatever their number of components.
type query struct{ rows *core.Query }

// anyQuery is a query of any width, or a struct that embeds one.
type anyQuery interface{ core() *core.Query }

func (q query) core() *core.Query { return q.rows }

type queryParameter interface {
	bindQuery(b binding, filters []core.Term)
}

func (q *query) bindTerms(b binding, filters []core.Term, components ...reflect.Type) {
	var terms []core.Term
	for _, t := range components {
		terms = append(terms, rowTerm(b.app.World(), t))
	}
	q.rows = must(b.app.NewQuery(b.system, append(terms, filters...)))
}

// rowTerm reads one type argument of a query: T, Mut[T], Optional[T] or OptionalMut[T].
func rowTerm(w *core.World, t reflect.Type) core.Term {
	term := core.Term{Role: declare.Reads}
	if t.Kind() == reflect.Pointer {
		term.Optional = t.PkgPath() == reflect.TypeFor[query]().PkgPath()
		if !term.Optional || strings.HasPrefix(t.Name(), "OptionalMut[") {
			term.Role = declare.Writes
		}
		t = t.Elem()
	}
	switch {
	case term.Optional && t.Kind() == reflect.Pointer:
		panic(errors.New("write OptionalMut[T] for a component that is optional and written"))
	case t.Implements(reflect.TypeFor[filter]()):
		panic(errors.New("a filter cannot be part of a row. Put it beside the query, in a struct that embeds it"))
	}
	term.Type = must(w.Component(t))
	return term
}

// Count returns the number of entities that match.
func (q query) Count() int { return q.rows.Count(math.MaxInt) }

// IsEmpty reports whether no entity matches.
func (q query) IsEmpty() bool { return q.rows.Count(1) == 0 }

func (q query) single() (Entity, row, bool) {
	loop := q.rows.Lookup()
	if !loop.Next() {
		return 0, row{}, false
	}
	loop.End()
	return loop.Entities()[0], rowAt(loop.Match, loop.From), true
}

func (q query) get(e Entity) (row, bool) {
	match, index := q.rows.Get(e)
	if match == nil {
		return row{}, false
	}
	return rowAt(match, index), true
}

func rowAt(match *core.Match, index int) row {
	return row{match.Fields[0].At(index), match.Fields[1].At(index), match, index}
}
