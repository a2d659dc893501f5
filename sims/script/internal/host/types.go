package host

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// Nothing checks a script's types before it runs, so text can get into a number's field. The
// defaults show what each field is meant to hold. An event has no defaults, so the first one that is sent shows it.

// fieldTypes holds what each field is meant to hold. One that is not in it may hold anything.
type fieldTypes map[fieldPath]fieldType

// A fieldPath is a field's name, after a prefix such as "position.". The zero one is the whole value.
type fieldPath struct{ prefix, name string }

type fieldType struct {
	kind value.Kind
	// inner is the prefix of its own fields, if hasFields.
	inner     string
	hasFields bool
}

// maxTypedFields keeps the check of a large table cheap.
const maxTypedFields = 256

func fieldTypesOf(model value.Value) fieldTypes {
	types := fieldTypes{}
	types.add(fieldPath{}, model)
	return types
}

func (types fieldTypes) add(at fieldPath, model value.Value) {
	if model.Kind() == value.Null || model.Origin() != value.Plain || len(types) == maxTypedFields {
		return
	}
	t := fieldType{kind: model.Kind(), inner: dotted(at.prefix + at.name), hasFields: model.Kind() == value.Object && model.Len() > 0}
	if t.kind == value.Entity {
		t.kind = value.Number
	}
	types[at] = t
	for i := 0; t.hasFields && i < model.Len(); i++ {
		if name, item := model.Item(i); name != "" {
			types.add(fieldPath{t.inner, name}, item)
		}
	}
}

// admits lets null and undefined into any field, and does not tell one kind of object from another.
func (t fieldType) admits(v goja.Value) bool {
	_, isObject := v.(*goja.Object)
	switch {
	case isObject:
		return t.kind == value.Object || t.kind == value.List
	case goja.IsNumber(v):
		return t.kind == value.Number
	case goja.IsString(v):
		return t.kind == value.Text
	}
	return mirror.Absent(v) || t.kind == value.Bool && v.ExportType().Kind() == reflect.Bool
}

// checkType warns if v, which is written to a field, or any field within v is of the wrong type.
func (st *store) checkType(d *definition, at fieldPath, v goja.Value) {
	t, known := d.types[at]
	switch {
	case !known || v == nil:
	case !t.admits(v):
		st.warnings.wrongType(d, at, t.kind, v)
	case t.hasFields:
		if object := mirror.Bare(v); st.js.isPlain(object) {
			for _, name := range object.Keys() {
				if inner := (fieldPath{t.inner, name}); name != "" && d.types[inner].kind != value.Null {
					st.checkType(d, inner, object.Get(name))
				}
			}
		}
	}
}

// eventCell checks an event that is sent or triggered, and returns the cell that holds it.
func (st *store) eventCell(d *definition, event goja.Value) value.Dynamic {
	if d.types == nil {
		d.types = fieldTypesOf(st.js.mirror.Export(event, value.Value{}))
	} else {
		st.checkType(d, fieldPath{}, event)
	}
	st.sharing.use(d, "", event)
	return st.cellOf(d, event)
}

// wrongType warns once for each field.
func (w *warnings) wrongType(d *definition, at fieldPath, want value.Kind, v goja.Value) {
	field := at.prefix + at.name
	key := warning{code: trace.WrongType, definition: d, about: field}
	if w.warned[key] || w.js.isAssetHandle(v) {
		return
	}
	w.warned[key] = true
	model, remedy := "its default is", "Correct the script, scene or prefab that gives the value, or make the default null to allow any type"
	if goja.IsString(v) && want == value.Number && !math.IsNaN(v.ToFloat()) {
		remedy = "Write a number without quotes, and join no text to it"
	} else if want == value.Text && goja.IsNumber(v) {
		remedy = "If the field holds a number, write its default without quotes"
	}
	if d.kind == anEvent {
		model, remedy = "in the first such event it was", "Send the same type each time"
	}
	w.slip(trace.WrongType, w.js.here(), fmt.Sprintf("%s is set to %s, but %s %s. %s", d.describe(field), w.js.show(v), model, want, remedy))
}

// isAssetHandle reports a value that is a number in Estella, and a path here.
func (js *interpreter) isAssetHandle(v goja.Value) bool {
	return js.callback(js.prelude.exports.Get("isAssetHandle"), "isAssetHandle")(v).ToBoolean()
}

// dotted returns a path such as "position" with a dot at its end, unless it is empty.
func dotted(path string) string {
	if path == "" || strings.HasSuffix(path, ".") {
		return path
	}
	return path + "."
}
