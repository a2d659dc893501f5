package value

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// A Shape describes how values of one Go type lie in memory. It is worked out
// once by reflection, so that the hot paths need none.
type Shape struct {
	Type reflect.Type
	Size uintptr
	// Deep is set when a plain copy would share something that can change.
	Deep bool
	// Small is set for a few whole words, none of them a pointer.
	Small bool
	// Recursive is set when a value could contain itself. See [Shape.CutCycles].
	Recursive bool

	kind      reflect.Kind
	names     []string // of fields
	fields    []field
	extras    extrasField
	key, elem *Shape
	// hasString is set for a number or a bool with a String method, which names its values.
	hasString bool

	// The same memory again, flattened.
	plain    []span    // numbers and bools, without the padding between them
	indirect []field   // strings, slices, maps and dynamic cells
	pointers []uintptr // the words that the garbage collector follows
	scalars  []span    // all bytes but those words
}

type field struct {
	shape  *Shape
	offset uintptr
	// inverted marks a bool that is shown as its opposite: Hidden as enabled.
	inverted bool
}

// A span is a stretch of bytes within a value.
type span struct{ offset, size uintptr }

const word = unsafe.Sizeof(uintptr(0))

// Entity and Dynamic get kinds of their own, after the last of reflect's.
const (
	entityKind = reflect.UnsafePointer + 1 + iota
	dynamicKind
)

// ShapeOf describes t, or says which of its fields cannot be copied.
func ShapeOf(t reflect.Type) (*Shape, error) {
	known := shapes{}
	shape, err := known.of(t, t.Name())
	if err != nil {
		return nil, err
	}
	for _, s := range known {
		s.Recursive = s.reachesCycle(nil)
	}
	return shape, nil
}

// A Handle is a field of the engine's own that points out of the world. It moves
// with its struct, but is never read, compared, hashed or copied in depth.
type Handle[T any] struct{ Target *T }

func (Handle[T]) isHandle() {}

func isHandle(t reflect.Type) bool { return t.Implements(reflect.TypeFor[interface{ isHandle() }]()) }

// MustShape is ShapeOf for the engine's own types.
func MustShape[T any]() *Shape {
	shape, err := ShapeOf(reflect.TypeFor[T]())
	if err != nil {
		panic(err)
	}
	return shape
}

// shapes remembers the types met so far, because a type may contain itself.
type shapes map[reflect.Type]*Shape

func (known shapes) of(t reflect.Type, path string) (s *Shape, err error) {
	if s, ok := known[t]; ok {
		return s, nil
	}
	s = &Shape{Type: t, Size: t.Size(), kind: t.Kind()}
	switch t {
	case reflect.TypeFor[entity.Entity]():
		s.kind = entityKind
	case reflect.TypeFor[Dynamic]():
		s.kind = dynamicKind
	}
	known[t] = s
	s.flatten(t, 0)
	s.scalars = spansAround(s.pointers, s.Size)
	s.hasString = s.kind <= reflect.Float64 && reflect.PointerTo(t).Implements(reflect.TypeFor[fmt.Stringer]())
	s.Small = len(s.pointers) == 0 && s.Size%8 == 0 && s.Size <= 48

	switch s.kind {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Uintptr, reflect.Func, reflect.Chan, reflect.Interface,
		reflect.Complex64, reflect.Complex128:
		return nil, fmt.Errorf("%s is a %s, which the engine cannot copy and rewind. "+
			"Keep plain data: numbers, strings, entities, and structs, slices or maps of them", path, t)
	case reflect.Struct:
		err = known.describeFields(s, path)
	case reflect.Map:
		s.key, err = known.of(t.Key(), path+"'s key")
		if err == nil {
			s.elem, err = known.of(t.Elem(), path+"[…]")
		}
	case reflect.Slice, reflect.Array:
		s.elem, err = known.of(t.Elem(), path+"[…]")
	}
	if err != nil {
		return nil, err
	}
	for i, part := range s.indirect {
		s.indirect[i].shape, _ = known.of(part.shape.Type, path) // This cannot fail, since the same types were described above.
	}
	return s, nil
}

func (known shapes) describeFields(s *Shape, path string) error {
	for f := range s.Type.Fields() {
		if f.Name == "_" || isHandle(f.Type) {
			continue
		}
		shape, err := known.of(f.Type, path+"."+f.Name)
		if err != nil {
			return err
		}
		if f.Type == reflect.TypeFor[Extras]() {
			s.extras = extrasOf(f)
			continue
		}
		name, option, _ := strings.Cut(f.Tag.Get("ecs"), ",")
		if name == "" {
			name = lowerCamel(f.Name)
		}
		if slices.Contains(s.names, name) {
			return fmt.Errorf("%s has two fields that files and scripts would call %q. Rename one, or give it the tag `ecs:\"other\"`", path, name)
		}
		s.names = append(s.names, name)
		s.fields = append(s.fields, field{shape, f.Offset, option == "inverted"})
	}
	return nil
}

// flatten adds the memory of a t at offset to the flat lists.
func (s *Shape) flatten(t reflect.Type, offset uintptr) {
	indirect := func(deep bool, pointers ...uintptr) {
		s.Deep = s.Deep || deep
		s.indirect = append(s.indirect, field{shape: &Shape{Type: t}, offset: offset})
		for _, at := range pointers {
			s.pointers = append(s.pointers, offset+at)
		}
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Dynamic]():
		var d Dynamic
		live := unsafe.Offsetof(d.Live)
		indirect(true, unsafe.Offsetof(d.Plain.text), unsafe.Offsetof(d.Plain.parts), live, live+word)
	case isHandle(t):
		s.pointers = append(s.pointers, offset)
	case kind == reflect.String || kind == reflect.Slice || kind == reflect.Map:
		indirect(kind != reflect.String, 0)
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				s.flatten(f.Type, offset+f.Offset)
			}
		}
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			s.flatten(t.Elem(), offset+i*t.Elem().Size())
		}
	case len(s.plain) > 0 && s.plain[len(s.plain)-1].end() == offset:
		s.plain[len(s.plain)-1].size += t.Size()
	default:
		s.plain = append(s.plain, span{offset, t.Size()})
	}
}

// spansAround returns what is left of size bytes without the words at those rising offsets.
func spansAround(words []uintptr, size uintptr) (spans []span) {
	from := uintptr(0)
	for _, at := range append(slices.Clone(words), size) {
		if at > from {
			spans = append(spans, span{from, at - from})
		}
		from = at + word
	}
	return spans
}

func (s span) end() uintptr { return s.offset + s.size }

// IsDynamic reports whether the values are [Dynamic] cells.
func (s *Shape) IsDynamic() bool { return s.kind == dynamicKind }

// dense reports whether every byte of a value is plain data.
func (s *Shape) dense() bool { return s.Size == 0 || len(s.plain) == 1 && s.plain[0].size == s.Size }

// lowerCamel turns FlipX into flipX, HP into hp and URLPath into urlPath.
func lowerCamel(name string) string {
	letters := []rune(name)
	for i, letter := range letters {
		startsWord := i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if !unicode.IsUpper(letter) || startsWord {
			break
		}
		letters[i] = unicode.ToLower(letter)
	}
	return string(letters)
}
