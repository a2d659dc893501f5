package check

import (
	"cmp"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// maxCulprits ends the search in a sim where almost every system goes differently each time.
const maxCulprits = 12

// repeats is the number of runs that have to go as the survey did.
const repeats = 2

// explainAttempts allows for two runs that agree by chance, as when they range over a small map.
const explainAttempts = 8

const unrepeatable = "Order and frame rate were not checked, because the sim goes differently each time it is run."

// A hashList holds a run's hashes. Hashing is slow, so it has one for every turn only in the
// first frames, and then one for the end of each frame or, in a large world, of some.
type hashList struct {
	all     []string
	sampler replay.Sampler
}

const lastFineFrame = 2

// add is called before the first turn, and after each.
func (l *hashList) add(r *run) {
	if r.frame() <= lastFineFrame || r.world.FrameEnded() && (l.sampler.Wants(r.world) || r.Reached(len(r.Journal.Frames))) {
		l.all = append(l.all, r.world.Hash())
	}
}

// checkRepeats reports each system that goes differently from run to run. It takes
// each out of the later experiments, where it would make every change seem to
// matter, and reports whether what is left repeats itself.
func (c *checker) checkRepeats() (bool, error) {
	c.repeating = c.progress.stage(repeatShare)
	if c.Patient {
		select {
		case <-time.After(time.Until(c.survey.began.Truncate(time.Second).Add(time.Second))):
		case <-c.ctx.Done():
		}
	}
	if steady, err := c.checkRegistration(); err != nil || !steady {
		return false, err
	}
	for range maxCulprits {
		p, err := c.findDivergence()
		if err != nil || p == nil {
			return true, err
		}
		label := p.System
		if label == "" && p.At.Frame > 0 {
			c.find(c.divergenceFinding(p))
			break
		}
		if label == "" && c.pinned[label] || c.excluded[label] || label != "" && c.system(label).Builtin {
			break
		}
		if !c.pinned[label] {
			c.find(c.divergenceFinding(p))
		}
		// A sim without its Startup has little to check. So the system stays, and its values come from the survey.
		if p.At.Frame == 0 && !c.pinned[label] {
			c.pinned[label] = true
		} else {
			delete(c.pinned, label)
			c.exclude(label, "it does not repeat itself")
		}
	}
	c.report.Caveats = append(c.report.Caveats, unrepeatable)
	return false, nil
}

// checkRegistration finds a sim that adds its systems in a different order each
// time, as when it ranges over a map.
func (c *checker) checkRegistration() (steady bool, err error) {
	for range 4 {
		r, err := c.start(c.Journal)
		if err != nil {
			return false, err
		}
		for i, label := range c.survey.order {
			if i < len(r.order) && r.order[i] != label {
				f := about(Nondeterminism, Problem, c.system(label), turnEnd{})
				f.Message = "the sim adds its systems in a different order each time it is built"
				f.Evidence = []string{fmt.Sprintf("where one run has %s, another has %s", label, r.order[i])}
				f.Remedy = "Add them in a fixed order, and not by ranging over a map."
				c.find(f)
				c.report.Caveats = append(c.report.Caveats, unrepeatable)
				return false, nil
			}
		}
	}
	return true, nil
}

// findDivergence runs the sim again, and returns nil if it goes as before each time.
func (c *checker) findDivergence() (*replay.Difference, error) {
	times, frames := repeats, len(c.Journal.Frames)
	if c.survey.hashes.all == nil {
		times++
	}
	for i := range times {
		rough, err := c.retrace(func(frame int) { c.repeating.count(i*frames+frame, times*frames) })
		if err != nil {
			return nil, err
		}
		if rough != nil {
			return c.explain(rough)
		}
	}
	return nil, nil
}

// retrace compares a fresh run with the survey's hashes. If there are none, it keeps its own for the next run.
func (c *checker) retrace(onFrame func(frame int)) (*replay.Difference, error) {
	r, err := c.rerun(c.Journal)
	if err != nil {
		return nil, err
	}
	known, own := c.survey.hashes.all, hashList{}
	for frame := 0; ; {
		own.add(r)
		if last := len(own.all) - 1; known != nil && (last >= len(known) || known[last] != own.all[last]) {
			rough := &replay.Difference{At: r.world.Position(), Is: r.world}
			if r.frame() <= lastFineFrame {
				rough.System = lastTurnOf(r.world).System
			}
			return rough, nil
		}
		if r.Reached(len(c.Journal.Frames)) {
			c.survey.hashes = own
			return nil, nil
		}
		if err := r.step(); err != nil {
			return nil, err
		}
		if r.frame() > frame {
			frame++
			onFrame(frame)
		}
	}
}

// explain finds the system and the value behind a hash that differs from the survey's. If
// two more runs agree every time, as with a clock that ticks in seconds, it returns rough as it is.
func (c *checker) explain(rough *replay.Difference) (*replay.Difference, error) {
	if rough.At.Frame == 0 && len(c.excluded) == 0 {
		rough.Was = c.survey.startup[rough.System]
		return rough, nil
	}
	for range explainAttempts {
		was, err := c.rerun(c.Journal)
		is, otherErr := c.rerun(c.Journal)
		if err := cmp.Or(err, otherErr); err != nil {
			return nil, err
		}
		if found, err := replay.FirstDifference(c.ctx, was, is, 0, rough.At.Frame); found != nil || err != nil {
			return found, err
		}
	}
	return rough, nil
}

func (c *checker) divergenceFinding(p *replay.Difference) Finding {
	at := turnEnd{frame: p.At.Frame}
	if p.System != "" {
		at = lastTurnOf(p.Is)
	}
	f := Finding{
		Kind: Nondeterminism, Severity: Problem, Commands: goTo(at),
		Message: "the sim is built differently each time", Frame: p.At.Frame,
	}
	if p.At.Frame > 0 {
		f.Message = "the sim does not always go the same way"
	}
	if p.System != "" {
		f = about(Nondeterminism, Problem, c.system(p.System), at)
		f.Message = p.System + " goes differently each time the sim is run"
	}
	f.Evidence = []string{fmt.Sprintf("two fresh runs with the same input first differ in %s", frameName(p.At.Frame))}
	f.Remedy = "Take time from Time and random numbers from Rand, sort a map's keys before ranging over it, " +
		"and keep state in a Local or a resource, not in a global variable."
	if p.Was == nil {
		return f
	}
	for change := range inspect.Diff(p.Was, p.Is) {
		if isEngineResource(change.Path.Name) && change.Path.Entity == 0 {
			continue
		}
		what := describe(p.Is, change.Path)
		if change.Kind != inspect.ValueChanged {
			f.Evidence = append(f.Evidence, what+" exists in only one of them")
			return f
		}
		one, other := contrast(change.Old, change.New)
		f.Message += ": " + fieldOf(change.Path) + " differs"
		f.Evidence = append(f.Evidence, fmt.Sprintf("%s is %s in one, and %s in the other", what, one, other))
		return f
	}
	f.Evidence = append(f.Evidence, "all values are the same so far, so the difference is in the events, the random numbers or the order of rows")
	return f
}
