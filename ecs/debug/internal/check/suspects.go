package check

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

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
			if known := begun[r.field]; (r.growing <= 2 || r.quickens) && !slices.Contains(known, beat) && (len(known) < onsets || r.quickens && len(known) < 4*onsets) {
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
	if factor, regular := guilty.factor(); regular && factor < 0.9999 {
		f.Remedy = fmt.Sprintf("A factor for each frame needs delta as its power: %s(factor, 60 * %s). Or move the system to %s.",
			inLanguage(system, "math.Pow", "Math.pow"), delta, ecs.FixedUpdate)
	}
	return f
}
