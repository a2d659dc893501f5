package check

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A freeze runs the sim to a beat, and from there on gives it frames that take next
// to no time. Whatever heeds delta stands still, however chaotic it is, and random
// numbers go nowhere. What keeps on moving has forgotten delta.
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
