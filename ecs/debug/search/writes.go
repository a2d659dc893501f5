package search

import (
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Write is a change to one value.
type Write struct {
	Found bool
	Path  inspect.Path
	// At is the position just after it.
	At trace.Position
	Author
	// ByHand is set if it is the work of an edit, or of an observer that an edit has set off.
	ByHand bool
	// Kind tells a plain change from one where the value came or went with its component or entity.
	Kind     inspect.ChangeKind
	Old, New value.Value
	// Statement is the one of a script that made it, once [FindStatements] has looked. It stays zero for any other author.
	Statement trace.Statement
}

// LastWrites finds the latest change to each path.
func LastWrites(ctx context.Context, h *history.History, paths []inspect.Path) ([]Write, error) {
	return lastWrites(ctx, byActors(h), withoutSteady(h, h.Stretches(Start), paths), paths)
}

// recentFrames is how far back QuickWrites looks at most.
const recentFrames = 300

// QuickWrites is LastWrites as far as it never runs the sim from the start.
func QuickWrites(ctx context.Context, h *history.History, paths []inspect.Path) ([]Write, error) {
	earliest, scan := h.Position().Frame-h.CheapFrames(recentFrames), bySteps(h)
	if earliest <= 0 {
		earliest = Start
	}
	if h.CanRewind() {
		scan = byActors(h)
	}
	return lastWrites(ctx, scan, withoutSteady(h, h.Stretches(earliest), paths), paths)
}

func lastWrites(ctx context.Context, scan scanner, stretches []history.Stretch, paths []inspect.Path) ([]Write, error) {
	found, err := findWrites(ctx, scan, stretches, paths, 1)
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
func RecentWrites(ctx context.Context, h *history.History, path inspect.Path, count int) ([]Write, error) {
	paths := []inspect.Path{path}
	found, err := findWrites(ctx, byActors(h), withoutSteady(h, h.Stretches(Start), paths), paths, count)
	return slices.Concat(found...), err
}

// withoutSteady leaves out the stretches in which none of the paths can have been written.
func withoutSteady(h *history.History, stretches []history.Stretch, paths []inspect.Path) []history.Stretch {
	return slices.DeleteFunc(stretches, func(stretch history.Stretch) bool {
		return !slices.ContainsFunc(paths, func(path inspect.Path) bool { return !h.IsSteady(path, stretch) })
	})
}

// findWrites searches backwards, stretch by stretch, until each path has count writes.
func findWrites(ctx context.Context, scan scanner, stretches []history.Stretch, paths []inspect.Path, count int) ([][]Write, error) {
	found := make([][]Write, len(paths))
	for _, stretch := range stretches {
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
		err := scan(ctx, stretch, func(step replay.Step) {
			for _, c := range cells {
				c.follow(step)
			}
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
	// onlyLife is set if nothing counts but the entity's spawn and despawn.
	onlyLife bool
	writes   []Write
}

func (l *writeLog) add(write Write) {
	if len(l.writes) == l.limit {
		l.writes = slices.Delete(l.writes, 0, 1)
	}
	l.writes = append(l.writes, write)
}

// A cell is a part of one component or resource, read once a step for all the paths into it.
type cell struct {
	// path leads as far as those have their fields in common.
	path  inspect.Path
	logs  []*writeLog
	state cellState
}

type cellState struct {
	value value.Value
	// present is set if the component or resource is there, and found if the value within it is too.
	alive, present, found bool
}

func cellsOf(logs []*writeLog) (cells []*cell) {
	for _, log := range logs {
		path := log.path
		at := slices.IndexFunc(cells, func(c *cell) bool { return c.path.Entity == path.Entity && c.path.Name == path.Name })
		if at < 0 {
			at, cells = len(cells), append(cells, &cell{path: path})
		}
		cells[at].path.Fields = commonPrefix(cells[at].path.Fields, path.Fields)
		cells[at].logs = append(cells[at].logs, log)
	}
	return cells
}

func (c *cell) follow(step replay.Step) {
	was, now := c.state, cellState{alive: step.World.Valid(c.path.Entity)}
	now.value, now.found = expression.Read(step.World, c.path)
	now.present = now.found || expression.Has(step.World, c.path)
	c.state = now
	for _, log := range c.logs {
		if step.First {
			log.writes = nil
			continue
		}
		fields := log.path.Fields[len(c.path.Fields):]
		before, had := was.within(fields)
		after, has := now.within(fields)
		if had != has || !log.onlyLife && !before.Equal(after) {
			log.add(Write{
				Found: true, Path: log.path, At: step.World.Position(), Author: AuthorOf(c.path, step), ByHand: step.Edit != nil,
				Kind: was.changeTo(now), Old: before, New: after,
			})
		}
	}
}

func (s cellState) within(fields []string) (value.Value, bool) {
	v, found := expression.Within(s.value, fields)
	return v, found && s.found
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
