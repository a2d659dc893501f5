package check

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A freeze runs the sim to a beat, and from there on gives it frames that take next
// to no time. Whatever heeds delta stands still, however chaotic it is, and random
// numbers go nowhere. What keeps on moving has forgotten delta.
const (
	frozenFrames = 240
	frozenDelta  = time.Nanosecond // not zero, which a sim may divide by
	mostFreezes  = 40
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

// A trial says how to freeze.
type trial struct {
	beat     int
	suspects []*reading
	without  []string
	// stopCount holds Time.FrameCount still as well.
	stopCount bool
}

// A conviction is a system that moves a suspect while time stands still.
type conviction struct {
	system string
	*track
}

func (c *rateCheck) trySuspects() error {
	trials := c.watch.trials()
	convictions := make([][]conviction, len(trials))
	var group errgroup.Group
	c.expect(len(trials) * frozenFrames)
	for i, t := range trials {
		group.Go(func() error {
			defer c.advance(frozenFrames)
			return c.onCore(func() (err error) {
				convictions[i], err = c.try(t)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, conviction := range slices.Concat(convictions...) {
		if !c.convicted[conviction.system] {
			c.convicted[conviction.system] = true
			c.find(c.convictionFinding(conviction))
		}
	}
	return nil
}

// trials picks the beats to freeze at: for each field, where it begins to grow, and
// where it grows most like a forgotten delta.
func (w *watch) trials() (trials []trial) {
	const onsets = 3
	best, begun, votes := map[string]*reading{}, map[string][]int{}, map[int]float64{}
	miss := func(r *reading) float64 { return math.Abs(r.growth() - 2) }
	for _, beat := range slices.Sorted(maps.Keys(w.suspects)) {
		for _, r := range w.suspects[beat] {
			if best[r.field] == nil || miss(r) < miss(best[r.field])-0.01 {
				best[r.field] = r
			}
			if known := begun[r.field]; r.growing <= 2 && !slices.Contains(known, beat) && (len(known) < onsets || miss(r) < 1e-6 && len(known) < 4*onsets) {
				begun[r.field] = append(known, beat)
				votes[beat] = max(votes[beat], 1/float64(1+len(known)))
			}
		}
	}
	for _, r := range best {
		votes[r.beat] = max(votes[r.beat], 1+1/(1+min(9, miss(r))))
	}
	beats := slices.Sorted(maps.Keys(votes))
	slices.SortStableFunc(beats, func(a, b int) int { return cmp.Compare(votes[b], votes[a]) })
	beats = beats[:min(len(beats), mostFreezes)]
	slices.Sort(beats)
	// Other beats' suspects are watched too, in case they are what moves these.
	others := sortedReadings(best)
	for _, beat := range beats {
		trials = append(trials, trial{beat: beat, suspects: slices.Concat(w.suspects[beat], others[:min(len(others), 200)])})
	}
	return trials
}

// try returns the systems that move a suspect of their own accord. One that only
// follows a culprit, as a camera follows the player, stands still without it.
func (c *rateCheck) try(t trial) ([]conviction, error) {
	moving, err := c.freeze(t)
	if err != nil {
		return nil, err
	}
	t.suspects = nil
	writers := map[string]bool{}
	for _, track := range moving {
		t.suspects = append(t.suspects, track.reading)
		maps.Copy(writers, track.writers)
	}
	var convictions []conviction
	for accused := slices.Sorted(maps.Keys(writers)); len(accused) > 0; {
		convictions = nil
		var left []string
		for i, system := range accused {
			t.without = slices.Delete(slices.Clone(accused), i, i+1)
			moves, evidence, err := c.tryAlone(t, system)
			if err != nil {
				return nil, err
			}
			if moves {
				left = append(left, system)
			}
			if evidence != nil {
				convictions = append(convictions, conviction{system, evidence})
			}
		}
		// One that was cleared may be what keeps another in check, so try again with it.
		if len(left) == len(accused) || len(left) == 1 {
			break
		}
		accused = left
	}
	return convictions, nil
}

// tryAlone reports whether a system moves any suspect, and which one proves it guilty.
func (c *rateCheck) tryAlone(t trial, system string) (moves bool, evidence *track, err error) {
	moving, err := c.freeze(t)
	moving = slices.DeleteFunc(moving, func(track *track) bool { return !track.writers[system] })
	// A Local is only the cause of what the user sees.
	slices.SortStableFunc(moving, func(a, b *track) int { return cmp.Compare(a.obscurity(), b.obscurity()) })
	for _, track := range moving {
		if track.beat != t.beat || !track.isProof() {
			continue
		}
		if math.Abs(track.steps[1]) == 1 {
			// Counting up by one is what a copy of frameCount does too.
			still := t
			still.suspects, still.stopCount = []*reading{track.reading}, true
			if counting, err := c.freeze(still); err != nil {
				return false, nil, err
			} else if len(counting) == 0 {
				continue
			}
		}
		return true, track, nil
	}
	return len(moving) > 0, nil, err
}

// freeze returns the tracks of the suspects that keep moving.
func (c *rateCheck) freeze(t trial) ([]*track, error) {
	r, err := c.start(usual)
	if err != nil {
		return nil, err
	}
	last := framesIn(t.beat-1, rates[usual])
	if err := r.finish(last, nil); err != nil {
		return nil, err
	}
	r.edit()
	frozen := slices.Repeat([]inspect.Frame{{Duration: frozenDelta}}, frozenFrames)
	frozen[0].Input = r.journal.Frames[last].Input
	r.journal.Frames, r.journal.Edits = append(r.journal.Frames[:last], frozen...), r.journal.Edits[:r.edits]
	for _, system := range t.without {
		r.disable(system)
	}
	if t.stopCount {
		clock := ecs.Resource[ecs.Time]((*ecs.World)(r.engine))
		r.engine.App().AfterPhase(func() { clock.FrameCount = last + 1 })
	}
	tracks := make([]*track, len(t.suspects))
	for i, suspect := range t.suspects {
		value := numberAt(r.world, suspect.path)
		tracks[i] = &track{reading: suspect, value: value, seen: value, writers: map[string]bool{}}
	}
	for frame := last + 1; frame <= last+frozenFrames; frame++ {
		if err := r.finish(frame, func() { c.attribute(r, tracks) }); err != nil {
			return nil, err
		}
		for _, track := range tracks {
			value := numberAt(r.world, track.path)
			if track.moves(track.value, value) {
				track.steps = append(track.steps, value-track.value)
			}
			track.value, track.seen = value, value
		}
	}
	return slices.DeleteFunc(tracks, func(track *track) bool { return !track.keepsMoving(r) }), nil
}

// attribute notes which suspects the last system changed. Looking after every turn
// is slow, so it does that only for a few steps of one that has begun to move.
func (c *rateCheck) attribute(r *run, tracks []*track) {
	system := c.survey.footprints[spotOf(r.world).System]
	for _, track := range tracks {
		if steps := len(track.steps); steps >= 1 && steps <= 3 && system != nil && !system.Builtin && system.wrote(track.path.Name) {
			value := numberAt(r.world, track.path)
			if track.moves(track.seen, value) {
				track.writers[system.Label] = true
			}
			track.seen = value
		}
	}
}

func (t *track) moves(from, to float64) bool { return math.Abs(to-from) > t.noise() }

// keepsMoving reports whether the steps have a direction. Random ones agree with
// the one before half of the time at most.
func (t *track) keepsMoving(r *run) bool {
	least := 3
	for system := range t.writers {
		if len(r.dice.throws[system]) > frozenFrames/2 {
			least = 16
		}
	}
	if len(t.steps) < least {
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
	last := len(t.steps) - 1
	ratio := func(i int) float64 { return t.steps[i] / t.steps[i-1] }
	regular := ratio(min(3, last)) >= 0.6 && math.Abs(ratio(min(3, last))-ratio(min(3, last)-1)) < 0.02
	return regular || t.startsAlike() || t.first.latest.growing >= lasting || last > frozenFrames*3/4 && math.Abs(t.growth()-2) < 0.5
}

func (t *track) obscurity() int {
	if strings.HasPrefix(t.path.Name, localPrefix) {
		return 1
	}
	return 0
}

func (c *rateCheck) convictionFinding(guilty conviction) Finding {
	shown := *guilty.first.latest
	shown.subject = cmp.Or(guilty.first.subject, c.runs[usual].world.Spell(guilty.path))
	f := c.rateFinding(Problem, guilty.system, &shown)
	f.Message = fmt.Sprintf("%s changes %s by the frame, not by the second: the higher the frame rate, the faster it goes",
		guilty.system, fieldOf(guilty.path))
	f.Evidence = append(f.Evidence, fmt.Sprintf("a frame that takes no time at all still changes it by %s", inspect.OfNumber(guilty.steps[1])))
	system := c.system(guilty.system)
	delta := inLanguage(system, "time.Get().Delta", "time.delta")
	f.Remedy = fmt.Sprintf("Multiply the change by %s, or move the system to %s.", delta, ecs.FixedUpdate)
	if ratio := guilty.steps[2] / guilty.steps[1]; ratio > 0 && ratio < 0.9999 && math.Abs(guilty.steps[1]/guilty.steps[0]-ratio) < 1e-6 {
		f.Remedy = fmt.Sprintf("A factor for each frame needs delta as its power: %s(factor, 60 * %s). Or move the system to %s.",
			inLanguage(system, "math.Pow", "Math.pow"), delta, ecs.FixedUpdate)
	}
	return f
}
