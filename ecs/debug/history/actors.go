package history

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// ScanActors is [History.Scan], but divides a step in which observers ran. Each part is
// a Partial step that holds what one Observer did, or the system between two of them.
// Snapshots have no such parts, so this always runs the sim.
func (c *Cursor) ScanActors(ctx context.Context, from, to trace.Position, visit func(replay.Step)) error {
	start, end := c.momentAt(from), c.momentAt(to)
	if from == (trace.Position{}) {
		start = moment{}
	}
	row := c.currentRow()
	if row == nil || to != c.now.Position {
		return c.scanActors(ctx, start, end, visit)
	}
	// Within a system, history ends at the row on show.
	var err error
	if from != to {
		err = c.scanActors(ctx, start, c.previous(c.now), visit)
	}
	if err == nil {
		visit(replay.Step{World: row.after, Notes: row.notes, First: from == to})
	}
	return err
}

func (c *Cursor) scanActors(ctx context.Context, start, end moment, visit func(replay.Step)) error {
	var scanning *inspect.World // that of the runner, once it has reached the start
	var last moment
	var actor string
	c.past.onActor = func(r *runner, next string) {
		if r.World() != scanning {
			return
		}
		part := replay.Step{World: scanning, Notes: r.Notes(), Observer: actor}
		if r.Moment().Edits > last.Edits {
			part.Edit = &c.journal.Edits[last.Edits].Edit
		}
		visit(part)
		actor = next
	}
	defer func() { c.past.onActor = nil }()
	return c.past.replay(ctx, start, end, func(at moment, step replay.Step) bool {
		if at.Before(start) {
			return true
		}
		if at == start {
			step = replay.Step{World: step.World, First: true}
		}
		scanning, last, actor = step.World, at, ""
		visit(step)
		return true
	})
}

// CanRewind reports whether going back costs little, and not a run from the start.
func (c *Cursor) CanRewind() bool { return !c.past.opaque() }
