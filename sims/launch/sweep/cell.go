package sweep

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Table is the kind of file that holds a plan's rows: a header with the column "frame", and then a number.
var Table = userfile.NewKind("a table of samples", `^(.*,)?frame,.*\n-?\d`)

// cell writes a value in exact JSON, as the console prints it. For a spreadsheet, null is empty and text has no quotes.
func cell(v value.Value) string {
	switch number := v.Number(); {
	case v.Kind() == value.Null:
		return ""
	case v.Kind() == value.Text:
		return userfile.Cell(v.Text())
	case v.Kind() == value.List, v.Kind() == value.Object:
		return userfile.Cell(string(value.AppendJSON(nil, v)))
	case math.IsNaN(number):
		return "NaN"
	case math.IsInf(number, 1):
		return "Infinity"
	case math.IsInf(number, -1):
		return userfile.Cell("-Infinity")
	}
	return string(value.AppendJSON(nil, v))
}
