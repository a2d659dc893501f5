package check

import (
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A lineage knows entities by who spawned them. That stays the same from run to
// run, where ids do not.
type lineage struct {
	// born is in order of birth, and spawnedBy holds the same entities by system.
	born      []ecs.Entity
	spawnedBy map[string][]ecs.Entity
	origins   map[ecs.Entity]origin
}

// An origin says that an entity is the nth that a system has spawned.
type origin struct {
	system string
	nth    int
}

func newLineage() lineage {
	return lineage{spawnedBy: map[string][]ecs.Entity{}, origins: map[ecs.Entity]origin{}}
}

func (l *lineage) add(e ecs.Entity, system string) {
	l.origins[e] = origin{system, len(l.spawnedBy[system])}
	l.born, l.spawnedBy[system] = append(l.born, e), append(l.spawnedBy[system], e)
}

// counterpart returns the entity that is to this run what e is to another, or zero.
func (l *lineage) counterpart(other *lineage, e ecs.Entity) ecs.Entity {
	origin, known := other.origins[e]
	if !known {
		return e // It was there before Startup.
	}
	if spawned := l.spawnedBy[origin.system]; origin.nth < len(spawned) {
		return spawned[origin.nth]
	}
	return 0
}

func (l *lineage) clone() lineage {
	return lineage{slices.Clip(l.born), cloneLists(l.spawnedBy), maps.Clone(l.origins)}
}
