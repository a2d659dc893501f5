package ecs

import (
	"fmt"
	"reflect"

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

type filter interface {
	term() (reflect.Type, core.Role)
}

func (With[T]) term() (reflect.Type, core.Role)    { return reflect.TypeFor[T](), core.With }
func (Without[T]) term() (reflect.Type, core.Role) { return reflect.TypeFor[T](), core.Without }
func (Added[T]) term() (reflect.Type, core.Role)   { return reflect.TypeFor[T](), core.Added }
func (Changed[T]) term() (reflect.Type, core.Role) { return reflect.TypeFor[T](), core.Changed }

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
			component, role := f.term()
			terms = append(terms, core.Term{Type: must(b.app.World().Component(component)), Role: role})
		} else {
			panic(fmt.Errorf("its field %s is no filter. Beside one embedded query, use With, Without, Added and Changed", field.Name))
		}
	}
	return terms
}
