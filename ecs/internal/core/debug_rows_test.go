package core_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A rowCounter checks that each row ends before the next begins.
type rowCounter struct {
	t            *testing.T
	begun, ended int
}

func (c *rowCounter) RowBegins(row core.Run, _ bool) {
	if c.begun != c.ended || len(row.Entities()) != 1 {
		c.t.Errorf("a row of %v began, after %d had begun and %d had ended", row.Entities(), c.begun, c.ended)
	}
	c.begun++
}

func (c *rowCounter) RowEnds() { c.ended++ }

func TestWatchingRowsChangesNothing(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, dice *rand.Rand) {
		seed, counter := dice.Uint64(), &rowCounter{t: t}
		plain, watched := newColony(seed), newColony(seed)
		engineOf(watched.App).World().WatchRows(counter)
		playAlike(t, dice, 40, plain, watched)
		if counter.begun < 40 || counter.ended != counter.begun {
			t.Errorf("%d rows began, and %d ended", counter.begun, counter.ended)
		}
	})
}
