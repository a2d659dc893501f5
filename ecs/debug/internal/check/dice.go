package check

import (
	"hash/fnv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// dice look after a run's Rand. All systems draw from one sequence, so when one
// draws earlier or more often, every other gets different numbers. Loaded dice
// prevent that: each system gets what it got in the run that they were loaded from.
type dice struct {
	rand *ecs.Rand
	// throws holds, by system, Rand as it was before each turn that drew from it.
	throws, loaded map[string][]ecs.Rand
	// spare holds a sequence for each system that has run out of loaded throws.
	spare map[string]ecs.Rand
}

func newDice(rand *ecs.Rand) dice {
	return dice{rand: rand, throws: map[string][]ecs.Rand{}, spare: map[string]ecs.Rand{}}
}

// throw takes a system's turn.
func (d *dice) throw(system string, turn func()) {
	loaded, nth := d.loaded[system], len(d.throws[system])
	ranOut := len(loaded) > 0 && nth >= len(loaded)
	if ranOut {
		*d.rand = d.spareFor(system)
	} else if len(loaded) > 0 {
		*d.rand = loaded[nth]
	}
	before := *d.rand
	if turn(); *d.rand != before {
		d.throws[system] = append(d.throws[system], before)
	}
	if ranOut {
		d.spare[system] = *d.rand
	}
}

func (d *dice) spareFor(system string) ecs.Rand {
	rand, ok := d.spare[system]
	if !ok {
		seed := fnv.New64a()
		seed.Write([]byte(system))
		rand = *ecs.Resource[ecs.Rand](ecs.NewApp(ecs.Config{Seed: seed.Sum64()}).World())
	}
	return rand
}
