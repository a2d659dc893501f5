package value

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Reading a whole Go value makes a Value of every number in it, which for a grid of a
// million cells takes 40 MB. These functions go down to the part that matters first.

// items returns the first item and the length of the array or slice at p.
func (s *Shape) items(p unsafe.Pointer) (first unsafe.Pointer, n int, ok bool) {
	switch s.kind {
	case reflect.Array:
		return p, s.Type.Len(), true
	case reflect.Slice:
		return (*sliceHeader)(p).data, (*sliceHeader)(p).len, true
	}
	return nil, 0, false
}

// ReadAt is [At] on the Go value at p.
func (s *Shape) ReadAt(p unsafe.Pointer, fields []string) (Value, *FieldError) {
	if len(fields) > 0 {
		if part, at, ok := s.part(p, fields[0]); ok {
			found, err := part.shape.ReadAt(at, fields[1:])
			if err != nil {
				return Value{}, err.Under(fields[0])
			}
			return part.invert(found), nil
		}
	}
	return At(s.Read(p), fields)
}

// part finds a struct's field, or a list's item, and its address.
func (s *Shape) part(p unsafe.Pointer, name string) (field, unsafe.Pointer, bool) {
	if i := english.Index(s.names, name); i >= 0 {
		return s.fields[i], unsafe.Add(p, s.fields[i].offset), true
	}
	first, n, _ := s.items(p)
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < n {
		return field{shape: s.elem}, s.elem.Index(first, i), true
	}
	return field{}, nil, false
}

// Differences is the function [Differences] on the Go values at a and b.
func (s *Shape) Differences(a, b unsafe.Pointer, fields []string, found func(fields []string, a, b Value) bool) bool {
	// Extras are not among s.fields, so a struct in which they differ is read whole.
	if s.kind == reflect.Struct && s.extras.text(a) == s.extras.text(b) {
		for i, f := range s.fields {
			if !f.differences(unsafe.Add(a, f.offset), unsafe.Add(b, f.offset), append(fields, s.names[i]), found) {
				return false
			}
		}
		return true
	}
	firstA, n, isList := s.items(a)
	firstB, lenB, _ := s.items(b)
	if !isList || n != lenB {
		return Differences(s.Read(a), s.Read(b), fields, found)
	}
	for i := range n {
		a, b := s.elem.Index(firstA, i), s.elem.Index(firstB, i)
		if !s.elem.Same(a, b, 1) && !s.elem.Differences(a, b, append(fields, strconv.Itoa(i)), found) {
			return false
		}
	}
	return true
}

func (f field) differences(a, b unsafe.Pointer, fields []string, found func(fields []string, a, b Value) bool) bool {
	switch {
	case f.shape.Same(a, b, 1):
		return true
	case f.inverted:
		return Differences(f.invert(f.shape.Read(a)), f.invert(f.shape.Read(b)), fields, found)
	}
	return f.shape.Differences(a, b, fields, found)
}
