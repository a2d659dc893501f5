package sims_test

import (
	"fmt"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/ecosystem"
)

func TestAllThreePopulationsLiveOn(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := start(t, ecosystem.Sim, seed, nil)
			r.frames(longRun())
			// Animals come only from parents, so a kind that is here now has never died out.
			for _, kind := range []string{"Grass", "Sheep", "Wolf"} {
				if r.count(kind) == 0 {
					t.Errorf("no %s is left", kind)
				}
			}
		})
	}
}

func TestAWolfThatGrazesNeedsNoSheep(t *testing.T) {
	r := start(t, ecosystem.Sim, 0, sims.Params{"sheep": 0, "wolves": 2})
	r.frames(1)
	grazer, hunter := r.having("Wolf")[0], r.having("Wolf")[1]
	ecs.Set(r.world, grazer, ecosystem.Grazes{})
	if r.frames(1500); !r.world.Valid(grazer) || r.world.Valid(hunter) {
		t.Errorf("the grazer lives: %v, and the hunter: %v", r.world.Valid(grazer), r.world.Valid(hunter))
	}
}

func TestEachPopulationDependsOnItsFood(t *testing.T) {
	r := start(t, ecosystem.Sim, 0, sims.Params{"sheep": 0})
	r.frames(1)
	r.until("wolves without sheep to starve", 2000, func() bool { return r.count("Wolf") == 0 })

	r = start(t, ecosystem.Sim, 0, sims.Params{"wolves": 0, "growth": 0})
	r.frames(1)
	r.until("sheep to breed", 600, func() bool { return r.count("Sheep") > 40 })
	r.until("sheep without new grass to starve", 6000, func() bool { return r.count("Sheep") == 0 })
}
