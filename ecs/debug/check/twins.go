package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// twins are two runs whose systems go in different orders. Three differences between them do
// not count: ids, the order of rows, and rounding. Each could grow into a real difference. So
// ids are translated, and after each frame, other gets the order of rows and the rounding of one.
type twins struct {
	one, other *run
	// ids holds the entities of one that have a different id in other. Zero stands for none.
	ids map[ecs.Entity]ecs.Entity
	// paired counts the batches of births of each run that are paired for good.
	paired [2]int
	// unpaired holds the new entities of one that have no twin yet.
	unpaired map[ecs.Entity]bool
}

// A difference is something that is one way in one run, and another way in the other.
type difference struct {
	at                  turnEnd
	subject, one, other string
}

func newTwins(one, other *run) *twins {
	return &twins{one: one, other: other, ids: map[ecs.Entity]ecs.Entity{}, paired: [2]int{len(one.births), len(other.births)}}
}

// runFrame takes both runs to the end of a frame, and returns how they differ there.
// With a pair, it returns what differed as soon as both its systems had run.
func (t *twins) runFrame(frame int, pair *Pair) (*difference, error) {
	var early *difference
	failures := [2]map[string]string{{}, {}}
	// A change of state can give one run more turns than the other.
	for turns := 0; !t.one.Reached(frame) || !t.other.Reached(frame); {
		for i, r := range []*run{t.one, t.other} {
			if r.Reached(frame) {
				continue
			}
			if err := r.step(); err != nil {
				return nil, err
			}
			for _, note := range r.Notes() {
				if note.Kind == trace.Failed && note.More == 0 {
					failures[i][note.System] = note.Text
				}
			}
		}
		if at := lastTurnOf(t.one.world); pair != nil && (at.System == pair.First || at.System == pair.Second) {
			turns++
			if turns%2 == 0 && early == nil {
				early = t.compare()
			}
		}
	}
	d := t.compare()
	t.paired = [2]int{len(t.one.births), len(t.other.births)}
	if d != nil {
		d.at = turnEnd{frame: frame}
		return cmp.Or(early, d), nil
	}
	return failureDifference(failures, frame), nil
}

// failureDifference finds a system that failed in only one run.
func failureDifference(failures [2]map[string]string, frame int) *difference {
	for i, own := range failures {
		for _, label := range slices.Sorted(maps.Keys(own)) {
			if _, too := failures[1-i][label]; !too {
				outcomes := [2]string{"succeeds", "succeeds"}
				outcomes[i] = "fails (" + clipped(own[label]) + ")"
				return &difference{turnEnd{frame, inspect.Turn{System: label}}, label, outcomes[0], outcomes[1]}
			}
		}
	}
	return nil
}

func (t *twins) twin(e ecs.Entity) ecs.Entity {
	if other, differs := t.ids[e]; differs {
		return other
	}
	return e
}

func (t *twins) match(e, other ecs.Entity) {
	t.ids[e] = other
	if e == other {
		delete(t.ids, e)
	}
}

// matchNewborn pairs this frame's new entities: by who spawned them and in which
// order and, where that gives unlike twins, by what they hold.
func (t *twins) matchNewborn() {
	ourBirths, theirBirths := t.one.births[t.paired[0]:], t.other.births[t.paired[1]:]
	if len(ourBirths) == 0 {
		return
	}
	for e, other := range replay.Pair(ourBirths, theirBirths).IDs {
		t.match(e, other)
	}
	ours, theirs := entitiesOf(ourBirths), entitiesOf(theirBirths)
	// Finding a new twin for a parent can make its children unlike theirs, so go round again.
	for range 3 {
		if !t.rematch(ours, theirs) {
			return
		}
	}
}

func entitiesOf(births replay.Births) (entities []ecs.Entity) {
	for e := range births.All() {
		entities = append(entities, e)
	}
	return entities
}

// rematch looks for better twins among the newborn, and reports whether it found any.
func (t *twins) rematch(ours, theirs []ecs.Entity) (found bool) {
	unpaired, taken := map[ecs.Entity]bool{}, map[ecs.Entity]bool{}
	for _, e := range ours {
		if t.alike(e, t.twin(e)) {
			taken[t.twin(e)] = true
		} else {
			unpaired[e] = true
		}
	}
	free := slices.DeleteFunc(slices.Clone(theirs), func(e ecs.Entity) bool { return taken[e] })
	t.unpaired = unpaired
	defer func() { t.unpaired = nil }()
	for _, e := range ours {
		if !unpaired[e] {
			continue
		}
		i := slices.IndexFunc(free, func(other ecs.Entity) bool { return t.alike(e, other) })
		if i < 0 {
			return false // The worlds really differ.
		}
		found = found || free[i] != t.twin(e)
		t.match(e, free[i])
		free = slices.Delete(free, i, i+1)
	}
	return found
}

func (t *twins) alike(e, other ecs.Entity) bool {
	return other != 0 && t.entity(e, other, false) == nil
}

// alignRows makes queries visit the other run's entities in the order of their twins.
func (t *twins) alignRows() {
	ranks := make([]int, len(storeOf(t.other.world).Pool.Slots)+1)
	rank := 0
	for _, table := range storeOf(t.one.world).Tables {
		for _, e := range table.Entities {
			ranks[t.twin(e).Index()] = rank
			rank++
		}
	}
	storeOf(t.other.world).Arrange(func(e ecs.Entity) int { return ranks[e.Index()] })
}
