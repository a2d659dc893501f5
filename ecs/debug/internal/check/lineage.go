package check

import "github.com/ecs-sandbox/ecs-sandbox/ecs"

// A lineage knows entities by who spawned them. That stays the same from run to
// run, where ids do not.
type lineage struct {
	// born is in order of birth, and broods holds the same entities by system.
	born    []ecs.Entity
	broods  map[string][]ecs.Entity
	origins map[ecs.Entity]origin
}

// An origin says that an entity is the nth that a system has spawned.
type origin struct {
	system string
	nth    int
}

func newLineage() lineage {
	return lineage{broods: map[string][]ecs.Entity{}, origins: map[ecs.Entity]origin{}}
}

func (l *lineage) add(e ecs.Entity, system string) {
	l.origins[e] = origin{system, len(l.broods[system])}
	l.born, l.broods[system] = append(l.born, e), append(l.broods[system], e)
}

// counterpart returns the entity that is to this run what e is to another, or zero.
func (l *lineage) counterpart(other *lineage, e ecs.Entity) ecs.Entity {
	origin, spawned := other.origins[e]
	if !spawned {
		return e // It was there before Startup.
	}
	if brood := l.broods[origin.system]; origin.nth < len(brood) {
		return brood[origin.nth]
	}
	return 0
}
