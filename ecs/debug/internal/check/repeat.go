package check

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// maxCulprits bounds the search in a sim of which nothing repeats.
const maxCulprits = 12

// repeats is the number of runs that have to go as the survey did.
const repeats = 2

const unrepeatable = "Order and frame rate were not checked, because too little of the sim repeats itself."

// A trace holds a run's hashes. Hashing is slow, so after the first frames it has one
// for the end of each frame, unless it is fine: then it has one for every turn.
type trace struct {
	fine   bool
	hashes []string
}

func (t *trace) isFineIn(frame int) bool { return t.fine || frame <= 2 }

// add is called before the first turn, and after each.
func (t *trace) add(r *run) {
	if t.isFineIn(r.frame()) || r.world.FrameEnded() {
		t.hashes = append(t.hashes, r.world.Hash())
	}
}

// A divergence is the first turn at which two fresh runs differ.
type divergence struct {
	at turnEnd
	// was is the world in the earlier run, if that is still known, and is that in the later.
	was, is *inspect.World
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
		label := p.at.System
		if label == "" && p.at.frame > 0 {
			c.find(c.divergenceFinding(p))
			break
		}
		if label == "" && c.pinned[label] || c.excluded[label] || label != "" && c.system(label).Builtin {
			break
		}
		if !c.pinned[label] {
			c.find(c.divergenceFinding(p))
		}
		// Without its Startup a sim has little left to check, so try to keep that.
		if p.at.frame == 0 && !c.pinned[label] {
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
		r, err := startRun(c.ctx, c.Build, c.Journal)
		if err != nil {
			return false, err
		}
		for i, label := range c.survey.order {
			if i < len(r.order) && r.order[i] != label {
				f := about(Nondeterminism, Problem, c.system(label), turnEnd{})
				f.Message = "the sim adds its systems in a different order each time it is built"
				f.Evidence = []string{fmt.Sprintf("%s had the place of %s in another run", r.order[i], label)}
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
func (c *checker) findDivergence() (*divergence, error) {
	p, err := c.retraceUpTo(repeats)
	if p != nil && !c.survey.trace.isFineIn(p.at.frame) {
		// That only tells the frame. Should it not happen again, the system stays unknown.
		rough := &divergence{at: turnEnd{frame: p.at.frame}}
		c.survey.trace = trace{fine: true}
		if p, err = c.retraceUpTo(3 * repeats); p == nil {
			return rough, err
		}
	}
	if p == nil {
		return nil, err
	}
	return c.explain(p)
}

func (c *checker) retraceUpTo(times int) (p *divergence, err error) {
	if c.survey.trace.hashes == nil {
		times++
	}
	frames := len(c.Journal.Frames)
	for i := 0; i < times && p == nil && err == nil; i++ {
		p, err = c.retrace(func(frame int) { c.repeating.count(i*frames+frame, times*frames) })
	}
	return p, err
}

// retrace compares a fresh run with the trace. Without one, it makes one.
func (c *checker) retrace(onFrame func(frame int)) (*divergence, error) {
	r, err := c.rerun(c.Journal)
	if err != nil {
		return nil, err
	}
	known, own := c.survey.trace.hashes, trace{fine: c.survey.trace.fine}
	for frame := 0; ; {
		own.add(r)
		if last := len(own.hashes) - 1; known != nil && (last >= len(known) || known[last] != own.hashes[last]) {
			return &divergence{at: lastTurnOf(r.world), is: r.world}, nil
		}
		if r.reached(len(c.Journal.Frames)) {
			c.survey.trace = own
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

// explain gets hold of the other world of a divergence. The trace has only its hash,
// so it takes further runs to the same position, hoping for one that differs there too.
func (c *checker) explain(p *divergence) (*divergence, error) {
	if p.at.frame == 0 && len(c.excluded) == 0 {
		p.was = c.survey.startup[p.at.System]
		return p, nil
	}
	for range 4 {
		r, err := c.rerun(c.Journal)
		for err == nil && r.world.Position().Compare(p.is.Position()) < 0 {
			err = r.step()
		}
		if err != nil {
			return nil, err
		}
		if r.world.Hash() != p.is.Hash() {
			p.was = r.world
			break
		}
	}
	return p, nil
}

func (c *checker) divergenceFinding(p *divergence) Finding {
	f := Finding{
		Kind: Nondeterminism, Severity: Problem, view: viewAt(p.at),
		Message: "the sim is built differently each time", Frame: p.at.frame,
	}
	if p.at.frame > 0 {
		f.Message = "the sim does not always go the same way"
	}
	if p.at.System != "" {
		f = about(Nondeterminism, Problem, c.system(p.at.System), p.at)
		f.Message = p.at.System + " goes differently each time the sim is run"
	}
	f.Evidence = []string{fmt.Sprintf("two fresh runs with the same input part in %s", frameName(p.at.frame))}
	f.Remedy = "Take time from Time and random numbers from Rand, sort a map's keys before ranging over it, " +
		"and keep state in a Local or a resource, not in a global variable."
	if p.was == nil {
		return f
	}
	for change := range inspect.Diff(p.was, p.is) {
		if isEngineResource(change.Path.Name) && change.Path.Entity == 0 {
			continue
		}
		what := describe(p.is, change.Path)
		if change.Kind != inspect.ValueChanged {
			f.Evidence = append(f.Evidence, what+" exists in only one of them")
			return f
		}
		one, other := contrast(change.Old, change.New)
		f.Message += ": " + fieldOf(change.Path) + " differs"
		f.Evidence = append(f.Evidence, fmt.Sprintf("%s is %s in one, and %s in the other", what, one, other))
		return f
	}
	f.Evidence = append(f.Evidence, "the values are the same so far, but not the events, the random numbers drawn or the order of rows")
	return f
}
