package check

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A freeze runs the sim to a beat, and then runs more frames with a delta of almost 0. A value that
// keeps moving in one direction is not being multiplied by delta. A random value changes too, but
// has no direction.
const (
	frozenFrames = 240
	frozenDelta  = time.Nanosecond // not zero, which a sim may divide by
	// A freeze ends early after stillFrames in which no suspect has moved.
	stillFrames = frozenFrames / 3
	maxFreezes  = 40
)

// A trial says how to freeze.
type trial struct {
	runs     *rewinder
	beat     int
	suspects []*reading
	without  []string
	// stopCount holds Time.FrameCount still as well.
	stopCount bool
}

// freeze returns the tracks of the suspects that keep moving.
func (c *rateCheck) freeze(t trial) ([]*track, error) {
	last := framesIn(t.beat-1, rates[usual])
	r, err := t.runs.before(last + 1)
	if err != nil {
		return nil, err
	}
	r.edit()
	frozen := slices.Repeat([]inspect.Frame{{Duration: frozenDelta}}, frozenFrames)
	frozen[0].Input = r.Journal.Frames[last].Input
	r.Journal.Frames, r.Journal.Edits = slices.Concat(r.Journal.Frames[:last], frozen), r.Journal.Edits[:r.Moment().Edits]
	for _, system := range t.without {
		r.disable(system)
	}
	if t.stopCount {
		clock := ecs.Resource[ecs.Time]((*ecs.World)(r.engine))
		holding := true
		defer func() { holding = false }() // The run may be rewound for another trial.
		r.engine.App().AfterPhase(func() {
			if holding {
				clock.FrameCount = last + 1
			}
		})
	}
	tracks := make([]*track, len(t.suspects))
	for i, suspect := range t.suspects {
		value := numberAt(r.world, suspect.path)
		tracks[i] = &track{reading: suspect, value: value, seen: value, writers: map[string]bool{}}
	}
	lastMove := last
	for frame := last + 1; frame <= min(last+frozenFrames, lastMove+stillFrames); frame++ {
		if err := r.finish(frame, func() { c.attribute(r, tracks) }); err != nil {
			return nil, err
		}
		for _, track := range tracks {
			value := numberAt(r.world, track.path)
			if track.moves(track.value, value) {
				track.steps = append(track.steps, value-track.value)
				lastMove = frame
			}
			track.value, track.seen = value, value
		}
	}
	return slices.DeleteFunc(tracks, func(track *track) bool { return !track.keepsMoving(r) }), nil
}

// attribute notes which suspects the last system changed. Looking after every turn
// is slow, so it does that only for a few steps of one that has begun to move.
func (c *rateCheck) attribute(r *run, tracks []*track) {
	system := c.survey.footprints[lastTurnOf(r.world).System]
	for _, track := range tracks {
		if steps := len(track.steps); steps >= 1 && steps <= 3 && system != nil && !system.Builtin && system.mayHaveWritten(track.path.Name) {
			value := numberAt(r.world, track.path)
			if track.moves(track.seen, value) {
				track.writers[system.Label] = true
			}
			track.seen = value
		}
	}
}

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

// keepsMoving reports whether the steps have a direction. A random step goes the same
// way as the one before it in half of all cases at most.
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

// isProof reports whether the steps show a forgotten delta. It is false for a value that comes
// to rest within a few frames, such as the position of bodies that push each other apart.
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
