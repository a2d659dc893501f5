package value

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Extras lets a struct keep fields that it has no use for, such as the fontSize of a
// Text. It holds those that were given as a JSON object, and they are read and written
// like the struct's own. Its tag lists their names:
//
//	extras value.Extras `keeps:"font fontSize"`
type Extras string

// extrasField is the zero value in a struct without Extras.
type extrasField struct {
	offset uintptr
	names  []string
}

func extrasOf(f reflect.StructField) extrasField {
	return extrasField{f.Offset, strings.Fields(f.Tag.Get("keeps"))}
}

func (f extrasField) in(p unsafe.Pointer) *Extras { return (*Extras)(unsafe.Add(p, f.offset)) }

// text returns the extras of the struct at p, or "" if it keeps none.
func (f extrasField) text(p unsafe.Pointer) Extras {
	if f.names == nil {
		return ""
	}
	return *f.in(p)
}

// addTo returns the fields of the struct at p together with its extras.
func (f extrasField) addTo(fields Value, p unsafe.Pointer) Value {
	if f.text(p) == "" {
		return fields
	}
	var extras Value
	_ = extras.UnmarshalJSON([]byte(f.text(p))) // Only set has written it.
	return Merge(fields, extras)
}

// set stores an extra in the struct at p, and reports whether it keeps one of that name.
func (f extrasField) set(p unsafe.Pointer, name string, item Value) bool {
	i := english.Index(f.names, name)
	if i >= 0 {
		extras := Merge(f.addTo(OfObject(nil, nil), p), OfObject([]string{f.names[i]}, []Value{item}))
		*f.in(p) = Extras(extras.appendJSON(nil))
	}
	return i >= 0
}
