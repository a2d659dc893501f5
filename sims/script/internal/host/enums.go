package host

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// withEnumNames returns v with the numbers in those fields named after their enums'
// members. It copies only what lacks its name, so an unchanged value stays shared.
func withEnumNames(v value.Value, fields []bundle.EnumField) value.Value {
	for _, field := range fields {
		v = nameMembers(v, field.Path, field.Members)
	}
	return v
}

// nameMembers follows path through objects, and goes into every item of a list.
func nameMembers(v value.Value, path []string, members map[float64]string) value.Value {
	switch {
	case v.Kind() == value.Number && len(path) == 0:
		return v.WithName(members[v.Number()])
	case v.Kind() == value.List:
		return v.Map(func(item value.Value) value.Value { return nameMembers(item, path, members) })
	}
	return v.Rewrite(func(name string, item value.Value) (value.Value, bool) {
		if len(path) > 0 && name == path[0] {
			item = nameMembers(item, path[1:], members)
		}
		return item, true
	})
}
