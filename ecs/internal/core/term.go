package core

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Term is one thing that a query asks of an entity. An entity matches a query
// when it matches all of its terms.
type Term struct {
	Role declare.Role
	// Type is a component or, for With and Without, a relation. And, Or and Not have none.
	Type *storage.Type
	// Optional lets in the entities that lack a component that is read or written.
	Optional bool
	// Terms are the operands of And, Or and Not.
	Terms []Term
}

// InRow reports whether the term has a place in the query's rows.
func (t Term) InRow() bool { return t.Role == declare.Reads || t.Role == declare.Writes }

// IsRequired reports whether the term lets in only entities that have its component.
func (t Term) IsRequired() bool {
	return t.Type != nil && t.Type.Kind == storage.Component && t.Role != declare.Without && !t.Optional
}

// DependsOnRow reports whether a term with a type can let in some rows of a table, and keep others out.
func (t Term) DependsOnRow() bool {
	return t.Role == declare.Added || t.Role == declare.Changed || t.Type.Kind == storage.Relation
}

// Leaves yields the terms that have a type: this one, or those inside it.
func (t Term) Leaves() iter.Seq[Term] {
	return func(yield func(Term) bool) {
		if t.Type != nil && !yield(t) {
			return
		}
		for _, operand := range t.Terms {
			for leaf := range operand.Leaves() {
				if !yield(leaf) {
					return
				}
			}
		}
	}
}

// A Row is an entity's place in a world, as one system sees it.
type Row struct {
	World *World
	Table *storage.Table
	Index int
	// Since is the tick of the system's last run. Added and Changed look for what came after it.
	Since storage.Tick
}

// Matches reports whether the term lets a row in.
func (t Term) Matches(row Row) bool { return t.match(row.Table.Layout, &row) == yes }

// Admits reports whether some row of a table could match the term.
func (t Term) Admits(table *storage.Layout) bool { return t.match(table, nil) != no }

// An answer says whether a term matches. They are in this order so that And is the
// least of its operands, and Or the greatest.
type answer uint8

const (
	no answer = iota
	dependsOnRow
	yes
)

// not swaps yes and no, and leaves dependsOnRow as it is.
func (a answer) not() answer { return yes - a }

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

// match is the one place that says what a term means. Without a row, it answers for
// all the rows of a table at once.
func (t *Term) match(table *storage.Layout, row *Row) answer {
	switch t.Role {
	case declare.Reads, declare.Writes:
		return answerOf(t.Optional || table.Has(t.Type))
	case declare.With:
		return t.matchWith(table, row)
	case declare.Without:
		return t.matchWith(table, row).not()
	case declare.Added, declare.Changed:
		return t.matchRecent(table, row)
	case declare.Not:
		return t.Terms[0].match(table, row).not()
	case declare.Or:
		best := no
		for i := range t.Terms {
			best = max(best, t.Terms[i].match(table, row))
		}
		return best
	default:
		worst := yes
		for i := range t.Terms {
			worst = min(worst, t.Terms[i].match(table, row))
		}
		return worst
	}
}

// matchWith reads "with a relation" as "has a target".
func (t *Term) matchWith(table *storage.Layout, row *Row) answer {
	switch {
	case t.Type.Kind != storage.Relation:
		return answerOf(table.Has(t.Type))
	case row == nil:
		return dependsOnRow
	}
	return answerOf(len(row.World.store.Targets(t.Type, row.Table.Entities[row.Index])) > 0)
}

func (t *Term) matchRecent(table *storage.Layout, row *Row) answer {
	switch {
	case !table.Has(t.Type):
		return no
	case row == nil:
		return dependsOnRow
	}
	ticks := row.Table.Column(t.Type).Ticks[row.Index]
	at := ticks.Changed
	if t.Role == declare.Added {
		at = ticks.Added
	}
	return answerOf(row.Since < at && at <= row.World.progress.Tick)
}
