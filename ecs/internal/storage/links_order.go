package storage

import (
	"cmp"
	"slices"
)

// A RelationLink is a link with its relation.
type RelationLink struct {
	Relation *Type
	Link
	serial uint64
}

// EveryLink returns the links of all relations, in the order made. Making them again
// in that order gives a world that goes on in the same way.
func (s *Store) EveryLink() (all []RelationLink) {
	for _, links := range s.relations {
		for index, ends := range links.allEnds() {
			for _, link := range ends.appendIncoming(nil, s.Pool.Living(index)) {
				all = append(all, RelationLink{links.Type, link.Link, link.serial})
			}
		}
	}
	slices.SortFunc(all, func(a, b RelationLink) int { return cmp.Compare(a.serial, b.serial) })
	return all
}
