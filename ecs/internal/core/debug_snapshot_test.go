package core_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

func TestARestoredAppGoesOnLikeOneThatNeverWentFurther(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, dice *rand.Rand) {
		seed := dice.Uint64()
		plain, traveller := newColony(seed), newColony(seed)
		engine := engineOf(traveller.App)
		var snapshot *core.World
		for range 5 {
			playAlike(t, dice, 1+dice.IntN(8), plain, traveller)
			snapshot = engine.World().Snapshot(snapshot)
			playAlike(t, dice, 1+dice.IntN(20), traveller)
			must(t, engine.Restore(snapshot))
		}
		playAlike(t, dice, 10, plain, traveller)
	})
}
