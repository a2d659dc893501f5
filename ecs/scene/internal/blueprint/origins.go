package blueprint

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// originMarks has the one field of the object that stands in a file for a script's value that JSON lacks.
var originMarks = map[value.Origin]string{value.Undefined: "$undefined", value.Date: "$date", value.BigInt: "$bigint"}

// MarkOrigins returns a component's data for saving, with {"$date": …} for a Date and so on.
func MarkOrigins(data value.Value) value.Value {
	switch origin := data.Origin(); origin {
	case value.Undefined:
		return nest([]string{originMarks[origin]}, value.OfBool(true))
	case value.Date, value.BigInt:
		return nest([]string{originMarks[origin]}, data)
	}
	return rewrite(data, func(_ string, item value.Value) (value.Value, bool) { return MarkOrigins(item), true })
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
	return rewrite(data, func(_ string, item value.Value) (value.Value, bool) { return withOrigins(item), true })
}
