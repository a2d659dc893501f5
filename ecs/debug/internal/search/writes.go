package search

import (
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Write is a change to one value.
type Write struct {
	Found bool
	// At is the position just after it.
	At inspect.Position
	// By is a system's label, ByEdit or ByEngine.
	By string
	// Kind tells a plain change from one where the value came or went with its component or entity.
	Kind     inspect.ChangeKind
	Old, New inspect.Value
}

// LastWrites finds the latest change to each path, after the end of earliestFrame.
func LastWrites(ctx context.Context, h *history.Timeline, paths []inspect.Path, earliestFrame int) ([]Write, error) {
	found, err := findWrites(ctx, h, paths, 1, earliestFrame)
	if err != nil {
		return nil, err
	}
	writes := make([]Write, len(paths))
	for i := range found {
		copy(writes[i:], found[i])
	}
	return writes, nil
}

// RecentWrites finds up to count of the latest changes to a path, oldest first.
func RecentWrites(ctx context.Context, h *history.Timeline, path inspect.Path, count int) ([]Write, error) {
	found, err := findWrites(ctx, h, []inspect.Path{path}, count, Start)
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

// findWrites searches backwards, stretch by stretch, until each path has count writes.
func findWrites(ctx context.Context, h *history.Timeline, paths []inspect.Path, count, earliestFrame int) ([][]Write, error) {
	found := make([][]Write, len(paths))
	for _, stretch := range Stretches(h, earliestFrame) {
		var wanted []*writeLog
		for i, path := range paths {
			if missing := count - len(found[i]); missing > 0 {
				wanted = append(wanted, &writeLog{index: i, path: path, limit: missing})
			}
		}
		if len(wanted) == 0 {
			break
		}
		cells := cellsOf(wanted)
		err := h.Scan(ctx, stretch.From, stretch.To, func(step history.Step) bool {
			for _, c := range cells {
				c.follow(step)
			}
			return true
		})
		if err != nil {
			return nil, err
		}
		for _, log := range wanted {
			found[log.index] = append(log.writes, found[log.index]...)
		}
	}
	return found, nil
}

// A writeLog keeps the latest writes to one path within a stretch.
type writeLog struct {
	index, limit int
	path         inspect.Path
	writes       []Write
}

func (l *writeLog) add(write Write) {
	if len(l.writes) == l.limit {
		l.writes = slices.Delete(l.writes, 0, 1)
	}
	l.writes = append(l.writes, write)
}

// A cell is one component or resource, read once a step for all the paths into it.
type cell struct {
	path  inspect.Path
	logs  []*writeLog
	state cellState
}

type cellState struct {
	value          inspect.Value
	alive, present bool
}

func cellsOf(logs []*writeLog) (cells []*cell) {
	for _, log := range logs {
		path := inspect.Path{Entity: log.path.Entity, Name: log.path.Name}
		at := slices.IndexFunc(cells, func(c *cell) bool { return c.path.Entity == path.Entity && c.path.Name == path.Name })
		if at < 0 {
			at, cells = len(cells), append(cells, &cell{path: path})
		}
		cells[at].logs = append(cells[at].logs, log)
	}
	return cells
}

func (c *cell) follow(step history.Step) {
	was, now := c.state, cellState{alive: step.World.Valid(c.path.Entity)}
	now.value, now.present = expression.Read(step.World, c.path)
	c.state = now
	for _, log := range c.logs {
		if step.First {
			log.writes = nil
			continue
		}
		before, had := was.within(log.path.Fields)
		after, has := now.within(log.path.Fields)
		if had != has || !before.Equal(after) {
			log.add(Write{true, step.World.Position(), AuthorOf(c.path, step), was.changeTo(now), before, after})
		}
	}
}

func (s cellState) within(fields []string) (inspect.Value, bool) {
	v, found := expression.Within(s.value, fields)
	return v, found && s.present
}

func (s cellState) changeTo(now cellState) inspect.ChangeKind {
	switch {
	case now.alive && !s.alive:
		return inspect.EntitySpawned
	case s.alive && !now.alive:
		return inspect.EntityDespawned
	case now.present && !s.present:
		return inspect.ComponentInserted
	case s.present && !now.present:
		return inspect.ComponentRemoved
	}
	return inspect.ValueChanged
}
