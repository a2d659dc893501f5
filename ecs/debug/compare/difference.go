package compare

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// firstDifference says how a world of the new future first differs from the old future's.
func (f *Futures) firstDifference(now *inspect.World) string {
	old := f.old.World()
	first := describeFirst(old, now, search.Changes(old, now))
	if first == "" || !f.otherCode {
		return first
	}
	// Under other code the same id may be another entity, so the difference may not be real.
	pairs := f.history.Counterparts(now, f.old)
	if len(pairs) < min(old.Count(), now.Count()) {
		return fmt.Sprintf("frame %d: the new code does not spawn the same entities as the old", now.Position().Frame)
	}
	return describeFirst(old, now, slices.Values(pairedChanges(old, now, pairs)))
}

// describeFirst passes over a WorldTransform if it can, since that only follows from the rest.
func describeFirst(old, now *inspect.World, changes iter.Seq[inspect.Change]) (first string) {
	for change := range changes {
		derived := change.Path.Name == "WorldTransform"
		if !derived || first == "" {
			first = fmt.Sprintf("frame %d: %s", now.Position().Frame, describe(old, now, change))
		}
		if !derived {
			break
		}
	}
	return first
}

func describe(old, now *inspect.World, change inspect.Change) string {
	switch change.Kind {
	case inspect.ComponentInserted:
		return now.Spell(change.Path) + " is only in the new future"
	case inspect.ComponentRemoved:
		return now.Spell(change.Path) + " is only in the old future"
	case inspect.EntitySpawned:
		return now.Label(change.Path.Entity) + " is only in the new future"
	case inspect.EntityDespawned:
		return old.Label(change.Path.Entity) + " is only in the old future"
	}
	was, is := change.Old.Contrast(change.New)
	return fmt.Sprintf("%s is %.60s, and was %.60s in the old future", now.Spell(change.Path), is, was)
}

// pairedChanges is search.Changes for two worlds whose entities have other ids. pairs
// maps the new ids to the old. Of each component it gives only the first difference.
func pairedChanges(old, now *inspect.World, pairs map[ecs.Entity]ecs.Entity) (changes []inspect.Change) {
	newIDs := map[ecs.Entity]ecs.Entity{}
	for e, was := range pairs {
		newIDs[was] = e
	}
	for e := range now.Entities(0) {
		if pairs[e] == 0 {
			return []inspect.Change{{Kind: inspect.EntitySpawned, Path: inspect.Path{Entity: e}}}
		}
	}
	for e := range old.Entities(0) {
		if newIDs[e] == 0 {
			return []inspect.Change{{Kind: inspect.EntityDespawned, Path: inspect.Path{Entity: e}}}
		}
	}
	differ := func(path inspect.Path, was, is value.Value) {
		value.Differences(replay.ReplaceEntities(was, newIDs), is, nil, func(fields []string, was, is value.Value) bool {
			path.Fields = fields
			changes = append(changes, inspect.Change{Path: path, Old: was, New: is})
			return false
		})
	}
	// compare takes an entity's component or, for entity zero, a resource or a variable.
	compare := func(e ecs.Entity, name string) {
		path := inspect.Path{Entity: e, Name: name}
		is, lacksNow := now.Read(path)
		was, lackedThen := old.Read(inspect.Path{Entity: pairs[e], Name: name})
		switch {
		case lackedThen != nil:
			changes = append(changes, inspect.Change{Kind: inspect.ComponentInserted, Path: path})
		case lacksNow != nil:
			changes = append(changes, inspect.Change{Kind: inspect.ComponentRemoved, Path: path})
		default:
			differ(path, was, is)
		}
	}
	relations := union(expression.RelationNames(now), expression.RelationNames(old))
	for e := range now.Entities(0) {
		for _, name := range union(now.Components(e), old.Components(pairs[e])) {
			compare(e, name)
		}
		for _, name := range relations {
			differ(inspect.Path{Entity: e, Name: name}, value.OfEntities(old.Targets(name, pairs[e])), value.OfEntities(now.Targets(name, e)))
		}
	}
	for _, name := range union(now.Resources(), old.Resources()) {
		compare(0, name)
	}
	// A constant or a new variable is the change to the code itself, and the user wants to see what that does.
	for _, variable := range now.Variables() {
		if !variable.Constant && expression.Has(old, variable.Path()) {
			compare(0, variable.Path().Name)
		}
	}
	return changes
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
