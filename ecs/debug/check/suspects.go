package check

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A proof shows that a system moves a suspect while time stands still.
type proof struct {
	system string
	*track
}

func (c *rateCheck) trySuspects() error {
	trials := c.watch.trials()
	proofs := make([][]proof, len(trials))
	progress := c.progress.stage(freezeShare)
	var taken atomic.Int64
	var group errgroup.Group
	// Each core takes the trials by rising beat, so its run only ever goes on from its checkpoint.
	for range cap(c.cores) {
		group.Go(func() error {
			return c.onCore(func() (err error) {
				runs := &rewinder{start: func() (*run, error) { return c.start(usual) }}
				for i := int(taken.Add(1)) - 1; err == nil && i < len(trials); i = int(taken.Add(1)) - 1 {
					trials[i].runs = runs
					proofs[i], err = c.try(trials[i])
					progress.count(i, len(trials))
				}
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	progress.reach(1)
	for _, proof := range slices.Concat(proofs...) {
		if !c.culprits[proof.system] {
			c.culprits[proof.system] = true
			c.find(c.forgottenDeltaFinding(proof))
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
	beats = beats[:min(len(beats), maxFreezes)]
	slices.Sort(beats)
	// Other beats' suspects are watched too, in case they are what moves these.
	others := sortedReadings(best)
	for _, beat := range beats {
		trials = append(trials, trial{beat: beat, suspects: slices.Concat(w.suspects[beat], others[:min(len(others), 200)])})
	}
	return trials
}

// try returns the systems that move a suspect by themselves. It tests each with the others
// disabled, because a camera that follows the player also moves while the player does.
func (c *rateCheck) try(t trial) ([]proof, error) {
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
	var proofs []proof
	for candidates := slices.Sorted(maps.Keys(writers)); len(candidates) > 0; {
		proofs = nil
		var left []string
		for i, system := range candidates {
			t.without = slices.Delete(slices.Clone(candidates), i, i+1)
			moves, evidence, err := c.tryAlone(t, system)
			if err != nil {
				return nil, err
			}
			if moves {
				left = append(left, system)
			}
			if evidence != nil {
				proofs = append(proofs, proof{system, evidence})
			}
		}
		// A system that has turned out innocent may hold another one still, so try again with it enabled.
		if len(left) == len(candidates) || len(left) == 1 {
			break
		}
		candidates = left
	}
	return proofs, nil
}

// tryAlone reports whether a system moves any suspect, and which one proves that it forgets delta.
func (c *rateCheck) tryAlone(t trial, system string) (moves bool, evidence *track, err error) {
	moving, err := c.freeze(t)
	moving = slices.DeleteFunc(moving, func(track *track) bool { return !track.writers[system] })
	// A component or a resource is better evidence than a Local, because the user can see it.
	slices.SortStableFunc(moving, func(a, b *track) int { return cmp.Compare(a.localRank(), b.localRank()) })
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

func (c *rateCheck) forgottenDeltaFinding(proven proof) Finding {
	shown := *proven.first.latest
	shown.subject = cmp.Or(proven.first.subject, c.runs[usual].world.Spell(proven.path))
	f := c.rateFinding(Problem, proven.system, &shown)
	f.Message = fmt.Sprintf("%s changes %s by the frame, not by the second: the higher the frame rate, the faster it goes",
		proven.system, fieldOf(proven.path))
	f.Evidence = append(f.Evidence, fmt.Sprintf("a frame that takes no time at all still changes it by %s", value.OfNumber(proven.steps[1])))
	system := c.system(proven.system)
	delta := inLanguage(system, "time.Get().Delta", "time.delta")
	f.Remedy = fmt.Sprintf("Multiply the change by %s, or move the system to %s.", delta, ecs.FixedUpdate)
	if factor, regular := proven.factor(); regular && factor < 0.9999 {
		f.Remedy = fmt.Sprintf("To multiply by a factor in every frame, use %s(factor, 60 * %s) in its place. Or move the system to %s.",
			inLanguage(system, "math.Pow", "Math.pow"), delta, ecs.FixedUpdate)
	}
	return f
}
