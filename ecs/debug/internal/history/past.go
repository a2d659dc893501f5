package history

import (
	"context"
	"errors"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file gets at moments that have been run before.

// leaveHead keeps the head before the runner goes elsewhere, to come back to and
// to check the past against.
func (t *Timeline) leaveHead() {
	if !t.runner.isAt(t.head) {
		return
	}
	t.keyframe()
	if t.view == t.runner.app.World() {
		t.view = t.archive.snapshot(t.view)
	}
}

func (t *Timeline) keyframe() {
	t.archive.addKeyframe(t.head, t.runner.app.World(), t.opaque, t.journalBytes())
}

// look returns the world at a moment. With notes, it is a shot that has them.
func (t *Timeline) look(ctx context.Context, m moment, withNotes bool) (shot, error) {
	if s := t.archive.window.find(m); s != nil {
		return *s, nil
	}
	if s := t.archive.keyframes.find(m); s != nil && (!withNotes || m == moment{}) {
		return *s, nil
	}
	t.leaveHead()
	from := t.previous(m)
	var found shot
	frames := t.windowFrames()
	if !t.opaque {
		// Shots further away are cheaper to take again than to keep in order.
		t.archive.sift(func(s *shot) bool { return distance(s.at.Frame, m.Frame) <= frames })
	}
	err := t.replay(ctx, from, t.archive.nearestAfter(m, t.head), func(r *runner, step Step) bool {
		at := r.moment()
		if at == m {
			found = shot{at: m, world: t.archive.snapshot(step.World), notes: slices.Clone(step.Notes)}
			step.World = found.world
		}
		if !step.First && (at == from || t.worthKeeping(at, m, frames)) {
			t.archive.remember(at, step, m, true)
		}
		return true
	})
	t.archive.conclude(err == nil)
	return found, err
}

// previous returns the moment before m.
func (t *Timeline) previous(m moment) moment {
	if m.edits > 0 && t.journal.Edits[m.edits-1].At == m.Position {
		return moment{m.Position, m.edits - 1}
	}
	return t.momentAt(t.Before(m.Position))
}

// windowFrames is how many frames, either side of a position, the window should hold.
func (t *Timeline) windowFrames() int {
	if t.opaque {
		return min(600, t.archive.reach()/4, mostInWindow/2/max(1, t.turns(t.head.Frame)))
	}
	return min(4*keyframeInterval, t.archive.reach()/2)
}

// worthKeeping reports whether the next steps from focus are likely to need a moment.
func (t *Timeline) worthKeeping(m, focus moment, frames int) bool {
	switch {
	case m.Frame == focus.Frame && distance(m.Turn, focus.Turn) <= frames:
		return true
	case distance(m.Frame, focus.Frame) > frames:
		return false
	}
	return t.opaque || m.Turn == t.turns(m.Frame)
}

func distance(a, b int) int { return max(a-b, b-a) }

// replay runs known history again, from no later than one moment up to another,
// and shows visit each step. If a keyframe turns out not to hold all of the sim's
// state, it starts over with a fresh App, so visit may see steps twice.
func (t *Timeline) replay(ctx context.Context, from, to moment, visit func(*runner, Step) bool) error {
	t.leaveHead()
	if t.opaque && !t.runner.leadsTo(from) {
		return t.replayAfresh(ctx, from, to, visit)
	}
	err := t.prove(ctx)
	if err == nil {
		err = t.replayFromShot(ctx, from, to, visit)
	}
	if _, diverged := errors.AsType[*divergence](err); !diverged {
		return err
	}
	t.runner.lost = true
	t.archive.conclude(false)
	return t.replayAfresh(ctx, from, to, visit)
}

func (t *Timeline) replayFromShot(ctx context.Context, from, to moment, visit func(*runner, Step) bool) error {
	r := t.runner
	if start := t.archive.nearestBefore(from); !t.opaque && (!r.leadsTo(from) || r.moment().before(start.at)) {
		if err := r.restore(start); err != nil {
			return err
		}
		t.archive.latest = start.world
	}
	return t.follow(ctx, r, from, to, visit)
}

// prove runs the latest frames again before keyframes are first relied on. A sim
// that counts in a global variable gives itself away here, and not by going wrong later.
func (t *Timeline) prove(ctx context.Context) error {
	const frames = 8
	if t.opaque || t.proven {
		return nil
	}
	from := moment{}
	if t.head.Frame >= frames {
		from = t.momentAt(t.EndOf(t.head.Frame - frames))
	}
	err := t.replayFromShot(ctx, from, t.head, seeNothing)
	t.proven = err == nil && t.head.Frame >= frames
	return err
}

func seeNothing(*runner, Step) bool { return true }

func (t *Timeline) follow(ctx context.Context, r *runner, from, to moment, visit func(*runner, Step) bool) error {
	if r.moment() == from && !visit(r, Step{World: r.app.World(), First: true}) {
		return nil
	}
	return t.rerun(ctx, r, to, func(step Step) bool { return visit(r, step) })
}

// replayAfresh is replay with a new App. The old one stays until the new one has
// agreed with history, so that a sim that cannot repeat itself can still go on.
func (t *Timeline) replayAfresh(ctx context.Context, from, to moment, visit func(*runner, Step) bool) error {
	fresh, err := t.build()
	if err != nil {
		return err
	}
	// State that is in no closure is global, so the new App has just taken it over.
	t.runner.lost = t.runner.lost || !fresh.app.Opaque()
	t.running.Store(fresh.app)
	defer func() { t.running.Store(t.runner.app) }()
	err = t.follow(ctx, fresh, from, to, visit)
	if diverged, ok := errors.AsType[*divergence](err); ok {
		t.unrepeatable = true
		return t.explain(ctx, diverged, fresh.app.World())
	}
	if err == nil {
		// Keyframes belong to the App that they were taken from.
		t.runner, t.opaque = fresh, true
	}
	return err
}

// resume brings the runner to the moment on show, ready to go on from there.
func (t *Timeline) resume(ctx context.Context) error {
	if t.runner.isAt(t.now) {
		return nil
	}
	// A proof that was cancelled may have moved a global on, so even the head needs
	// one. But a sim that can never repeat itself is allowed to go on from there.
	excused := func() bool { return t.unrepeatable && t.now == t.head }
	if !t.opaque && !t.proven && !excused() {
		if err := t.replay(ctx, t.head, t.head, seeNothing); err != nil && !excused() {
			return err
		}
	}
	here := shot{at: t.now, world: t.view}
	if !t.opaque {
		t.leaveHead()
		return t.runner.restore(here)
	}
	t.archive.addHash(here)
	return t.replay(ctx, t.now, t.now, seeNothing)
}

// seek goes to a position that has been run. After an error it has not moved.
func (t *Timeline) seek(ctx context.Context, m moment) error {
	switch {
	case m == t.now:
	case m == t.head && t.runner.isAt(m):
		t.view = t.runner.app.World()
	default:
		s, err := t.look(ctx, m, false)
		if err != nil {
			return err
		}
		t.leaveHead()
		t.view = s.world
	}
	t.now = m
	return nil
}

// An Activity is what one system did in its turn.
type Activity struct {
	// Before and After are snapshots, to compare with inspect.Diff.
	Before, After *inspect.World
	Notes         []inspect.Note
}

// Activity returns what the system just before the timeline's position did.
// Edits made since are no part of it.
func (t *Timeline) Activity(ctx context.Context) (Activity, error) {
	after, err := t.look(ctx, t.arrivalAt(t.now.Position), true)
	if err != nil || t.now.Position == (inspect.Position{}) {
		return Activity{Before: after.world, After: after.world}, err
	}
	before, err := t.look(ctx, t.momentAt(t.Before(t.now.Position)), false)
	return Activity{before.world, after.world, after.notes}, err
}
