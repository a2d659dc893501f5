package value

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// A Hash sums up data. Recordings keep hashes, so every run of the program must give
// the same sum. That rules out hash/maphash, and the standard library's others are too
// slow to run over a whole world every frame.
type Hash uint64

// Word adds a number.
func (h *Hash) Word(word uint64) { *h = h.with(word) }

func (h Hash) with(word uint64) Hash {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	high, low := bits.Mul64(uint64(h)^word^odd, odd)
	return Hash(high ^ low)
}

// Text adds a string.
func (h *Hash) Text(s string) { h.bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

func (h *Hash) bytes(data []byte) {
	sum := h.with(uint64(len(data)))
	if len(data) >= 64 {
		sum, data = sum.lanes(data)
	}
	for ; len(data) >= 8; data = data[8:] {
		sum = sum.with(binary.LittleEndian.Uint64(data))
	}
	if len(data) > 0 {
		var tail uint64
		for _, b := range data {
			tail = tail<<8 | uint64(b)
		}
		sum = sum.with(tail)
	}
	*h = sum
}

// lanes adds all but the last few bytes, which it returns. It keeps four sums,
// because in one sum each multiplication has to wait for the one before.
func (h Hash) lanes(data []byte) (Hash, []byte) {
	a, b, c, d := h.with(1), h.with(2), h.with(3), h.with(4)
	for ; len(data) >= 32; data = data[32:] {
		a = a.with(binary.LittleEndian.Uint64(data))
		b = b.with(binary.LittleEndian.Uint64(data[8:]))
		c = c.with(binary.LittleEndian.Uint64(data[16:]))
		d = d.with(binary.LittleEndian.Uint64(data[24:]))
	}
	return h.with(uint64(a)).with(uint64(b)).with(uint64(c)).with(uint64(d)), data
}

// Hash adds n values to h, by content. The padding between fields does not count.
func (s *Shape) Hash(h *Hash, first unsafe.Pointer, n int) {
	h.Word(uint64(n))
	if s.dense() {
		h.bytes(raw(first, uintptr(n)*s.Size))
		return
	}
	for i := range n {
		p := s.Index(first, i)
		for _, part := range s.plain {
			h.bytes(part.of(p))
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
		h.Value((*Dynamic)(p).Value())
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

// Value adds a value. Those that are [Value.Identical] give the same sum.
func (h *Hash) Value(v Value) {
	if v.numeric() {
		n := v.Number()
		if math.IsNaN(n) {
			n = math.NaN() // Processors differ in the bits of a NaN.
		}
		h.Word(uint64(Number))
		h.Word(math.Float64bits(n))
		return
	}
	h.Word(uint64(v.kind) | uint64(v.origin)<<8)
	if v.parts != nil {
		h.Word(v.parts.hash())
		return
	}
	h.Word(v.bits)
	h.Text(v.Text())
}

func (p *parts) hash() uint64 {
	if sum := p.sum.Load(); sum != 0 {
		return sum
	}
	var h Hash
	h.Text(p.class)
	h.Word(uint64(len(p.items)))
	for _, name := range p.names {
		h.Text(name)
	}
	for _, item := range p.items {
		h.Value(item)
	}
	p.sum.Store(uint64(h))
	return uint64(h)
}
