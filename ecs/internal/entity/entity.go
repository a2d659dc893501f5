// Package entity hands out entity ids and remembers where each entity's row is.
package entity

import "strconv"

// An Entity is an index with a generation. Both fit in 53 bits, so that an
// entity is an exact JavaScript number too.
type Entity uint64

const (
	indexBits      = 24
	lastGeneration = 1<<(53-indexBits) - 1

	// MaxCount is the number of entities that the index has room for.
	MaxCount = 1<<indexBits - 1
)

// New packs an index and a generation.
func New(index, generation uint32) Entity { return Entity(generation)<<indexBits | Entity(index) }

// Index returns the part of the id that is used again after a despawn.
func (e Entity) Index() uint32 { return uint32(e) & MaxCount }

// Generation returns how many entities have had this index, counting e.
func (e Entity) Generation() uint32 { return uint32(e >> indexBits) }

// String writes the index and the generation, as in "9v1".
func (e Entity) String() string {
	if e == 0 {
		return "none"
	}
	return strconv.Itoa(int(e.Index())) + "v" + strconv.FormatUint(uint64(e>>indexBits), 10)
}
