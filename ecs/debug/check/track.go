package check

import (
	"math"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A track is what a suspect did in a freeze.
type track struct {
	*reading
	value float64 // at the end of the last frame
	steps []float64
	// writers holds the systems that were seen to change it, and seen the value after the last.
	writers map[string]bool
	seen    float64
}

func (t *track) moves(from, to float64) bool { return math.Abs(to-from) > t.noise() }

// keepsMoving reports whether the steps have a direction. Random ones agree with
// the one before half of the time at most.
func (t *track) keepsMoving(r *run) bool {
	minSteps := 3
	for system := range t.writers {
		if len(r.random.draws[system]) > frozenFrames/2 {
			minSteps = 16
		}
	}
	if len(t.steps) < minSteps {
		return false
	}
	agreeing := 0
	for i, step := range t.steps[1:] {
		if step > 0 == (t.steps[i] > 0) {
			agreeing++
		}
	}
	return float64(agreeing) >= 0.75*float64(len(t.steps)-1)
}

// isProof tells a forgotten delta from something that settles within a few frames,
// such as a pile of bodies that push each other apart, and was suspected by chance.
func (t *track) isProof() bool {
	if _, regular := t.factor(); regular {
		return true
	}
	third := len(t.steps) / 3
	sustained := third >= 5 && distance(t.steps[2*third:]) >= distance(t.steps[:third])/4
	return sustained || t.startsAlike() && t.first.latest.growing >= 3 && math.Abs(t.growth()-2) < 0.5
}

// factor returns how each of the first steps compares with the one before, if that
// is exactly the same each time: 1 for a steady pace, and less for damping.
func (t *track) factor() (factor float64, regular bool) {
	for i := 2; i < min(5, len(t.steps)); i++ {
		factor = t.steps[i] / t.steps[i-1]
		if factor > 0.45 && math.Abs(factor-t.steps[i-1]/t.steps[i-2]) < 1e-4 {
			return factor, true
		}
	}
	return 0, false
}

func distance(steps []float64) (sum float64) {
	for _, step := range steps {
		sum += math.Abs(step)
	}
	return sum
}

func (t *track) localRank() int {
	if strings.HasPrefix(t.path.Name, storage.LocalPrefix) {
		return 1
	}
	return 0
}
