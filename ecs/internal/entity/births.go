package entity

import (
	"cmp"
	"slices"
)

// Births numbers entities in the order in which they were spawned. Ids do not show that order,
// because indexes are used again. Only scripts need it, so a pool keeps it only on request.
type Births struct {
	byIndex []uint64
	next    uint64
}

// KeepBirths makes the pool number the entities that it hands out from now on.
func (p *Pool) KeepBirths() { p.Births.next = max(1, p.Births.next) }

// KeepsBirths reports whether KeepBirths has been called.
func (p *Pool) KeepsBirths() bool { return p.Births.next != 0 }

func (b *Births) add(index uint32) {
	for len(b.byIndex) <= int(index) {
		b.byIndex = append(b.byIndex, 0)
	}
	b.byIndex[index] = b.next
	b.next++
}

// Of returns an entity's number, or 0 if it was spawned before the numbering began.
func (b *Births) Of(e Entity) uint64 {
	if int(e.Index()) < len(b.byIndex) {
		return b.byIndex[e.Index()]
	}
	return 0
}

// OldestFirst returns the living entities. Those that have no number come first, by index.
func (p *Pool) OldestFirst() []Entity {
	entities := slices.AppendSeq(make([]Entity, 0, p.Alive), p.All())
	slices.SortStableFunc(entities, func(a, b Entity) int { return cmp.Compare(p.Births.Of(a), p.Births.Of(b)) })
	return entities
}

// Bytes returns the memory that the numbers take.
func (b *Births) Bytes() int { return 8 * len(b.byIndex) }
