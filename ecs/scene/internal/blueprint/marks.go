package blueprint

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A saved scene has marks for what a script's data can be and JSON cannot say.

// absent stands in a file for a field that a script has deleted. Left out, the field
// would come back from the defaults.
var absent = nest([]string{"$absent"}, value.OfBool(true))

// MarkAbsent returns a component's data for saving, with a mark for each field that
// its defaults have and it lacks. A field that no file can hold is left out, and so gets its default.
func MarkAbsent(data, defaults value.Value) value.Value {
	if data.Kind() != value.Object || defaults.Kind() != value.Object {
		return data
	}
	marked := rewriteFields(data, func(name string, item value.Value) (value.Value, bool) {
		inner, _ := defaults.Field(name)
		_, hasPlaceholder := value.FindPlaceholder(inner, value.Value.IsPlaceholder)
		leftOut := item.IsPlaceholder() || hasPlaceholder && item.Identical(inner)
		return MarkAbsent(item, inner), !leftOut
	})
	for name := range defaults.All() {
		if _, ok := data.Field(name); !ok {
			marked = value.Merge(marked, nest([]string{name}, absent))
		}
	}
	return marked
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

// rewriteFields is Value.Rewrite for an object, and leaves anything else alone.
func rewriteFields(v value.Value, change func(name string, item value.Value) (_ value.Value, keep bool)) value.Value {
	if v.Kind() != value.Object {
		return v
	}
	return v.Rewrite(change)
}

// originMarks has the one field of the object that stands in a file for a script's value that JSON lacks.
var originMarks = map[value.Origin]string{value.Undefined: "$undefined", value.Date: "$date", value.BigInt: "$bigint"}

// MarkOrigins returns a component's data for saving, with {"$date": …} for a Date and so on.
func MarkOrigins(data value.Value) value.Value {
	switch origin := data.Origin(); origin {
	case value.Undefined:
		return nest([]string{originMarks[origin]}, value.OfBool(true))
	case value.Date, value.BigInt:
		return nest([]string{originMarks[origin]}, data)
	case value.Placeholder, value.Unseen, value.Reference:
		return value.Value{}
	}
	return data.Map(MarkOrigins)
}

// withOrigins undoes MarkOrigins.
func withOrigins(data value.Value) value.Value {
	if data.Kind() == value.Object && data.Len() == 1 {
		switch name, item := data.Item(0); {
		case name == originMarks[value.Undefined] && item.Bool():
			return value.Value{}.WithOrigin(value.Undefined)
		case name == originMarks[value.Date] && item.Kind() == value.Text:
			return item.WithOrigin(value.Date)
		case name == originMarks[value.BigInt] && item.Kind() == value.Text:
			return item.WithOrigin(value.BigInt)
		}
	}
	return data.Map(withOrigins)
}
