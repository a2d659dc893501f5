package storage

import (
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the package's tricks for speed. Each names the row of
// docs/performance.md that it is for.

// emptyInterface is how Go lays out an interface: a type, and a data word. Converting
// between the two follows the first rule of unsafe.Pointer, and the compiler still
// sees where the data goes. TestUnboxStoresEveryKindOfValue checks the layout.
type emptyInterface struct {
	_    uintptr
	data unsafe.Pointer
}

// isDirect reports whether an interface holds a value of this type in its data word.
func isDirect(goType reflect.Type) bool {
	zero := reflect.Zero(goType).Interface()
	return goType.Size() > 0 && (*emptyInterface)(unsafe.Pointer(&zero)).data == nil
}

// Unbox stores v, which must be of this type, at cell, and completes it.
//
// For "spawn and despawn": reflect's Set would move v to the heap, and so allocate
// for every component that is inserted. Here v can stay on the caller's stack.
func (t *Type) Unbox(cell unsafe.Pointer, v any) {
	boxed := (*emptyInterface)(unsafe.Pointer(&v))
	switch {
	case t.literal:
		value.MoveWords(cell, boxed.data, t.Size)
		return
	case t.direct:
		// The map itself may be on the caller's stack, so only a copy may reach the cell.
		t.CopyOnlyMap(cell, unsafe.Pointer(&boxed.data))
	default:
		t.Move(cell, boxed.data)
	}
	t.Complete(cell)
}

// Store is [value.Shape.Move], without a call for a small type ("insert and remove").
func (t *Type) Store(to, from unsafe.Pointer) {
	if t.Small {
		value.MoveWords(to, from, t.Size)
	} else {
		t.Move(to, from)
	}
}

// A typeTable finds a component by the address of its Go type, with a chain through
// Type.next for each bucket. Every Get and Insert begins here, and a Go map would
// take longer than all the rest of their work ("read by entity").
type typeTable [256]*Type

// addressOf identifies a Go type. The number is never turned back into a pointer.
func addressOf(goType reflect.Type) uintptr {
	return uintptr((*emptyInterface)(unsafe.Pointer(&goType)).data)
}

func bucket(address uintptr) uint8 { return uint8(address >> 5) }

func (table *typeTable) add(t *Type) {
	t.address = addressOf(t.Type)
	t.next, table[bucket(t.address)] = table[bucket(t.address)], t
}

// Component returns the component of a Go type, or nil if there is none yet.
func (r *Registry) Component(goType reflect.Type) *Type {
	address := addressOf(goType)
	t := r.components[bucket(address)]
	for t != nil && t.address != address {
		t = t.next
	}
	return t
}

// Is reports whether this is the component of a Go type.
func (t *Type) Is(goType reflect.Type) bool { return addressOf(goType) == t.address }

// Lookup returns the address of an entity's component in the running world, or nil.
//
// For "read by entity": a lookup mostly waits for memory, and the fewer instructions
// it has, the more lookups the processor can have waiting at once. So it makes no calls.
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

// inline gets a long body inlined into its caller. The compiler inlines only cheap
// functions, but it charges little for a call of a parameter.
func inline[T any](body func() T) T { return body() }
