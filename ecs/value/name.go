package value

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// WithName returns the value with what its own language calls it: the result of a Go String
// method, or the name of an enum's member. A name is only for people, so comparisons, hashes
// and JSON ignore it. Text and very large integers take none.
func (v Value) WithName(name string) Value {
	if v.kind != Text && v.digits() == "" {
		v.named, v.text = name != "", name
	}
	return v
}

// callString returns the result of the value's String method, or "" if that panics.
// It calls it on a copy, because looking must not change the world.
func (s *Shape) callString(p unsafe.Pointer) string {
	defer func() { _ = recover() }()
	return reflect.NewAt(s.Type, s.Clone(p, 1)).Interface().(fmt.Stringer).String()
}

// MarkEntities returns v with the entities that are no longer alive named "despawned".
// With numbersToo, a plain number counts as an entity if the pool has ever handed it out.
func MarkEntities(v Value, pool *entity.Pool, numbersToo bool) Value {
	return v.mapNumbers(func(n Value) Value {
		switch e := n.Entity(); {
		case n.kind != Entity && !numbersToo:
		case pool.Despawned(e):
			return OfEntity(e).WithName("despawned")
		case pool.Find(e) != nil:
			return OfEntity(e)
		}
		return n
	})
}

// MarkEntityField returns an object with the ids in one field made entities.
func MarkEntityField(v Value, field string) Value {
	i := v.find(field)
	if i < 0 {
		return v
	}
	marked := v.parts.items[i].mapNumbers(func(n Value) Value {
		if e := n.Entity(); e.Generation() > 0 {
			return OfEntity(e)
		}
		return n
	})
	if marked == v.parts.items[i] {
		return v
	}
	return v.withItem(i, marked)
}

// mapNumbers replaces each number and entity in v.
func (v Value) mapNumbers(replace func(Value) Value) Value {
	if v.numeric() {
		return replace(v)
	}
	return v.Map(func(item Value) Value { return item.mapNumbers(replace) })
}
