package check

import (
	"hash/fnv"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// randomness looks after a run's Rand. All systems draw from one sequence, so when one
// draws earlier or more often, every other gets different numbers. Replaying another
// run's draws prevents that: each system gets what it got there.
type randomness struct {
	rand *ecs.Rand
	// draws holds, by system, Rand as it was before each turn that drew from it.
	// replayed holds those of the other run, if there is one.
	draws, replayed map[string][]ecs.Rand
	// spare holds a sequence for each system that has run out of draws to replay.
	spare map[string]ecs.Rand
}

func newRandomness(rand *ecs.Rand) randomness {
	return randomness{rand: rand, draws: map[string][]ecs.Rand{}, spare: map[string]ecs.Rand{}}
}

func (r randomness) clone() randomness {
	r.draws, r.spare = maps.Clone(r.draws), maps.Clone(r.spare)
	for system, draws := range r.draws {
		r.draws[system] = slices.Clip(draws) // so that the two do not append to the same memory
	}
	return r
}

// duringTurn sets Rand for a system, and takes its turn.
func (r *randomness) duringTurn(system string, turn func()) {
	replayed, nth := r.replayed[system], len(r.draws[system])
	ranOut := len(replayed) > 0 && nth >= len(replayed)
	if ranOut {
		*r.rand = r.spareFor(system)
	} else if len(replayed) > 0 {
		*r.rand = replayed[nth]
	}
	before := *r.rand
	turn()
	if *r.rand != before {
		r.draws[system] = append(r.draws[system], before)
	}
	if ranOut {
		r.spare[system] = *r.rand
	}
}

func (r *randomness) spareFor(system string) ecs.Rand {
	rand, ok := r.spare[system]
	if !ok {
		seed := fnv.New64a()
		seed.Write([]byte(system))
		rand = *ecs.Resource[ecs.Rand](ecs.NewApp(ecs.Config{Seed: seed.Sum64()}).World())
	}
	return rand
}
