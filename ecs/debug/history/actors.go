package history

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file scans history more finely than by steps. Snapshots have no such parts, so it always runs the sim.

// An actorScan divides each step into what each observer did, and the system between two of them.
type actorScan struct {
	visit func(replay.Step)
	// acts may be nil.
	acts func(*inspect.World, trace.Statement)

	// running is the runner's world, once it has reached the start.
	running *inspect.World
	last    moment
	actor   string
}

// ScanActors is [Cursor.Scan], but shows visit each part of a step in which observers ran. Unless acts is
// nil, it is told in between which statement of a script acts from then on, and may read the running world.
func (c *Cursor) ScanActors(ctx context.Context, stretch Stretch, visit func(replay.Step), acts func(*inspect.World, trace.Statement)) error {
	defer c.past.search()()
	start, end := c.momentAt(stretch.From), c.momentAt(stretch.To)
	if stretch.From == (trace.Position{}) {
		start = moment{}
	}
	scan := &actorScan{visit: visit, acts: acts}
	// Within a system, history ends at the point on show. A capture tells when the turn has passed that.
	upToPoint := &capture{}
	if c.point != nil && stretch.To == c.now.Position {
		if stretch.From == stretch.To {
			visit(replay.Step{World: c.point.world, First: true})
			return nil
		}
		here := c.Within()
		end, upToPoint.request = c.now, request{from: c.previous(c.now), unit: here.Unit, wanted: here.Index}
		if acts != nil {
			upToPoint.acts = scan.tell
		}
		defer c.past.captureInto(upToPoint)()
	}
	c.past.onActor = func(r *runner, next string) {
		if r.World() == scan.running && !upToPoint.hasPassedWanted() {
			scan.endPart(r, next)
		}
	}
	defer func() { c.past.onActor = nil }()
	if acts != nil {
		defer c.WatchLines(scan.watch)()
	}
	return c.past.replay(ctx, start, end, func(at moment, step replay.Step) bool {
		switch {
		case at.Before(start):
			return true
		case at == start:
			upToPoint.points = nil
			step = replay.Step{World: step.World, First: true}
		case at == end && upToPoint.hasPassedWanted():
			step = replay.Step{World: c.point.world, Notes: c.point.notes, Observer: scan.actor}
		}
		scan.running, scan.last, scan.actor = step.World, at, ""
		visit(step)
		return true
	})
}

func (s *actorScan) endPart(r *runner, next string) {
	part := replay.Step{World: s.running, Notes: r.Notes(), Observer: s.actor}
	if r.Moment().Edits > s.last.Edits {
		part.Edit = &r.track.journal.Edits[s.last.Edits].Edit
	}
	s.visit(part)
	s.actor = next
}

func (s *actorScan) watch(running *inspect.World) *trace.LineWatch {
	if running != s.running {
		return nil
	}
	return &trace.LineWatch{Acts: s.tell}
}

func (s *actorScan) tell(next trace.Statement) { s.acts(s.running, next) }
