package entity

// Arrange makes an unused pool hand out just these ids next, in this order, and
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
