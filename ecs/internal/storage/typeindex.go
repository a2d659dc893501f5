package storage

import (
	"reflect"
	"unsafe"
)

// A typeIndex finds a Type by the address of its Go type. Every Get and Insert
// begins here, and a Go map would take longer than all the rest of a Get. This is
// the plainest of hash tables: at most a quarter full, and searched onwards from
// where an address points.
type typeIndex struct {
	entries []indexed // a power of two of them
	used    int
}

type indexed struct {
	address uintptr
	typ     *Type
}

func addressOf(goType reflect.Type) uintptr { return uintptr((*box)(unsafe.Pointer(&goType)).data) }

// find returns the entry for an address, or the empty one where it would go.
func (x *typeIndex) find(address uintptr) *indexed {
	for i := address >> 5; ; i++ {
		if entry := &x.entries[i&uintptr(len(x.entries)-1)]; entry.address == address || entry.typ == nil {
			return entry
		}
	}
}

func (x *typeIndex) add(entry indexed) {
	if x.used++; 4*x.used > len(x.entries) {
		old := x.entries
		x.entries = make([]indexed, 2*len(old))
		for _, each := range old {
			*x.find(each.address) = each
		}
	}
	*x.find(entry.address) = entry
}
