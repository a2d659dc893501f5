package history

import (
	"fmt"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// An overrun is a turn that was stopped for taking too much time or memory. How far
// it got depended on the machine, so it is the one kind of step that is never run again.
type overrun struct {
	// from and to are the moments before and after it.
	from, to moment
	note     trace.Note
}

// An OverrunError says that a system was stopped for taking too much time or memory.
type OverrunError struct {
	// Note is the system's error.
	Note trace.Note
	// InPast is set if a move needed to run that turn again. Otherwise the turn has
	// just been taken, and the move has ended after it.
	InPast bool
}

func (e *OverrunError) Error() string {
	who := e.Note.System
	if source := e.Note.Source.String(); source != "" {
		who += " (" + source + ")"
	}
	if e.InPast {
		return fmt.Sprintf("%s was stopped in frame %d for taking too much time or memory, so that turn cannot be run again. "+
			"Go to a position before it, or fix the system", who, e.Note.At.Frame)
	}
	return fmt.Sprintf("%s in frame %d: %s", who, e.Note.At.Frame, e.Note.Text)
}

// overrunIn returns the error of a step whose system was stopped, or nil.
func overrunIn(step replay.Step) *OverrunError {
	for _, note := range step.Notes {
		if note.Kind == trace.Failed && note.Code == trace.Overran {
			return &OverrunError{Note: note}
		}
	}
	return nil
}

// overrunAfter returns the first overrun that begins at or after a moment.
func (p *replayer) overrunAfter(m moment) (overrun, bool) {
	i := sort.Search(len(p.overruns), func(i int) bool { return !p.overruns[i].from.Before(m) })
	if i == len(p.overruns) {
		return overrun{}, false
	}
	return p.overruns[i], true
}

// addOverrun notes that the step to the head was one, and keeps its result as a keyframe.
func (p *replayer) addOverrun(note trace.Note) {
	head := p.track.head
	p.overruns = append(p.overruns, overrun{p.track.previous(head), head, note})
	if p.archive.budget > 0 {
		p.addKeyframe()
	}
}

// checkableAfter returns the nearest moment, at or after m, against which a run
// can be checked. With an overrun in the way, there is none but m itself.
func (p *replayer) checkableAfter(m moment) moment {
	next := p.archive.nearestAfter(m, p.track.head)
	if o, ok := p.overrunAfter(m); ok && o.from.Before(next) {
		return m
	}
	return next
}

// repeatStep takes a runner one step over known history. It gets past an overrun
// only by restoring the keyframe of its result.
func (p *replayer) repeatStep(r *runner) (replay.Step, error) {
	if o, ok := p.overrunAfter(r.Moment()); ok && o.from == r.Moment() {
		result := p.archive.keyframes.find(o.to)
		if result == nil || r != p.runner || !p.canRestore(result) || !p.restore(*result) {
			return replay.Step{}, &OverrunError{o.note, true}
		}
		return replay.Step{World: r.World(), Notes: []trace.Note{o.note}}, nil
	}
	step := r.advance()
	if err := overrunIn(step); err != nil {
		r.stale = true
		return replay.Step{}, fmt.Errorf("the past could not be run again, perhaps because the machine is busy: %s", err.Error())
	}
	return step, nil
}
