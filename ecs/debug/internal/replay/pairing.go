package replay

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file says which entity of one run is which of another.

// A Pairing is for two runs of the same code, whose frames may differ in length. The third
// entity that a system spawns in one run is the third that it spawns in the other.
type Pairing struct {
	// IDs leads from the entities of the first run to those of the second. Zero stands for none so far.
	IDs map[ecs.Entity]ecs.Entity
	// read counts the batches of each run that have been taken in.
	read [2]int
	// waiting holds, for each run and spawner, the entities that the other run has yet to spawn.
	waiting [2]map[string][]ecs.Entity
}

// Pair returns the pairing of two lists of births.
func Pair(mine, theirs Births) *Pairing {
	p := &Pairing{IDs: map[ecs.Entity]ecs.Entity{}, waiting: [2]map[string][]ecs.Entity{{}, {}}}
	p.Update(mine, theirs)
	return p
}

// Update takes in what the two lists have gained.
func (p *Pairing) Update(mine, theirs Births) {
	for e, spawner := range mine[p.read[0]:].All() {
		p.IDs[e], p.waiting[0][spawner] = 0, append(p.waiting[0][spawner], e)
	}
	for e, spawner := range theirs[p.read[1]:].All() {
		p.waiting[1][spawner] = append(p.waiting[1][spawner], e)
	}
	p.read = [2]int{len(mine), len(theirs)}
	for spawner, ours := range p.waiting[0] {
		others := p.waiting[1][spawner]
		n := min(len(ours), len(others))
		for i := range n {
			p.IDs[ours[i]] = others[i]
		}
		p.waiting[0][spawner], p.waiting[1][spawner] = ours[n:], others[n:]
	}
}

// Counterparts is for two runs of different code, with the worlds that their births lead to. It
// pairs the living entities that have the same [Identity], and leaves out those without a sure match.
func Counterparts(mine, theirs Births, myWorld, theirWorld *inspect.World) map[ecs.Entity]ecs.Entity {
	pairs, taken := map[ecs.Entity]ecs.Entity{}, map[ecs.Entity]bool{}
	pair := func(e, other ecs.Entity) {
		if pairs[e] == 0 && !taken[other] && myWorld.Valid(e) && theirWorld.Valid(other) {
			pairs[e], taken[other] = other, true
		}
	}
	for frame := range mine.frames() {
		ours, others := frame.siblings(), theirs.inFrame(frame[0].at.Frame).siblings()
		for kind, entities := range ours {
			for i, other := range others.matching(Birth{Kind: kind, Count: len(entities), Distinct: ours.resembling(kind) == 0}) {
				pair(entities[i], other)
			}
		}
	}
	theirNames := uniqueNames(theirWorld)
	for name, e := range uniqueNames(myWorld) {
		pair(e, theirNames[name])
	}
	return pairs
}

// uniqueNames maps each name to its entity, or to zero if several have it.
func uniqueNames(w *inspect.World) map[string]ecs.Entity {
	names := map[string]ecs.Entity{}
	for e, name := range w.Names() {
		if _, shared := names[name]; shared {
			e = 0
		}
		names[name] = e
	}
	return names
}
