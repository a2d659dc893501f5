package storage

import (
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// Lookup returns the address of an entity's component in the running world, or nil.
//
// It mostly waits for memory, and the fewer instructions it has, the more lookups
// the processor can have waiting at once. So it makes no calls, and is inlined.
func Lookup[T any](r *Registry, s *Store, e entity.Entity) *T {
	return inline(func() *T {
		component, slots, i := r.Component(reflect.TypeFor[T]()), s.Pool.Slots, uint(e.Index())-1
		if component == nil || i >= uint(len(slots)) {
			return nil
		}
		slot := &slots[i]
		if !slot.Holds(e) || int(slot.Table) >= len(component.columns) {
			return nil
		}
		column := component.columns[slot.Table]
		if column == nil {
			return nil
		}
		return (*T)(unsafe.Add(column.data, uintptr(slot.Row)*unsafe.Sizeof(*new(T))))
	})
}

// inline gets a body inlined that is over the budget: the compiler charges little for calling a parameter.
func inline[T any](body func() T) T { return body() }
