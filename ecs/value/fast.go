package value

import "unsafe"

// MoveWords is [Shape.Move] for a type of that size that is [Shape.Small]. Unlike
// Move it is inlined, and for so few bytes a call costs more than the copy. The row
// "insert and remove" of docs/performance.md measures it.
func MoveWords(to, from unsafe.Pointer, size uintptr) {
	for at := uintptr(0); at < size; at += 8 {
		*(*[8]byte)(unsafe.Add(to, at)) = *(*[8]byte)(unsafe.Add(from, at))
	}
}
