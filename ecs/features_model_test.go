package ecs_test

import (
	"fmt"
	"maps"
	"slices"
)

// A featureModel is what observers, relations, states and required components should do,
// written with maps and no thought of speed. It knows an entity by its serial number.
type featureModel struct {
	// has lists each living entity's components, and scope the value on whose exit it goes.
	has   map[int][]string
	scope map[int]Game
	// links is in the order made. The hierarchy is one more relation here, "Parent".
	links         []modelLink
	current, next Game
	// target is the value that this frame's transition leads to.
	target Game
	log    []string
}

type modelLink struct {
	relation       string
	source, target int
}

// An action is a command. The model and the engine are given the same ones.
type action struct {
	verb          string
	entity, other int
	names         []string
}

// requires matches the Requires methods of the test's components. Two of them require each other.
var requires = map[string][]string{"Mage": {"Staff", "Robe"}, "Staff": {"Gem"}, "Gem": {"Staff"}}

// observed lists the occasions that have an observer, in the order added.
var observed = []string{"add Gem", "remove Robe", "add Mage", "on", "remove Mage", "add Gem", "on", "remove Gem"}

func (m *featureModel) clone() *featureModel {
	twin := *m
	twin.has, twin.scope, twin.links, twin.log = maps.Clone(m.has), maps.Clone(m.scope), slices.Clone(m.links), nil
	return &twin
}

func (m *featureModel) alive(e int) bool { return m.has[e] != nil }

func (m *featureModel) targets(relation string, source int) (targets []int) {
	for _, link := range m.links {
		if link.relation == relation && link.source == source {
			targets = append(targets, link.target)
		}
	}
	return targets
}

func (m *featureModel) sources(relation string, target int) (sources []int) {
	for _, link := range m.links {
		if link.relation == relation && link.target == target {
			sources = append(sources, link.source)
		}
	}
	return sources
}

func (m *featureModel) leadsTo(relation string, from, to int) bool {
	return from == to || slices.ContainsFunc(m.targets(relation, from), func(next int) bool { return m.leadsTo(relation, next, to) })
}

func withRequirements(has []string, name string) []string {
	if !slices.Contains(has, name) {
		has = append(slices.Clip(has), name)
	}
	for _, required := range requires[name] {
		if !slices.Contains(has, required) {
			has = withRequirements(has, required)
		}
	}
	return has
}

// A reaction returns the commands that an observer gives, and whether it stops a bubbling event.
type reaction func(observer, entity int) (actions []action, stop bool)

// apply carries out one action, and then all that its observers have asked for.
func (m *featureModel) apply(a action, react reaction) {
	var queued []action
	stopped := false
	tell := func(e int, verb string, names ...string) {
		for i, occasion := range observed {
			if occasion == verb || slices.ContainsFunc(names, func(name string) bool { return occasion == verb+" "+name }) {
				m.log = append(m.log, describeRun(i, e, m.has[e], len(m.has), m.current))
				actions, stop := react(i, e)
				queued, stopped = append(queued, actions...), stopped || stop
			}
		}
	}
	gain := func(e int) {
		before := m.has[e]
		for _, name := range a.names {
			m.has[e] = withRequirements(m.has[e], name)
		}
		tell(e, "add", m.has[e][len(before):]...)
	}

	switch e := a.entity; {
	case a.verb == "spawn":
		m.has[e] = []string{}
		gain(e)
	case a.verb == "state":
		m.request(Game(a.names[0]))
	case !m.alive(e):
	case a.verb == "insert":
		gain(e)
	case a.verb == "remove" && slices.Contains(m.has[e], a.names[0]):
		tell(e, "remove", a.names[0])
		m.has[e] = slices.DeleteFunc(slices.Clone(m.has[e]), func(name string) bool { return name == a.names[0] })
	case a.verb == "despawn":
		family := m.family(e, map[int]bool{})
		for _, member := range family {
			tell(member, "remove", m.has[member]...)
		}
		for _, member := range family {
			delete(m.has, member)
			delete(m.scope, member)
		}
		m.links = slices.DeleteFunc(m.links, func(link modelLink) bool { return !m.alive(link.source) || !m.alive(link.target) })
	case a.verb == "bubble":
		for at := []int{e}; len(at) > 0 && !stopped; at = m.targets("Parent", at[0]) {
			tell(at[0], "on")
		}
	case a.verb == "scope":
		m.scope[e] = Game(a.names[0])
	case a.verb == "relate":
		m.relate(modelLink{a.names[0], e, a.other})
	case a.verb == "unrelate":
		m.links = slices.DeleteFunc(m.links, func(link modelLink) bool {
			return link.relation == a.names[0] && link.source == e && (a.other == 0 || link.target == a.other)
		})
	}
	for _, next := range queued {
		m.apply(next, react)
	}
}

func describeRun(observer, entity int, has []string, alive int, state Game) string {
	return fmt.Sprint(observed[observer], " #", observer, " for ", entity, slices.Sorted(slices.Values(has)), alive, " alive in ", state)
}

// family lists what goes with an entity: its children, its dependants, and itself.
func (m *featureModel) family(e int, seen map[int]bool) (family []int) {
	if seen[e] {
		return nil
	}
	seen[e] = true
	members := m.sources("Parent", e)
	for _, link := range m.links {
		if link.target == e && (link.relation == "OwnedBy" || link.relation == "BoundTo") {
			members = append(members, link.source)
		}
	}
	for _, member := range members {
		family = append(family, m.family(member, seen)...)
	}
	return append(family, e)
}

func (m *featureModel) relate(link modelLink) {
	acyclic := link.relation == "Parent" || link.relation == "Follows"
	if !m.alive(link.target) || slices.Contains(m.links, link) || acyclic && m.leadsTo(link.relation, link.target, link.source) {
		return
	}
	if link.relation == "Parent" || link.relation == "Targets" || link.relation == "BoundTo" {
		m.links = slices.DeleteFunc(m.links, func(old modelLink) bool { return old.relation == link.relation && old.source == link.source })
	}
	m.links = append(m.links, link)
}

func (m *featureModel) request(value Game) {
	m.next = value
	if value == m.current && m.target == "" {
		m.next = ""
	}
}

// switchState despawns the entities that the engine lists as the old value's, in that order.
func (m *featureModel) switchState(leaving []int, react reaction) {
	for _, e := range leaving {
		m.apply(action{verb: "despawn", entity: e}, react)
	}
	m.current, m.target = m.target, ""
	if m.next == m.current {
		m.next = ""
	}
}
