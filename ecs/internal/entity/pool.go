package entity

import (
	"iter"
	"slices"
)

// A Slot says where the entity with some index lives.
type Slot struct {
	// generation has the vacant bit set while no entity lives here.
	generation uint32
	Table      uint32
	// Row holds the next free index while the slot is vacant.
	Row uint32
}

const vacant = 1 << 31

// A Pool hands out ids. The index freed last is the first to be used again.
type Pool struct {
	// Slots[0] is for index 1, so that no entity is zero.
	Slots []Slot
	// Free is the first index of the free list, or zero.
	Free  uint32
	Alive int
	// Births is empty unless KeepBirths has been called.
	Births Births
}

// Take returns a new entity and its slot, for the caller to fill in.
func (p *Pool) Take() (Entity, *Slot) {
	if p.Free == 0 {
		p.addSlot()
	}
	index := p.Free
	slot := &p.Slots[index-1]
	p.Free = slot.Row
	p.Alive++
	slot.generation = slot.generation&^vacant + 1
	if p.KeepsBirths() {
		p.Births.add(index)
	}
	return New(index, slot.generation), slot
}

func (p *Pool) addSlot() {
	if n := len(p.Slots); n == cap(p.Slots) {
		// A large pool grows by an eighth, because append would leave a quarter of it unused.
		p.Slots = append(make([]Slot, 0, n+max(4, min(n, 1024), n/8)), p.Slots...)
	}
	p.Slots = append(p.Slots, Slot{generation: vacant})
	p.Free = uint32(len(p.Slots))
}

// Release ends a live entity.
func (p *Pool) Release(e Entity) {
	p.Alive--
	slot := p.At(e)
	*slot = Slot{generation: slot.generation | vacant}
	// An index that has run out of generations is never used again, or old ids would become valid.
	if e.Generation() < lastGeneration {
		slot.Row, p.Free = p.Free, e.Index()
	}
}

// Holds reports whether e, which has this slot's index, lives in it.
func (s *Slot) Holds(e Entity) bool {
	// Going through int32 makes a vacant slot's number negative, so it equals no generation.
	return Entity(int32(s.generation)) == e>>indexBits
}

// Find returns the slot of a live entity, or nil.
func (p *Pool) Find(e Entity) *Slot {
	if i := uint(e.Index()) - 1; i < uint(len(p.Slots)) && p.Slots[i].Holds(e) {
		return &p.Slots[i]
	}
	return nil
}

// At returns the slot of an entity that is known to be alive.
func (p *Pool) At(e Entity) *Slot { return &p.Slots[e.Index()-1] }

// Living returns the entity that has the index now, or zero.
func (p *Pool) Living(index int) Entity {
	if index < 1 || index > len(p.Slots) || p.Slots[index-1].generation >= vacant {
		return 0
	}
	return New(uint32(index), p.Slots[index-1].generation)
}

// All yields the living entities, in the order of their indexes.
func (p *Pool) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for i := range p.Slots {
			if e := p.Living(i + 1); e != 0 && !yield(e) {
				return
			}
		}
	}
}

// FreeList yields, for each free index, the entity that had it last. The next index to be used comes first.
func (p *Pool) FreeList() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for index := p.Free; index != 0 && yield(New(index, p.Slots[index-1].generation&^vacant)); {
			index = p.Slots[index-1].Row
		}
	}
}

// CopyFrom makes p a copy of another pool. The two share no memory.
func (p *Pool) CopyFrom(other *Pool) {
	p.Slots, p.Free, p.Alive = append(p.Slots[:0], other.Slots...), other.Free, other.Alive
	p.Births = Births{slices.Clone(other.Births.byIndex), other.Births.next}
}

// Equal reports whether both pools hold the same entities and will hand out the same ids.
func (p *Pool) Equal(other *Pool) bool {
	return p.Free == other.Free && slices.Equal(p.Slots, other.Slots) && slices.Equal(p.Births.byIndex, other.Births.byIndex)
}

// Despawned reports whether e was handed out once, and is no longer alive.
func (p *Pool) Despawned(e Entity) bool {
	return e>>indexBits > 0 && e>>indexBits <= p.latestGeneration(e) && p.Find(e) == nil
}

// Reused reports whether e's index has since been given to another entity.
func (p *Pool) Reused(e Entity) bool { return e>>indexBits < p.latestGeneration(e) }

func (p *Pool) latestGeneration(e Entity) Entity {
	if i := uint(e.Index()) - 1; i < uint(len(p.Slots)) {
		return Entity(p.Slots[i].generation &^ vacant)
	}
	return 0
}

// Arrange makes an unused pool hand out exactly these ids next, in this order, and
// reports whether it could. Indexes that they skip are never handed out.
func (p *Pool) Arrange(ids []Entity) bool {
	highest := 0
	for _, e := range ids {
		if e.Index() == 0 || e.Generation() == 0 || e>>indexBits > lastGeneration {
			return false
		}
		highest = max(highest, int(e.Index()))
	}
	// A few ids with high indexes must not cost the memory of a full world.
	if len(p.Slots) > 0 || highest > 2*len(ids)+1024 {
		return false
	}
	slots, free := make([]Slot, highest), uint32(0)
	for i := len(ids) - 1; i >= 0; i-- {
		slot := &slots[ids[i].Index()-1]
		if slot.generation != 0 {
			return false
		}
		*slot = Slot{generation: (ids[i].Generation() - 1) | vacant, Row: free}
		free = ids[i].Index()
	}
	for i := range slots {
		slots[i].generation |= vacant
	}
	p.Slots, p.Free = slots, free
	return true
}
