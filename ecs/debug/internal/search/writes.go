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
	writes := make([]Write, len(paths))
	for _, stretch := range Stretches(h, earliestFrame) {
		cells := cellsOf(paths, writes)
		if len(cells) == 0 {
			break
		}
		err := h.Scan(ctx, stretch.From, stretch.To, func(step history.Step) bool {
			for _, c := range cells {
				c.follow(step, paths, writes)
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	return writes, nil
}

// A cell is one component or resource, read once a step for all the paths into it.
type cell struct {
	path   inspect.Path
	wanted []int // indexes of paths
	state  cellState
}

type cellState struct {
	value          inspect.Value
	alive, present bool
}

// cellsOf groups the paths whose write has not been found yet.
func cellsOf(paths []inspect.Path, writes []Write) (cells []*cell) {
	for i, path := range paths {
		if writes[i].Found {
			continue
		}
		at := slices.IndexFunc(cells, func(c *cell) bool { return c.path.Entity == path.Entity && c.path.Name == path.Name })
		if at < 0 {
			at, cells = len(cells), append(cells, &cell{path: inspect.Path{Entity: path.Entity, Name: path.Name}})
		}
		cells[at].wanted = append(cells[at].wanted, i)
	}
	return cells
}

func (c *cell) follow(step history.Step, paths []inspect.Path, writes []Write) {
	was, now := c.state, cellState{alive: step.World.Valid(c.path.Entity)}
	now.value, now.present = expression.Read(step.World, c.path)
	if c.state = now; step.First {
		for _, i := range c.wanted {
			writes[i] = Write{}
		}
		return
	}
	if was.present == now.present && was.value.Equal(now.value) {
		return
	}
	kind := was.changeTo(now)
	for _, i := range c.wanted {
		before, had := expression.Within(was.value, paths[i].Fields)
		after, has := expression.Within(now.value, paths[i].Fields)
		if had, has = had && was.present, has && now.present; had != has || !before.Equal(after) {
			writes[i] = Write{true, step.World.Position(), AuthorOf(c.path, step), kind, before, after}
		}
	}
}

func (was cellState) changeTo(now cellState) inspect.ChangeKind {
	switch {
	case now.alive && !was.alive:
		return inspect.EntitySpawned
	case was.alive && !now.alive:
		return inspect.EntityDespawned
	case now.present && !was.present:
		return inspect.ComponentInserted
	case was.present && !now.present:
		return inspect.ComponentRemoved
	}
	return inspect.ValueChanged
}
