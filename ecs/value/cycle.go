package value

import (
	"reflect"
	"slices"
	"unsafe"
)

// reachesCycle reports whether the type contains itself or a type that does. outer
// lists the types that lead to it.
func (s *Shape) reachesCycle(outer []*Shape) bool {
	if s.Recursive || slices.Contains(outer, s) {
		return true
	}
	outer = append(outer, s)
	return slices.ContainsFunc(s.indirect, func(part field) bool {
		return part.shape.elem != nil && part.shape.elem.reachesCycle(outer)
	})
}

// CutCycles finds each slice or map in n values that contains itself, sets the inner
// one to nil, and reports whether there was any. Copying such a value would never end.
func (s *Shape) CutCycles(first unsafe.Pointer, n int) bool {
	return s.Recursive && openContainers{}.cut(s, first, n)
}

// openContainers holds the slices and maps that a walk is inside of.
type openContainers map[container]bool

type container struct {
	shape *Shape
	data  unsafe.Pointer
	len   int
}

func (open openContainers) cut(s *Shape, first unsafe.Pointer, n int) (found bool) {
	for i := range n {
		for _, part := range s.indirect {
			if part.shape.Recursive && open.cutContainer(part.shape, unsafe.Add(s.Index(first, i), part.offset)) {
				found = true
			}
		}
	}
	return found
}

func (open openContainers) cutContainer(s *Shape, p unsafe.Pointer) (found bool) {
	v := s.reflect(p)
	c := container{s, v.UnsafePointer(), v.Len()}
	if c.len == 0 {
		return false
	}
	if open[c] {
		v.SetZero()
		return true
	}
	// A cut further in may change the memory at p, so the walk goes by a copy.
	v = reflect.ValueOf(v.Interface())
	open[c] = true
	defer delete(open, c)
	if s.kind == reflect.Slice {
		return open.cut(s.elem, c.data, c.len)
	}
	s.entries(p, func(key, elem unsafe.Pointer) {
		if open.cut(s.elem, elem, 1) {
			found = true
			v.SetMapIndex(s.key.reflect(key), s.elem.reflect(elem))
		}
	})
	return found
}
