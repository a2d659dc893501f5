package history

import (
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A replayer gets the world at any moment that has been run. This file decides
// what to keep for that, and replay.go runs the sim again for the rest.
type replayer struct {
	*runContext
	runner  *runner
	archive archive
	// shown is the world on show: a snapshot, or the runner's own while that stands at the head.
	shown *inspect.World
	// nextKeyframe is the frame at whose end one is due.
	nextKeyframe int
	// otherBytes is the part of the budget that neither the track nor the archive takes.
	otherBytes int
	overruns   []overrun

	// obstacle says why the latest keyframe cannot be restored, or is "".
	obstacle string
	// proven is set once running again from a keyframe has given the same result,
	// and disproven once it has given another.
	proven, disproven bool
	// unrepeatable is set once even a fresh run has gone differently.
	unrepeatable bool
}

// start takes over a runner that stands at the very start.
func (p *replayer) start(r *runner, budget int) {
	p.runContext, p.runner, p.archive.budget = r.runContext, r, budget
	p.progress.runner.Store(r.Runner)
	p.showRunner()
	p.addKeyframe()
}

// opaque reports whether the sim has state that keyframes do not hold.
func (p *replayer) opaque() bool { return p.obstacle != "" }

func (p *replayer) canRestore(s *snapshot) bool { return !p.disproven && s.restorable() }

func (p *replayer) usedBytes() int { return p.archive.bytes + p.track.bytes() + p.otherBytes }

func (p *replayer) showRunner() { p.shown = p.runner.World() }

// show puts the world of a moment on show. After an error, the world on show is unchanged.
func (p *replayer) show(ctx context.Context, m moment) error {
	if m == p.track.head && p.runner.isAt(m) {
		p.showRunner()
		return nil
	}
	s, err := p.look(ctx, m)
	if err != nil {
		return err
	}
	p.leaveHead()
	p.shown = s.world
	return nil
}

// look returns a snapshot of a moment.
func (p *replayer) look(ctx context.Context, m moment) (snapshot, error) {
	if s := p.archive.keyframes.find(m); s != nil && p.archive.window.find(m) == nil {
		return *s, nil
	}
	return p.lookWithNotes(ctx, m)
}

// lookWithNotes returns a snapshot of a moment that has the notes of the step before it.
func (p *replayer) lookWithNotes(ctx context.Context, m moment) (snapshot, error) {
	if s := p.archive.window.find(m); s != nil {
		return *s, nil
	}
	if m == (moment{}) {
		return p.archive.keyframes[0], nil
	}
	p.leaveHead()
	from, frames := p.track.previous(m), p.windowFrames()
	if !p.opaque() {
		// Snapshots further away are cheaper to take again than to keep in order.
		p.archive.filterWindow(func(s *snapshot) bool { return distance(s.at.Frame, m.Frame) <= frames })
	}
	var found snapshot
	err := p.replay(ctx, from, p.checkableAfter(m), func(at moment, step replay.Step) bool {
		s := unfrozen(at, step.World, step.Notes)
		if at == m {
			s.world, s.notes = p.archive.freeze(s.world), slices.Clone(s.notes)
			found = s
		}
		if !step.First && (at == from || p.worthKeeping(at, m, frames)) {
			s.unconfirmed = true
			p.archive.addToWindow(s, m)
		}
		return true
	})
	p.archive.confirmWindow(err == nil)
	return found, err
}

// windowFrames is how many frames, either side of a position, the window should hold.
func (p *replayer) windowFrames() int {
	if p.opaque() {
		return min(600, p.archive.capacity()/4, maxInWindow/2/max(1, p.track.turns(p.track.head.Frame)))
	}
	return min(3*keyframeInterval, p.archive.capacity()/2)
}

// worthKeeping reports whether the next steps from focus are likely to need a moment.
func (p *replayer) worthKeeping(m, focus moment, frames int) bool {
	switch {
	case m.Frame == focus.Frame && distance(m.Turn, focus.Turn) <= frames:
		return true
	case distance(m.Frame, focus.Frame) > frames:
		return false
	}
	// A script goes on only from keyframes, so recomputing a step within a nearby frame would be slow.
	return m.Turn == p.track.turns(m.Frame) || p.opaque() || p.runner.App().Opaque() && distance(m.Frame, focus.Frame) <= nearFrames
}

const nearFrames = 10

func distance(a, b int) int { return max(a-b, b-a) }

// maxKeptEntities is the size of world up to which a snapshot after every system
// leaves time to play.
const maxKeptEntities = 2000

// keepsEveryStep reports whether the next step of a move that ends in lastFrame
// belongs in the window. An opaque sim keeps all the steps of a move's last frames.
func (p *replayer) keepsEveryStep(lastFrame int) bool {
	return p.archive.budget > 0 && p.opaque() && p.shown.Count() <= maxKeptEntities && p.track.head.Frame+p.windowFrames() >= lastFrame
}

const (
	// keyframeInterval is in frames, for a small world.
	keyframeInterval = 45
	// Each further heavyKeyframe bytes add another interval, to keep history cheap.
	heavyKeyframe = 4 << 20
)

// archiveHead keeps the step that has just led to the head: in the window if
// asked, and as a keyframe if one is due.
func (p *replayer) archiveHead(step replay.Step, inWindow bool) {
	head := p.track.head
	if p.archive.budget < 0 {
		return
	}
	if inWindow {
		p.archive.addToWindow(unfrozen(head, step.World, step.Notes), head)
	}
	if step.Edit != nil && step.Edit.Op == replay.ChangeCode {
		p.addKeyframe()
	}
	if step.Edit == nil && head.Frame >= p.nextKeyframe && step.World.FrameEnded() {
		p.addKeyframe()
		p.nextKeyframe = head.Frame + keyframeInterval*min(20, 1+p.archive.keyframeBytes/heavyKeyframe)
	}
}

// nearbyFrames is how far before a turn a keyframe is left. That serves a few frames of steps backwards.
const nearbyFrames = 2

// replayTurn runs one turn again, and on to where it can be checked. A script goes on only from keyframes, so
// this leaves one close by for the turns around it. BenchmarkRatioAStepByLine measures the gain.
func (p *replayer) replayTurn(ctx context.Context, from, to moment) error {
	var nearby snapshot
	stop := p.track.momentAt(p.track.EndOf(max(0, from.Frame-nearbyFrames)))
	err := p.replay(ctx, from, p.checkableAfter(to), func(at moment, step replay.Step) bool {
		if app := (*inspect.App)((*core.World)(step.World).App()); at == stop && !step.First && app.Opaque() && !p.opaque() {
			nearby = snapshot{at: at, world: app.Keyframe(p.archive.latest), app: app}
		}
		return true
	})
	if err == nil && nearby.world != nil && nearby.at != (moment{}) {
		p.archive.setNearby(nearby)
	}
	return err
}

// keepHead puts the head in the window, if the runner still has the notes that led there.
func (p *replayer) keepHead() {
	if r, head := p.runner, p.track.head; p.archive.budget > 0 && r.isAt(head) && r.knowsNotes {
		p.archive.addToWindow(unfrozen(head, r.World(), r.Notes()), head)
	}
}

// leaveHead keeps the head before the runner goes elsewhere, to come back to and
// to check the past against.
func (p *replayer) leaveHead() {
	if !p.runner.isAt(p.track.head) {
		return
	}
	p.addKeyframe()
	if p.shown == p.runner.World() {
		p.shown = p.archive.freeze(p.shown)
	}
}

// addKeyframe keeps the runner's world, which must be the head's.
func (p *replayer) addKeyframe() {
	app := p.runner.App()
	p.archive.reserved = p.track.bytes() + p.otherBytes
	p.archive.addKeyframe(unfrozen(p.track.head, app.World(), nil), func(previous *inspect.World) *inspect.World {
		keyframe := app.Keyframe(previous)
		if !p.disproven {
			p.obstacle = keyframe.WhyNotRestorable()
		}
		return keyframe
	}, p.opaque())
}

// dropAfter forgets what it has kept of a future that is gone.
func (p *replayer) dropAfter(m moment) {
	p.nextKeyframe = min(p.nextKeyframe, m.Frame+keyframeInterval)
	p.archive.dropAfter(m)
	p.overruns = slices.DeleteFunc(p.overruns, func(o overrun) bool { return m.Before(o.to) })
}

// abandonRunnerAfter is for a new head that the runner has not been brought to.
// The world on show becomes its keyframe.
func (p *replayer) abandonRunnerAfter(head moment) {
	if head.Before(p.runner.Moment()) {
		p.runner.stale = true
	}
	p.archive.addKeyframe(snapshot{at: head, world: p.shown, app: p.runner.App()}, p.shown.Snapshot, p.opaque())
}
