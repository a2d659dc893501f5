package host

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// withEnumNames returns v with the numbers in those fields named after their enums'
// members. It copies only what lacks its name, so an unchanged value stays shared.
func withEnumNames(v inspect.Value, fields []bundle.EnumField) inspect.Value {
	for _, field := range fields {
		v, _ = nameMembers(v, field.Path, field.Members)
	}
	return v
}

// nameMembers follows path through objects, and goes into every item of a list.
func nameMembers(v inspect.Value, path []string, members map[float64]string) (_ inspect.Value, changed bool) {
	if v.Kind() == inspect.Number && len(path) == 0 {
		name := members[v.Number()]
		return v.WithName(name), name != v.Name()
	}
	var names []string
	var items []inspect.Value
	for i := range v.Len() {
		name, item := v.Item(i)
		itemChanged := false
		if v.Kind() == inspect.List {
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
	case v.Kind() == inspect.List:
		return inspect.OfList(items).WithClass(v.Class()), true
	}
	return inspect.OfObject(names, items).WithClass(v.Class()), true
}
