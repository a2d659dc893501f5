package host

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// withEnumNames returns v with the numbers in those fields named after their enums'
// members. It copies only what lacks its name, so an unchanged value stays shared.
func withEnumNames(v value.Value, fields []bundle.EnumField) value.Value {
	for _, field := range fields {
		v, _ = nameMembers(v, field.Path, field.Members)
	}
	return v
}

// nameMembers follows path through objects, and goes into every item of a list.
func nameMembers(v value.Value, path []string, members map[float64]string) (_ value.Value, changed bool) {
	if v.Kind() == value.Number && len(path) == 0 {
		name := members[v.Number()]
		return v.WithName(name), name != v.Name()
	}
	var names []string
	var items []value.Value
	for i := range v.Len() {
		name, item := v.Item(i)
		itemChanged := false
		if v.Kind() == value.List {
			item, itemChanged = nameMembers(item, path, members)
		} else if len(path) > 0 && name == path[0] {
			item, itemChanged = nameMembers(item, path[1:], members)
		}
		if itemChanged && !changed {
			changed = true
			for name, item := range v.All() {
				names, items = append(names, name), append(items, item)
			}
		}
		if itemChanged {
			items[i] = item
		}
	}
	switch {
	case !changed:
		return v, false
	case v.Kind() == value.List:
		return value.OfList(items).WithClass(v.Class()), true
	}
	return value.OfObject(names, items).WithClass(v.Class()), true
}
