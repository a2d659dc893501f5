package sims_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/layouts"
)

// agreedParticles also checks that every layout has each particle, with its own cold bytes.
func agreedParticles(r run) []layouts.Particle {
	rules := ecs.Resource[layouts.Rules](r.world)
	particles := make([]layouts.Particle, rules.Count)
	for id := range int32(rules.Count) {
		object := ecs.Resource[layouts.ObjectStore](r.world).Particle(id)
		row := ecs.Resource[layouts.TableStore](r.world).Particle(id)
		found := ecs.Resource[layouts.SparseStore](r.world).Particle(id)
		for _, p := range []layouts.Particle{object, row, found} {
			ownCold := slices.Equal(p.Cold, slices.Repeat([]float64{float64(id)}, rules.ColdBytes/8))
			if p.Position != object.Position || p.Velocity != object.Velocity || p.Tagged != object.Tagged || !ownCold {
				r.Fatalf("%s: particle %d is\n%v in objects,\n%v in tables and\n%v in sparse", r.view.Where(), id, object, row, found)
			}
		}
		particles[id] = object
	}
	return particles
}

func TestTheThreeLayoutsDoTheSameWork(t *testing.T) {
	for _, params := range []sims.Params{
		{"count": 1, "cold": 8, "churn": 1},
		{"count": 50, "cold": 0, "churn": 0.5},
		{"count": 97, "cold": 1024, "churn": 1},
		{"count": 200, "cold": 64, "churn": 0},
		{"count": 1000, "cold": 24, "churn": 0.03},
	} {
		t.Run(fmt.Sprint(params), func(t *testing.T) {
			r, random := start(t, layouts.Sim, 1, params), rand.New(rand.NewPCG(1, 1))
			for range 10 {
				r.mash(random, 60)
				before := agreedParticles(r)
				r.frames(1)
				changed := 0.0
				for id, p := range agreedParticles(r) {
					old := before[id]
					if p.Tagged != old.Tagged {
						changed++
					}
					missX := math.Remainder(p.Position.X-old.Position.X-old.Velocity.X/60, 2)
					missY := math.Remainder(p.Position.Y-old.Position.Y-old.Velocity.Y/60, 2)
					if math.Hypot(missX, missY) > 1e-6 || max(math.Abs(p.Position.X), math.Abs(p.Position.Y)) > 1 {
						t.Fatalf("particle %d went from %v to %v at a velocity of %v", id, old.Position, p.Position, old.Velocity)
					}
				}
				if want := math.Round(params["count"] * params["churn"]); changed != want {
					t.Fatalf("%v tags changed in a frame, want %v", changed, want)
				}
			}
		})
	}
}

func TestLayoutsRefusesColdBytesThatItCannotKeep(t *testing.T) {
	for remedy, params := range map[string]sims.Params{
		"Try cold=96":  {"cold": 100},
		"Try cold=424": {"cold": 1024, "count": 300_000},
	} {
		if _, err := layouts.Sim.New(ecs.Config{}, params); err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("%v: got %v, want %q", params, err, remedy)
		}
	}
}
