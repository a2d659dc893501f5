package ecs

import (
	"fmt"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// With keeps a query to the entities that also have a T. Filters go in a struct
// that embeds the query, and the struct is what the system asks for:
//
//	type walkers struct {
//		ecs.Query1[ecs.Mut[Position]]
//		_ ecs.With[Player]
//		_ ecs.Without[Frozen]
//	}
//
// If T is a [Relation], With keeps the entities that have a target.
type With[T any] struct{}

// Without keeps a query to the entities that have no T. See [With].
type Without[T any] struct{}

// Added keeps a query to the entities that have gained a T since the system last
// ran. See [With].
type Added[T any] struct{}

// Changed keeps a query to the entities whose T was written since the system last
// ran. Written does not mean different: an insert, a [Set] and a visit through
// [Mut] all count, whatever the value. A system's next run is not told of its own
// visits and Sets. See [With].
type Changed[T any] struct{}

// Or keeps a query to the entities that pass either of two filters, as in
// Or[With[Wings], With[Fins]]. For more than two, put one Or inside another. See [With].
type Or[A, B filter] struct{}

// And passes the entities that pass both filters. It is for use inside [Or] and [Not].
type And[A, B filter] struct{}

// Not passes the entities that a filter does not. See [With].
type Not[F filter] struct{}

type filter interface{ term(*core.World) core.Term }

func (With[T]) term(w *core.World) core.Term    { return leaf[T](w, declare.With) }
func (Without[T]) term(w *core.World) core.Term { return leaf[T](w, declare.Without) }
func (Added[T]) term(w *core.World) core.Term   { return leaf[T](w, declare.Added) }
func (Changed[T]) term(w *core.World) core.Term { return leaf[T](w, declare.Changed) }

func (Or[A, B]) term(w *core.World) core.Term  { return join(declare.Or, termOf[A](w), termOf[B](w)) }
func (And[A, B]) term(w *core.World) core.Term { return join(declare.And, termOf[A](w), termOf[B](w)) }

func (Not[F]) term(w *core.World) core.Term {
	return core.Term{Role: declare.Not, Terms: []core.Term{termOf[F](w)}}
}

func termOf[F filter](w *core.World) core.Term {
	var f F
	return f.term(w)
}

func leaf[T any](w *core.World, role declare.Role) core.Term {
	return core.Term{Role: role, Type: must(componentOrRelation(w, reflect.TypeFor[T]()))}
}

// join makes one Or of an Or inside an Or, and likewise for And, since that is what was meant.
func join(role declare.Role, operands ...core.Term) core.Term {
	joined := core.Term{Role: role}
	for _, operand := range operands {
		if operand.Role == role {
			joined.Terms = append(joined.Terms, operand.Terms...)
		} else {
			joined.Terms = append(joined.Terms, operand)
		}
	}
	return joined
}

// filtersOf collects the filters of a struct that embeds a query, or another such struct.
func filtersOf(b binding, t reflect.Type) []core.Term {
	var terms []core.Term
	for field := range t.Fields() {
		if field.Type == reflect.TypeFor[query]() {
			continue
		}
		if field.Anonymous && reflect.PointerTo(field.Type).Implements(reflect.TypeFor[queryParameter]()) {
			terms = append(terms, filtersOf(b, field.Type)...)
		} else if f, ok := reflect.Zero(field.Type).Interface().(filter); ok {
			terms = append(terms, f.term(b.app.World()))
		} else {
			panic(fmt.Errorf("its field %s is not a filter. Beside one embedded query, use With, Without, Added, Changed, Or and Not", field.Name))
		}
	}
	return terms
}
