package check

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// mostCulprits bounds the search in a sim of which nothing repeats.
const mostCulprits = 12

const unrepeatable = "Order and frame rate were not checked, because too little of the sim repeats itself."

// A trace holds a run's hashes. Hashing is slow, so after the first frames it has one
// for the end of each frame, unless it is fine: then it has one for every turn.
type trace struct {
	fine   bool
	hashes []value.Hash
}

func (t *trace) isFineIn(frame int) bool { return t.fine || frame <= 2 }

// add is called before the first turn, and after each.
func (t *trace) add(r *run) {
	if t.isFineIn(r.frame()) || r.world.FrameEnded() {
		t.hashes = append(t.hashes, r.engine.Hash(value.Full))
	}
}

// A parting is the first turn at which two fresh runs differ.
type parting struct {
	at spot
	// was is the world in the earlier run, if that is still known, and is that in the later.
	was, is *inspect.World
}

// checkRepeats reports each system that goes differently from run to run. It takes
// each out of the later experiments, where it would make every change seem to
// matter, and reports whether what is left repeats itself.
func (l *lab) checkRepeats() (bool, error) {
	if l.Patient {
		select {
		case <-time.After(time.Until(l.survey.began.Truncate(time.Second).Add(time.Second))):
		case <-l.ctx.Done():
		}
	}
	if steady, err := l.checkRegistration(); err != nil || !steady {
		return false, err
	}
	for range mostCulprits {
		p, err := l.findParting()
		if err != nil || p == nil {
			return true, err
		}
		label := p.at.System
		if label == "" && p.at.frame > 0 {
			l.find(l.partingFinding(p))
			break
		}
		if label == "" && l.pinned[label] || l.benched[label] || label != "" && l.system(label).Builtin {
			break
		}
		if !l.pinned[label] {
			l.find(l.partingFinding(p))
		}
		// Without its Startup a sim has little left to check, so try to keep that.
		if p.at.frame == 0 && !l.pinned[label] {
			l.pinned[label] = true
		} else {
			delete(l.pinned, label)
			l.bench(label, "it does not repeat itself")
		}
		l.expect(repeatWork * len(l.Journal.Frames))
	}
	l.report.Caveats = append(l.report.Caveats, unrepeatable)
	return false, nil
}

// checkRegistration finds a sim that adds its systems in a different order each
// time, as when it ranges over a map.
func (l *lab) checkRegistration() (steady bool, err error) {
	for range 4 {
		r, err := startRun(l.ctx, l.Build, l.Journal)
		if err != nil {
			return false, err
		}
		for i, label := range l.survey.order {
			if i < len(r.order) && r.order[i] != label {
				f := about(Nondeterminism, Problem, l.system(label), spot{})
				f.Message = "the sim adds its systems in a different order each time it is built"
				f.Evidence = []string{fmt.Sprintf("%s had the place of %s in another run", r.order[i], label)}
				f.Remedy = "Add them in a fixed order, and not by ranging over a map."
				l.find(f)
				l.report.Caveats = append(l.report.Caveats, unrepeatable)
				return false, nil
			}
		}
	}
	return true, nil
}

// findParting runs the sim again, and returns nil if it goes as before each time.
func (l *lab) findParting() (*parting, error) {
	p, err := l.retraceUpTo(repeatWork)
	if p != nil && !l.survey.trace.isFineIn(p.at.frame) {
		// That only tells the frame. Should it not happen again, the system stays unknown.
		rough := &parting{at: spot{frame: p.at.frame}}
		l.survey.trace = trace{fine: true}
		if p, err = l.retraceUpTo(3 * repeatWork); p == nil {
			return rough, err
		}
	}
	if p == nil {
		return nil, err
	}
	return l.explain(p)
}

func (l *lab) retraceUpTo(times int) (p *parting, err error) {
	if l.survey.trace.hashes == nil {
		times++
	}
	for ; times > 0 && p == nil && err == nil; times-- {
		p, err = l.retrace()
	}
	return p, err
}

// retrace compares a fresh run with the trace. Without one, it makes one.
func (l *lab) retrace() (*parting, error) {
	r, err := l.rerun(l.Journal)
	if err != nil {
		return nil, err
	}
	known, own := l.survey.trace.hashes, trace{fine: l.survey.trace.fine}
	for frame := 0; ; {
		own.add(r)
		if last := len(own.hashes) - 1; known != nil && (last >= len(known) || known[last] != own.hashes[last]) {
			return &parting{at: spotOf(r.world), is: r.world}, nil
		}
		if r.reached(len(l.Journal.Frames)) {
			l.survey.trace = own
			return nil, nil
		}
		if err := r.step(); err != nil {
			return nil, err
		}
		if r.frame() > frame {
			frame++
			l.advance(1)
		}
	}
}

// explain gets hold of the other world of a parting. The trace has only its hash,
// so it takes further runs to the same position, hoping for one that differs there too.
func (l *lab) explain(p *parting) (*parting, error) {
	if p.at.frame == 0 && len(l.benched) == 0 {
		p.was = l.survey.startup[p.at.System]
		return p, nil
	}
	for range 4 {
		r, err := l.rerun(l.Journal)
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

func (l *lab) partingFinding(p *parting) Finding {
	f := Finding{
		Kind: Nondeterminism, Severity: Problem, view: viewAt(p.at),
		Message: "the sim is built differently each time", Frame: p.at.frame,
	}
	if p.at.frame > 0 {
		f.Message = "the sim does not always go the same way"
	}
	if p.at.System != "" {
		f = about(Nondeterminism, Problem, l.system(p.at.System), p.at)
		f.Message = p.at.System + " goes differently each time the sim is run"
	}
	f.Evidence = []string{fmt.Sprintf("two fresh runs with the same input part in %s", frameName(p.at.frame))}
	f.Remedy = "Take time from Time and random numbers from Rand, sort a map's keys before ranging over it, " +
		"and keep state in a Local or a resource, not in a global variable."
	if p.was == nil {
		return f
	}
	for change := range inspect.Diff(p.was, p.is) {
		if isAmbient(change.Path.Name) && change.Path.Entity == 0 {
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
