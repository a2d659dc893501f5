package history

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// This file runs known history again, and checks that it goes the same way.

// A visitor is shown each step with the moment that it led to, until it returns false.
type visitor func(moment, replay.Step) bool

func visitNothing(moment, replay.Step) bool { return true }

// replay runs known history again, from no later than one moment up to another.
// If a keyframe turns out not to hold all of the sim's state, it starts over with
// a fresh App, so visit may see steps twice.
func (p *replayer) replay(ctx context.Context, from, to moment, visit visitor) error {
	p.leaveHead()
	err := p.prove(ctx)
	if err == nil {
		err = p.replayFromSnapshot(ctx, from, to, visit)
	}
	diverged, _ := errors.AsType[*divergence](err)
	if diverged == nil && !errors.Is(err, errOutOfReach) {
		return err
	}
	if diverged != nil {
		p.runner.stale = true
		p.archive.confirmWindow(false)
	}
	err = p.replayAfresh(ctx, from, to, visit)
	if diverged != nil && err == nil {
		p.disproven, p.obstacle = true, "it went differently when run again from a keyframe, so it keeps some state outside the world"
	}
	return err
}

var errOutOfReach = errors.New("neither the runner nor a snapshot leads there")

// replayFromSnapshot restores the nearest snapshot, unless the runner is nearer.
func (p *replayer) replayFromSnapshot(ctx context.Context, from, to moment, visit visitor) error {
	r := p.runner
	start, found := p.archive.nearestRestorable(from)
	// For the very start a fresh App is as good, and lets an opaque sim keep its head meanwhile.
	found = found && p.canRestore(&start) && (!p.opaque() || start.at != moment{})
	if found && (!r.leadsTo(from) || r.Moment().Before(start.at)) {
		p.restore(start)
	}
	if !r.leadsTo(from) {
		return errOutOfReach
	}
	return p.rerun(ctx, r, from, to, visit)
}

// restore reports whether it has worked. If not, the App is in no state to be used again.
func (p *replayer) restore(s snapshot) bool {
	err := p.runner.restore(s)
	if err != nil {
		p.disproven, p.obstacle = true, err.Error()
	}
	p.archive.latest = s.world
	return err == nil
}

// needsProof is false for a script, because its host knows whether a keyframe holds all its state.
func (p *replayer) needsProof() bool { return !p.proven && !p.disproven && !p.runner.App().Opaque() }

// prove runs the latest frames again before history first relies on keyframes. If a sim
// counts in a global variable, that shows here, before it can lead to a wrong world.
func (p *replayer) prove(ctx context.Context) error {
	const frames = 8
	if !p.needsProof() {
		return nil
	}
	from, head := moment{}, p.track.head
	if head.Frame >= frames {
		from = p.track.momentAt(p.track.EndOf(head.Frame - frames))
	}
	err := p.replayFromSnapshot(ctx, from, head, visitNothing)
	p.proven = err == nil && head.Frame >= frames
	return err
}

// replayAfresh is replay with a new App. The old one stays until the new one has
// agreed with history, so that a sim that cannot repeat itself can still go on.
func (p *replayer) replayAfresh(ctx context.Context, from, to moment, visit visitor) error {
	fresh, err := p.newRunner()
	if err != nil {
		return err
	}
	// If a Go sim keeps its hidden state in global variables, building the new App may have reset them.
	p.runner.stale = p.runner.stale || !fresh.App().Opaque()
	p.progress.runner.Store(fresh.Runner)
	defer func() { p.progress.runner.Store(p.runner.Runner) }()
	err = p.rerun(ctx, fresh, from, to, visit)
	if diverged, ok := errors.AsType[*divergence](err); ok {
		p.unrepeatable = true
		return diverged.explain(ctx, p.runContext, fresh.World())
	}
	if err == nil {
		p.runner = fresh
	}
	return err
}

// rerun takes a runner over known history up to a moment. Wherever the archive
// knows the hash, it must be the same again. If the runner stands at from, visit
// is first shown its world there.
func (p *replayer) rerun(ctx context.Context, r *runner, from, to moment, visit visitor) error {
	agreed := r.Moment()
	if agreed == from && !visit(from, replay.Step{World: r.World(), First: true}) {
		return nil
	}
	p.progress.begin(to.Frame - agreed.Frame)
	defer p.progress.end()
	check := p.archive.checkpointAfter(agreed, to)
	for r.Moment().Before(to) {
		if err := ctx.Err(); err != nil {
			return err
		}
		step, err := p.repeatStep(r)
		if err != nil {
			return err
		}
		if check != nil && !r.Moment().Before(check.at) {
			if r.Moment() != check.at || step.World.Hash() != check.sum() {
				return &divergence{agreed, *check}
			}
			agreed = check.at
			check = p.archive.checkpointAfter(agreed, to)
		}
		if !visit(r.Moment(), step) {
			break
		}
	}
	return nil
}

// resume brings the runner to the moment on show, ready to go on from there.
func (p *replayer) resume(ctx context.Context, now moment) error {
	if p.runner.isAt(now) {
		return nil
	}
	// A cancelled proof may have changed a global variable, so the proof is needed even at
	// the head. But a sim that cannot repeat itself at all may go on from the head without one.
	head := p.track.head
	excused := func() bool { return p.unrepeatable && now == head }
	if p.needsProof() && !excused() {
		if err := p.replay(ctx, head, head, visitNothing); err != nil && !excused() {
			return err
		}
	}
	here := snapshot{at: now, world: p.shown, app: p.runner.App()}
	if p.canRestore(&here) {
		p.leaveHead()
		if p.restore(here) {
			return nil
		}
	}
	p.archive.addHash(here)
	return p.replay(ctx, now, now, visitNothing)
}
