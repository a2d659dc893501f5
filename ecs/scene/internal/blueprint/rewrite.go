package blueprint

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// rewriteFields is rewrite for an object, and leaves anything else alone.
func rewriteFields(v value.Value, change func(name string, item value.Value) (_ value.Value, keep bool)) value.Value {
	if v.Kind() != value.Object {
		return v
	}
	return rewrite(v, change)
}

// rewrite changes or drops the items of a list or an object. It copies only if one changes.
func rewrite(v value.Value, change func(name string, item value.Value) (_ value.Value, keep bool)) value.Value {
	var names []string
	var items []value.Value
	copied := false
	for i := range v.Len() {
		name, item := v.Item(i)
		changed, keep := change(name, item)
		if !copied && (changed != item || !keep) {
			copied, items = true, slices.Grow(items, v.Len())
			for j := range i {
				earlierName, earlier := v.Item(j)
				names, items = append(names, earlierName), append(items, earlier)
			}
		}
		if copied && keep {
			names, items = append(names, name), append(items, changed)
		}
	}
	switch {
	case !copied:
		return v
	case v.Kind() == value.List:
		return value.OfList(items)
	}
	return value.OfObject(names, items)
}
