package value

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// Read returns the Go value at p as a Value.
func (s *Shape) Read(p unsafe.Pointer) Value {
	if s.hasString {
		return s.read(p).WithName(s.callString(p))
	}
	return s.read(p)
}

func (s *Shape) read(p unsafe.Pointer) Value {
	switch s.kind {
	case dynamicKind:
		return (*Dynamic)(p).Value()
	case entityKind:
		return OfEntity(*(*entity.Entity)(p))
	case reflect.Float64:
		return OfNumber(*(*float64)(p))
	case reflect.Float32:
		return OfNumber(float64(*(*float32)(p)))
	case reflect.Bool:
		return OfBool(*(*bool)(p))
	case reflect.String:
		return OfText(*(*string)(p))
	case reflect.Struct:
		return s.readStruct(p)
	case reflect.Array:
		return s.elem.readList(p, s.Type.Len())
	case reflect.Slice:
		slice := (*sliceHeader)(p)
		return s.elem.readList(slice.data, slice.len)
	case reflect.Map:
		return s.readMap(p)
	}
	number := s.reflect(p)
	if number.CanInt() {
		return ofInteger(number.Int(), strconv.FormatInt)
	}
	return ofInteger(number.Uint(), strconv.FormatUint)
}

func (s *Shape) readStruct(p unsafe.Pointer) Value {
	items := make([]Value, len(s.fields))
	for i, f := range s.fields {
		items[i] = f.invert(f.shape.Read(unsafe.Add(p, f.offset)))
	}
	return s.extras.addTo(OfObject(s.names, items), p)
}

func (f field) invert(v Value) Value {
	if f.inverted && v.kind == Bool {
		return OfBool(!v.Bool())
	}
	return v
}

func (s *Shape) readList(first unsafe.Pointer, n int) Value {
	items := make([]Value, n)
	for i := range items {
		items[i] = s.Read(s.Index(first, i))
	}
	return OfList(items)
}

// readMap sorts by key. A key that is not text is named by its JSON.
func (s *Shape) readMap(p unsafe.Pointer) Value {
	type entry struct {
		name string
		item Value
	}
	var entries []entry
	s.entries(p, func(key, elem unsafe.Pointer) {
		name := s.key.Read(key)
		if name.kind != Text {
			name = OfText(string(name.appendJSON(nil)))
		}
		entries = append(entries, entry{name.text, s.elem.Read(elem)})
	})
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	names, items := make([]string, len(entries)), make([]Value, len(entries))
	for i, entry := range entries {
		names[i], items[i] = entry.name, entry.item
	}
	return OfObject(names, items)
}

// A Writer stores Values into Go values. Its zero value is strict.
type Writer struct {
	// Ignore, if set, is told of fields that the type lacks, and they are no error.
	Ignore func(name string, known []string)
	// Entity, if set, translates every reference to an entity.
	Entity func(Value) (entity.Entity, bool)
}

// Write lays v over the Go value at p: structs field by field, anything else
// whole. After an error, p may be partly written.
func (w Writer) Write(s *Shape, p unsafe.Pointer, v Value) *FieldError {
	switch s.kind {
	case dynamicKind:
		cell := (*Dynamic)(p)
		*cell = Dynamic{Plain: Merge(cell.Value(), v)}
		return nil
	case entityKind:
		return w.writeEntity((*entity.Entity)(p), v)
	}
	if want := s.valueKind(); v.kind != want && (want != Number || !v.numeric()) {
		return mismatch(want, v)
	}
	switch s.kind {
	case reflect.Bool:
		*(*bool)(p) = v.Bool()
	case reflect.String:
		*(*string)(p) = v.text
	case reflect.Float64:
		*(*float64)(p) = v.Number()
	case reflect.Float32:
		*(*float32)(p) = float32(v.Number())
	case reflect.Struct:
		return w.writeStruct(s, p, v)
	case reflect.Array, reflect.Slice:
		return w.writeList(s, p, v)
	case reflect.Map:
		return w.writeMap(s, p, v)
	default:
		return writeInteger(s.reflect(p), v)
	}
	return nil
}

func (s *Shape) valueKind() Kind {
	switch s.kind {
	case reflect.Bool:
		return Bool
	case reflect.String:
		return Text
	case reflect.Struct, reflect.Map:
		return Object
	case reflect.Array, reflect.Slice:
		return List
	}
	return Number
}

func (w Writer) writeEntity(to *entity.Entity, v Value) *FieldError {
	e := v.Entity()
	ok := e != 0 || v.kind == Null || v.numeric() && v.Number() == 0
	if w.Entity != nil {
		e, ok = w.Entity(v)
	}
	if !ok {
		return mismatch(Entity, v)
	}
	*to = e
	return nil
}

func writeInteger(to reflect.Value, v Value) *FieldError {
	digits := v.digits()
	if n := v.Number(); digits == "" && n == math.Trunc(n) {
		digits = strconv.FormatFloat(n+0, 'f', 0, 64)
	}
	if n, err := strconv.ParseInt(digits, 10, to.Type().Bits()); err == nil && to.CanInt() {
		to.SetInt(n)
	} else if n, err := strconv.ParseUint(digits, 10, to.Type().Bits()); err == nil && to.CanUint() {
		to.SetUint(n)
	} else {
		return &FieldError{Problem: fmt.Sprintf("must be a whole number that fits in %s, not %s.", to.Kind(), v)}
	}
	return nil
}

func (w Writer) writeStruct(s *Shape, p unsafe.Pointer, v Value) *FieldError {
	for name, item := range v.All() {
		i := english.Index(s.names, name)
		switch {
		case i >= 0:
			f := s.fields[i]
			if err := w.Write(f.shape, unsafe.Add(p, f.offset), f.invert(item)); err != nil {
				return err.Under(name)
			}
		case s.extras.set(p, name, item):
		case w.Ignore != nil:
			w.Ignore(name, slices.Concat(s.names, s.extras.names))
		default:
			return unknownField(name, s.names)
		}
	}
	return nil
}

func (w Writer) writeList(s *Shape, p unsafe.Pointer, v Value) *FieldError {
	if s.kind == reflect.Slice {
		slice := (*sliceHeader)(p)
		*slice = sliceHeader{s.elem.Make(v.Len()), v.Len(), v.Len()}
		p = slice.data
	} else if v.Len() != s.Type.Len() {
		return &FieldError{Problem: fmt.Sprintf("must have %d items, not %d.", s.Type.Len(), v.Len())}
	}
	for i, item := range v.parts.items {
		if err := w.Write(s.elem, s.elem.Index(p, i), item); err != nil {
			return err.Under(strconv.Itoa(i))
		}
	}
	return nil
}

func (w Writer) writeMap(s *Shape, p unsafe.Pointer, v Value) *FieldError {
	entries := reflect.MakeMapWithSize(s.Type, v.Len())
	for name, item := range v.All() {
		written := OfText(name)
		if s.key.kind != reflect.String && written.UnmarshalJSON([]byte(name)) != nil {
			written = OfText(name) // not JSON: let Write say what it should have been
		}
		key, elem := s.key.Make(1), s.elem.Make(1)
		if err := cmp.Or(w.Write(s.key, key, written), w.Write(s.elem, elem, item)); err != nil {
			return err.Under(name)
		}
		entries.SetMapIndex(s.key.reflect(key), s.elem.reflect(elem))
	}
	s.reflect(p).Set(entries)
	return nil
}
