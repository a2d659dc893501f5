package blueprint

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

// A relation is one link between two of the document's entities, by their indexes.
type relation struct {
	name           string
	source, target int
}

func (b *Blueprint) compileRelations() error {
	acyclic, undefined := map[*storage.Type][]relation{}, map[string]bool{}
	for _, r := range b.doc.Relations {
		source, target, err := b.doc.Ends(r)
		if err != nil {
			return err
		}
		if source == document.Omitted || target == document.Omitted {
			continue
		}
		link := relation{strings.TrimSpace(r.Type.Text()), source, target}
		switch t := b.world.Types().Named(storage.Relation, link.name); {
		case t == nil && undefined[link.name]:
		case t == nil && b.isComponent(link.name):
			return r.Type.Errorf("%.40s is a component, not a relation. Give the relation a name of its own", link.name)
		case t == nil:
			undefined[link.name] = true
			b.notices.undefined.add(link.name, "", r.Type)
		case t.Rules.Acyclic:
			acyclic[t] = append(acyclic[t], link)
		}
		if len(undefined) > MaxUndefined {
			return r.Type.Errorf("the file has more than the limit of %d kinds of relation that are not defined", MaxUndefined)
		}
		b.relations = append(b.relations, link)
	}
	for _, t := range b.world.Types().All {
		if hasCycle(acyclic[t]) {
			return b.doc.Relations[0].Node.Errorf("the links of %.40s form a cycle, and that relation is acyclic. Remove one of them", t)
		}
	}
	return nil
}

// isComponent reports whether the world or the file has a component of that name, which no relation can share.
func (b *Blueprint) isComponent(name string) bool {
	return b.world.Types().Named(storage.Component, name) != nil || b.undefined.Named(storage.Component, name) != nil
}

// hasCycle again and again takes away the links of a source that no link leads to.
// If any links remain at the end, they contain a cycle.
func hasCycle(links []relation) bool {
	targets, incoming := map[int][]int{}, map[int]int{}
	for _, link := range links {
		targets[link.source] = append(targets[link.source], link.target)
		incoming[link.target]++
	}
	var free []int
	for source := range targets {
		if incoming[source] == 0 {
			free = append(free, source)
		}
	}
	remaining := len(links)
	for ; len(free) > 0; free = free[1:] {
		for _, target := range targets[free[0]] {
			remaining--
			incoming[target]--
			if incoming[target] == 0 {
				free = append(free, target)
			}
		}
	}
	return remaining > 0
}

// relationNamed returns the world's relation, which has no rules if nothing has defined it.
func (b *Blueprint) relationNamed(name string) *storage.Type {
	if t := b.world.Types().Named(storage.Relation, name); t != nil {
		return t
	}
	t, _ := b.world.DefineRelation(name, storage.RelationRules{}) // The name is free.
	return t
}
