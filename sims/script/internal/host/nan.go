package host

import (
	"fmt"
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// checkWrite warns of a write of v that is likely a slip. Without a name, v is an item of a list.
func (st *store) checkWrite(d *definition, prefix, name string, v goja.Value) {
	st.checkNumber(d, prefix, name, v)
	if name != "" {
		st.checkType(d, fieldPath{prefix, name}, v)
	}
}

// checkNumber warns if v, which is written to a field, is NaN.
func (st *store) checkNumber(d *definition, prefix, name string, v goja.Value) {
	if v != nil && goja.IsNaN(v) {
		st.warnings.notANumber(d, strings.TrimSuffix(prefix+name, "."))
	}
}

// checkNumbers warns if plain data, which is written to a type, has a NaN in it.
func (st *store) checkNumbers(d *definition, data value.Value) {
	if field, found := findNaN(data); found {
		st.warnings.notANumber(d, field)
	}
}

func findNaN(v value.Value) (path string, found bool) {
	for name, item := range v.All() {
		if inner, found := findNaN(item); found {
			return strings.TrimSuffix(name+"."+inner, "."), true
		}
	}
	return "", math.IsNaN(v.Number())
}

// notANumber warns of the first NaN that is written to a type. field may be empty.
func (w *warnings) notANumber(d *definition, field string) {
	if !w.first(warning{code: trace.NotANumber, definition: d}) {
		return
	}
	at := w.js.here()
	before, after := w.js.program.Line(at)
	if w.turn.readMissingField || strings.Contains(before+after, "NaN") {
		return // the cause has been named already, or the NaN is meant
	}
	w.slip(trace.NotANumber, at, fmt.Sprintf("%s is set to NaN, which means \"not a number\". Every result that uses it will be NaN too. "+
		"Look for 0 / 0, as when a length is zero, or for a sum with undefined", d.describe(field)))
}
