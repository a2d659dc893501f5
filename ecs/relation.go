package ecs

import (
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Relation holds the rules of a kind of link between entities.
// An empty struct is a relation if it has a method that returns its rules:
//
//	type Targets struct{}
//
//	func (Targets) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }
//
// A link is removed when either of its ends is despawned. In [With] and [Without], a
// relation stands for "has a target".
type Relation struct {
	// Exclusive gives a source one target at most. A new one replaces the old.
	Exclusive bool
	// Acyclic makes a link that closes a cycle an error.
	Acyclic bool
	// DespawnWithTarget despawns a source along with its target.
	DespawnWithTarget bool
}

type relationType interface{ Relation() Relation }

// rulesOf returns the rules of a Go type, if it is a relation.
func rulesOf(goType reflect.Type) (rules storage.RelationRules, isRelation bool) {
	if goType == nil || !reflect.PointerTo(goType).Implements(reflect.TypeFor[relationType]()) {
		return rules, false
	}
	relation, _ := reflect.TypeAssert[relationType](reflect.New(goType))
	return storage.RelationRules(relation.Relation()), true
}

// Relations lets a system follow the links of the relation R, from either end.
type Relations[R interface{ Relation() Relation }] struct {
	store    *storage.Store
	relation *storage.Type
}

// Targets returns what an entity is linked to, in the order linked. Do not change the slice.
func (r Relations[R]) Targets(source Entity) []Entity { return r.store.Targets(r.relation, source) }

// Target returns the first of an entity's targets, if it has any.
func (r Relations[R]) Target(source Entity) (Entity, bool) {
	if targets := r.Targets(source); len(targets) > 0 {
		return targets[0], true
	}
	return 0, false
}

// Sources returns what is linked to an entity, in the order linked. Do not change the slice.
func (r Relations[R]) Sources(target Entity) []Entity { return r.store.Sources(r.relation, target) }

// Has reports whether source is linked to target.
func (r Relations[R]) Has(source, target Entity) bool {
	return r.store.Linked(r.relation, source, target)
}

func (r *Relations[R]) bind(b binding) {
	r.store, r.relation = b.app.World().Store(), core.MustRegister[R](b.app.World(), storage.Relation)
	b.system.Declare(core.Param{Kind: "Relations", Type: r.relation, Access: core.ReadsType})
}

// Relate queues linking the entity to a target, as in Relate(Targets{}, creep).
// Linking twice changes nothing. See [Relation].
func (c EntityCommands) Relate(relation any, target Entity) EntityCommands {
	c.queue.Relate(c.target, c.relationOf(relation), target)
	return c
}

// Unrelate queues removing the entity's links to those targets or, if none is given, to all.
func (c EntityCommands) Unrelate(relation any, targets ...Entity) EntityCommands {
	t := c.relationOf(relation)
	if len(targets) == 0 {
		c.queue.Unrelate(c.target, t, 0)
	}
	for _, target := range targets {
		if target != 0 {
			c.queue.Unrelate(c.target, t, target)
		}
	}
	return c
}

func (c EntityCommands) relationOf(relation any) *storage.Type {
	return must(c.queue.World().Register(storage.Relation, reflect.TypeOf(relation)))
}

// componentOrRelation registers a type as whichever of the two it is.
func componentOrRelation(w *core.World, goType reflect.Type) (*storage.Type, error) {
	if _, isRelation := rulesOf(goType); isRelation {
		return w.Register(storage.Relation, goType)
	}
	return w.Component(goType)
}
