package core_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

const step = time.Second / 60

// forSeeds runs a property test once for each seed.
func forSeeds(t *testing.T, seeds uint64, test func(t *testing.T, dice *rand.Rand)) {
	for seed := range seeds {
		if !t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 0))) }) {
			return
		}
	}
}

func engineOf(app *ecs.App) *core.App { return (*core.App)(app) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
