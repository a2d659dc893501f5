package host

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A layout says how a built-in's Go struct looks to scripts.
type layout struct {
	// path is how messages name it: "Transform.position".
	path string
	// prefix is the path within the component, with a dot at its end: "position.".
	prefix string
	names  []string
	// undrawn lists the fields that it has in Estella, and that mean nothing here.
	undrawn []string
	fields  []field
	// newRecord is set for a whole built-in, not for the structs inside it.
	newRecord func() record
}

type field struct {
	index []int
	// inner is set for a struct.
	inner *layout
	// inverted marks a bool that scripts see as its opposite, and derived a
	// field that the engine works out.
	inverted, derived bool
}

func layoutOf(t reflect.Type, path, prefix string) *layout {
	l := &layout{path: path, prefix: prefix}
	for _, f := range reflect.VisibleFields(t) {
		l.undrawn = append(l.undrawn, strings.Fields(f.Tag.Get("keeps"))...)
		if f.Anonymous || !f.IsExported() {
			continue
		}
		name, option, _ := strings.Cut(f.Tag.Get("ecs"), ",")
		if name == "" {
			name = strings.ToLower(f.Name[:1]) + f.Name[1:]
		}
		described := field{index: f.Index, inverted: option == "inverted", derived: option == "derived"}
		if f.Type.Kind() == reflect.Struct {
			described.inner = layoutOf(f.Type, path+"."+name, prefix+name+".")
		}
		l.names, l.fields = append(l.names, name), append(l.fields, described)
	}
	return l
}

// plain returns the struct at as plain data, with or without its derived fields.
func (l *layout) plain(at reflect.Value, derived bool) value.Value {
	names, items := make([]string, 0, len(l.names)), make([]value.Value, 0, len(l.names))
	for i, f := range l.fields {
		if derived || !f.derived {
			names, items = append(names, l.names[i]), append(items, f.plain(at.FieldByIndex(f.index)))
		}
	}
	return value.OfObject(names, items)
}

func (f field) plain(at reflect.Value) value.Value {
	switch at.Kind() {
	case reflect.Struct:
		return f.inner.plain(at, true)
	case reflect.Float64:
		return value.OfNumber(at.Float())
	case reflect.Int:
		return value.OfNumber(float64(at.Int()))
	case reflect.Bool:
		return value.OfBool(at.Bool() != f.inverted)
	case reflect.String:
		return value.OfText(at.String())
	case reflect.Slice:
		items := make([]value.Value, at.Len())
		for i := range items {
			items[i] = f.plain(at.Index(i))
		}
		return value.OfList(items)
	}
	return value.OfEntity(ecs.Entity(at.Uint()))
}

// fill copies the fields of a script's object into the struct at.
func (st *store) fill(l *layout, at reflect.Value, data goja.Value) {
	object, ok := data.(*goja.Object)
	if !ok {
		st.refuseData(l, data)
	}
	excuse(object)
	for _, name := range object.Keys() {
		if i, item := slices.Index(l.names, name), object.Get(name); i < 0 {
			st.warnings.ignoreField(l, name)
		} else if item != nil && !goja.IsUndefined(item) {
			st.setField(l, i, at, item)
		}
	}
}

// setField writes one field of the struct at. Text and truth are converted as JavaScript would.
func (st *store) setField(l *layout, i int, at reflect.Value, v goja.Value) {
	f := &l.fields[i]
	switch to := at.FieldByIndex(f.index); to.Kind() {
	case reflect.Struct:
		st.fill(f.inner, to, v)
	case reflect.Bool:
		to.SetBool(v.ToBoolean() != f.inverted)
	case reflect.String:
		if mirror.Absent(v) {
			to.SetString("")
		} else {
			to.SetString(st.js.text(v.ToString(), l.path+"."+l.names[i]))
		}
	case reflect.Slice: // only Children has one, and only the engine changes that
	default:
		if !goja.IsNumber(v) {
			throw("%s.%s must be a number, not %s", l.path, l.names[i], st.js.show(v))
		}
		switch {
		case to.CanFloat():
			to.SetFloat(v.ToFloat())
		case to.CanInt():
			to.SetInt(max(-1<<31, min(v.ToInteger(), 1<<31-1)))
		default:
			to.SetUint(uint64(entityOf(v)))
		}
	}
}

// refuseData throws for what is given in place of a built-in's object.
func (st *store) refuseData(l *layout, data goja.Value) {
	example := exampleObject(l.names)
	if strings.HasSuffix(l.path, ".color") {
		example = "color(1, 0.5, 0), with red, green and blue from 0 to 1, or the variable of a colour without quotes"
	}
	throw("%s must be an object, not %s. Write %s", l.path, st.js.show(data), example)
}

// exampleObject shows how to write an object with the first few of some fields.
func exampleObject(fields []string) string {
	if len(fields) == 0 {
		return "no data, since it has no fields"
	}
	return "{ " + strings.Join(fields[:min(3, len(fields))], ": …, ") + ": … }"
}

// advice follows a message about a field that a built-in lacks. Often it lies one level further in.
func (l *layout) advice(name string) string {
	for i, f := range l.fields {
		if f.inner != nil && slices.Contains(f.inner.names, name) {
			return fmt.Sprintf(" It is part of %s: write .%[1]s.%s, or { %[1]s: { %[2]s: … } } in an insert", l.names[i], name)
		}
	}
	return english.Suggest(name, l.names)
}
