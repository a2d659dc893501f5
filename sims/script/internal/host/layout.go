package host

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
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

func layoutOf(t reflect.Type, path string) *layout {
	_, prefix, _ := strings.Cut(path+".", ".")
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
			described.inner = layoutOf(f.Type, path+"."+name)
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
		throw("%s must be an object with %s, not %s", l.path, strings.Join(l.names[:min(3, len(l.names))], ", "), st.js.show(data))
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
