package blueprint

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// absent stands in a file for a field that a script has deleted. Left out, the field
// would come back from the defaults.
var absent = nest([]string{"$absent"}, value.OfBool(true))

// MarkAbsent returns a component's data for saving, with a mark for each field that
// its defaults have and it lacks.
func MarkAbsent(data, defaults value.Value) value.Value {
	if data.Kind() != value.Object || defaults.Kind() != value.Object {
		return data
	}
	data = rewriteFields(data, func(name string, item value.Value) (value.Value, bool) {
		inner, _ := defaults.Field(name)
		return MarkAbsent(item, inner), true
	})
	for name := range defaults.All() {
		if _, ok := data.Field(name); !ok {
			data = value.Merge(data, nest([]string{name}, absent))
		}
	}
	return data
}

func withoutAbsent(data value.Value) value.Value {
	return rewriteFields(data, func(_ string, item value.Value) (value.Value, bool) {
		// The mark may have been merged into an object of the defaults.
		if _, marked := item.Field("$absent"); marked {
			return item, false
		}
		return withoutAbsent(item), true
	})
}
