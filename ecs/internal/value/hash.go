package value

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// A Hash sums up data. Recordings keep hashes, so the sum must never change:
// that rules out hash/maphash, and the standard library's others are too slow to
// run over a whole world every frame.
type Hash uint64

// Word adds a number.
func (h *Hash) Word(word uint64) {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	high, low := bits.Mul64(uint64(*h)^word^odd, odd)
	*h = Hash(high ^ low)
}

// Text adds a string.
func (h *Hash) Text(s string) { h.bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

func (h *Hash) bytes(data []byte) {
	sum := *h
	sum.Word(uint64(len(data)))
	for ; len(data) >= 8; data = data[8:] {
		sum.Word(binary.LittleEndian.Uint64(data))
	}
	if len(data) > 0 {
		var tail [8]byte
		copy(tail[:], data)
		sum.Word(binary.LittleEndian.Uint64(tail[:]))
	}
	*h = sum
}

// Hash adds n values to h, by content.
func (s *Shape) Hash(h *Hash, first unsafe.Pointer, n int) {
	h.Word(uint64(n))
	if s.dense() {
		h.bytes(raw(first, uintptr(n)*s.Size))
		return
	}
	for i := range n {
		p := s.Index(first, i)
		for _, part := range s.plain {
			h.bytes(raw(unsafe.Add(p, part.offset), part.size))
		}
		for _, part := range s.indirect {
			part.shape.hash(h, unsafe.Add(p, part.offset))
		}
	}
}

// HashSlice is Shape.Hash for a slice of the shape's own type.
func HashSlice[T any](h *Hash, s *Shape, values []T) {
	s.Hash(h, unsafe.Pointer(unsafe.SliceData(values)), len(values))
}

func (s *Shape) hash(h *Hash, p unsafe.Pointer) {
	switch s.kind {
	case dynamicKind:
		(*Dynamic)(p).Value().hash(h)
	case reflect.String:
		h.Text(*(*string)(p))
	case reflect.Slice:
		slice := (*sliceHeader)(p)
		s.elem.Hash(h, slice.data, slice.len)
	default:
		// Adding up the entries' hashes makes a map's order irrelevant.
		var total Hash
		s.entries(p, func(key, elem unsafe.Pointer) {
			var entry Hash
			s.key.Hash(&entry, key, 1)
			s.elem.Hash(&entry, elem, 1)
			total += entry
		})
		h.Word(uint64(total))
	}
}

// hash gives equal values the same sum.
func (v Value) hash(h *Hash) {
	if v.numeric() {
		n := v.Number()
		if math.IsNaN(n) {
			n = math.NaN()
		} else if n == 0 {
			n = 0
		}
		h.Word(uint64(Number))
		h.Word(math.Float64bits(n))
		return
	}
	h.Word(uint64(v.kind) | v.bits<<8 | uint64(v.Len())<<16)
	h.Text(v.text)
	for i := range v.Len() {
		if v.kind == Object {
			h.Text(v.parts.names[i])
		}
		v.parts.items[i].hash(h)
	}
}
