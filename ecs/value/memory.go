package value

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// Make allocates n zero values and returns the first.
func (s *Shape) Make(n int) unsafe.Pointer {
	switch size := uintptr(n) * s.Size; {
	case len(s.pointers) == 0 && size > 0:
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (size+7)/8)))
	case n == 1:
		return reflect.New(s.Type).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(s.Type), n, n).UnsafePointer()
}

// Index returns the i'th of the values that start at first.
func (s *Shape) Index(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*s.Size)
}

// Move is *to = *from.
func (s *Shape) Move(to, from unsafe.Pointer) {
	// The garbage collector must see pointers being written, which a copy of bytes would hide.
	for _, at := range s.pointers {
		*(*unsafe.Pointer)(unsafe.Add(to, at)) = *(*unsafe.Pointer)(unsafe.Add(from, at))
	}
	for _, part := range s.scalars {
		if part.size == 8 { // One word, such as a string's length, is not worth a call.
			*(*[8]byte)(unsafe.Add(to, part.offset)) = *(*[8]byte)(unsafe.Add(from, part.offset))
		} else {
			copy(part.of(to), part.of(from))
		}
	}
}

// MoveAll is Move for n values.
func (s *Shape) MoveAll(to, from unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case n == 1:
		s.Move(to, from)
	case len(s.pointers) == 0:
		copy(raw(to, uintptr(n)*s.Size), raw(from, uintptr(n)*s.Size))
	default:
		reflect.Copy(reflect.SliceAt(s.Type, to, n), reflect.SliceAt(s.Type, from, n))
	}
}

// Clear zeroes n values, so that what they point to can be collected. It leaves
// values without pointers as they are.
func (s *Shape) Clear(first unsafe.Pointer, n int) {
	if len(s.pointers) == 0 {
		return
	}
	// The pointers go first, as pointers, so that the garbage collector sees them go.
	for _, at := range s.pointers {
		for i := range n {
			*(*unsafe.Pointer)(unsafe.Add(s.Index(first, i), at)) = nil
		}
	}
	clear(raw(first, uintptr(n)*s.Size))
}

// Copy is Move, after which the two share nothing that can change.
func (s *Shape) Copy(to, from unsafe.Pointer) {
	s.Move(to, from)
	if s.Deep {
		s.Unshare(to, 1)
	}
}

// Clone returns a deep copy of n values.
func (s *Shape) Clone(first unsafe.Pointer, n int) unsafe.Pointer {
	if size := uintptr(n) * s.Size; len(s.pointers) == 0 && size > 0 && s.Type.Align() == 8 {
		// Unlike Make, this does not zero the memory first.
		return unsafe.Pointer(unsafe.SliceData(slices.Clone(unsafe.Slice((*uint64)(first), size/8))))
	}
	clone := s.Make(n)
	s.MoveAll(clone, first, n)
	s.Unshare(clone, n)
	return clone
}

// sliceHeader is how Go lays out a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Unshare gives each of n values its own copy of the slices and maps inside it.
func (s *Shape) Unshare(first unsafe.Pointer, n int) {
	if !s.Deep {
		return
	}
	for i := range n {
		for _, part := range s.indirect {
			part.shape.unshare(unsafe.Add(s.Index(first, i), part.offset))
		}
	}
}

func (s *Shape) unshare(p unsafe.Pointer) {
	switch s.kind {
	case dynamicKind:
		cell := (*Dynamic)(p)
		*cell = Dynamic{Plain: cell.Value()}
	case reflect.Slice:
		if slice := (*sliceHeader)(p); slice.data != nil {
			*slice = sliceHeader{s.elem.Clone(slice.data, slice.len), slice.len, slice.len}
		}
	case reflect.Map:
		if original := s.reflect(p); !original.IsNil() {
			clone := reflect.MakeMapWithSize(s.Type, original.Len())
			s.entries(p, func(key, elem unsafe.Pointer) {
				s.elem.Unshare(elem, 1)
				clone.SetMapIndex(s.key.reflect(key), s.elem.reflect(elem))
			})
			original.Set(clone)
		}
	}
}

// entries visits copies of a map's keys and elements, in no particular order.
func (s *Shape) entries(p unsafe.Pointer, visit func(key, elem unsafe.Pointer)) {
	key, elem := reflect.New(s.key.Type), reflect.New(s.elem.Type)
	for entries := s.reflect(p).MapRange(); entries.Next(); {
		key.Elem().SetIterKey(entries)
		elem.Elem().SetIterValue(entries)
		visit(key.UnsafePointer(), elem.UnsafePointer())
	}
}

// Same reports whether the n values at a are equal to those at b. It may return false
// for equal values whose padding differs, but it never returns true for unequal ones.
func (s *Shape) Same(a, b unsafe.Pointer, n int) bool {
	if size := uintptr(n) * s.Size; !s.Deep {
		if same := bytes.Equal(raw(a, size), raw(b, size)); same || len(s.indirect) == 0 {
			return same
		}
	}
	for i := range n {
		a, b := s.Index(a, i), s.Index(b, i)
		for _, part := range s.plain {
			if !bytes.Equal(part.of(a), part.of(b)) {
				return false
			}
		}
		for _, part := range s.indirect {
			if !part.shape.same(unsafe.Add(a, part.offset), unsafe.Add(b, part.offset)) {
				return false
			}
		}
	}
	return true
}

func (s *Shape) same(a, b unsafe.Pointer) bool {
	switch s.kind {
	case dynamicKind:
		return (*Dynamic)(a).Value().Identical((*Dynamic)(b).Value())
	case reflect.String:
		return *(*string)(a) == *(*string)(b)
	case reflect.Slice:
		a, b := (*sliceHeader)(a), (*sliceHeader)(b)
		return a.len == b.len && (a.data == nil) == (b.data == nil) && s.elem.Same(a.data, b.data, a.len)
	}
	one, other := s.reflect(a), s.reflect(b)
	same := one.Len() == other.Len() && one.IsNil() == other.IsNil()
	twin := reflect.New(s.elem.Type)
	s.entries(a, func(key, elem unsafe.Pointer) {
		found := other.MapIndex(s.key.reflect(key))
		same = same && found.IsValid()
		if same {
			twin.Elem().Set(found)
			same = s.elem.Same(elem, twin.UnsafePointer(), 1)
		}
	})
	return same
}

// CloneBytes estimates the bytes that a Clone of n values takes.
func (s *Shape) CloneBytes(first unsafe.Pointer, n int) int {
	size := n * int(s.Size)
	for _, part := range s.indirect {
		for i := 0; i < n && part.shape.Deep; i++ {
			size += part.shape.heapBytes(unsafe.Add(s.Index(first, i), part.offset))
		}
	}
	return size
}

func (s *Shape) heapBytes(p unsafe.Pointer) (size int) {
	switch s.kind {
	case dynamicKind:
		return (*Dynamic)(p).Plain.heapBytes()
	case reflect.Slice:
		slice := (*sliceHeader)(p)
		return s.elem.CloneBytes(slice.data, slice.len)
	}
	// A map keeps about as much room again as it uses.
	s.entries(p, func(_, elem unsafe.Pointer) {
		size += 2*int(s.key.Size) + int(s.elem.Size) + s.elem.CloneBytes(elem, 1)
	})
	return size
}

func (v Value) heapBytes() int {
	size := len(v.text)
	if v.parts != nil {
		size += int(unsafe.Sizeof(parts{})) + len(v.parts.names)*int(unsafe.Sizeof(""))
		for _, item := range v.parts.items {
			size += int(unsafe.Sizeof(item)) + item.heapBytes()
		}
	}
	return size
}

// reflect opens the value at p, its unexported fields included.
func (s *Shape) reflect(p unsafe.Pointer) reflect.Value { return reflect.NewAt(s.Type, p).Elem() }

func raw(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// of returns the span's bytes in the value at p.
func (s span) of(p unsafe.Pointer) []byte { return raw(unsafe.Add(p, s.offset), s.size) }

// CopyOnlyMap is Move for a type that is nothing but one map, and puts a new map at
// to. It keeps no pointer to the original, which may therefore be on the stack.
func (s *Shape) CopyOnlyMap(to, from unsafe.Pointer) {
	for _, part := range s.indirect {
		original, target := part.shape.reflect(from), part.shape.reflect(to)
		target.SetZero()
		if original.IsNil() {
			return
		}
		target.Set(reflect.MakeMapWithSize(part.shape.Type, original.Len()))
		// Unlike MapRange, MapKeys and MapIndex do not move the original to the heap.
		for _, key := range original.MapKeys() {
			target.SetMapIndex(key, original.MapIndex(key))
		}
	}
}
