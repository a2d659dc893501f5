package ecs_test

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A model is what the engine should do, written with maps and no thought of speed.
// It knows an entity by its serial number, because a queued spawn has no id yet.
type model struct {
	dice   rand.PCG
	things map[int]*thing
	// ids holds those of all entities that have ever lived, by serial number.
	ids      map[int]ecs.Entity
	serials  int
	removals [watchers][]ecs.Entity
}

// watchers is the number of systems that ask what happened to Health.
const watchers = 3

type thing struct {
	// values stands for each component by a number.
	values   map[string]int
	parent   int
	children []int
	// added and changed say which watchers have yet to be told.
	added, changed [watchers]bool
}

var everyone = [watchers]bool{true, true, true}

func (m *model) clone() model {
	twin := *m
	twin.ids, twin.things = maps.Clone(m.ids), map[int]*thing{}
	for serial, original := range m.things {
		t := *original
		t.values, t.children = maps.Clone(t.values), slices.Clone(t.children)
		twin.things[serial] = &t
	}
	for i := range twin.removals {
		twin.removals[i] = slices.Clone(m.removals[i])
	}
	return twin
}

func (m *model) roll(n int) int { return int(m.dice.Uint64() % uint64(n)) }

func (m *model) spawn(serial int, values map[string]int) {
	m.things[serial] = &thing{values: map[string]int{}}
	for component, n := range values {
		m.insert(serial, component, n)
	}
}

func (m *model) insert(serial int, component string, n int) {
	t := m.things[serial]
	if t == nil {
		return
	}
	if _, had := t.values[component]; component == "Health" {
		if t.changed = everyone; !had {
			t.added = everyone
		}
	}
	t.values[component] = n
}

func (m *model) remove(serial int, component string) {
	if !m.has(serial, component) {
		return
	}
	delete(m.things[serial].values, component)
	for i := 0; component == "Health" && i < watchers; i++ {
		m.removals[i] = append(m.removals[i], m.ids[serial])
	}
}

func (m *model) has(serial int, component string) bool {
	if m.things[serial] == nil {
		return false
	}
	_, ok := m.things[serial].values[component]
	return ok
}

func (m *model) despawn(serial int) {
	if t := m.things[serial]; t != nil {
		for len(t.children) > 0 {
			m.despawn(t.children[0])
		}
		m.removeParent(serial)
		m.remove(serial, "Health")
		delete(m.things, serial)
	}
}

// setParent reports whether the link is allowed.
func (m *model) setParent(child, parent int) bool {
	if m.things[child] == nil || m.things[parent] == nil {
		return false
	}
	for ancestor := parent; ancestor != 0; ancestor = m.things[ancestor].parent {
		if ancestor == child {
			return false
		}
	}
	if m.things[child].parent != parent {
		m.removeParent(child)
		m.things[child].parent = parent
		m.things[parent].children = append(m.things[parent].children, child)
	}
	return true
}

func (m *model) removeParent(serial int) {
	if t := m.things[serial]; t != nil && t.parent != 0 {
		parent := m.things[t.parent]
		parent.children = slices.DeleteFunc(parent.children, func(child int) bool { return child == serial })
		t.parent = 0
	}
}

// where returns the serial numbers of the things that pass a test, in order.
func (m *model) where(passes func(serial int, t *thing) bool) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.things)), func(serial int) bool { return !passes(serial, m.things[serial]) })
}
