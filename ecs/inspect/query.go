package inspect

import (
	"iter"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Term is one thing that a query asks of an entity.
type Term struct {
	Role declare.Role
	// Name is that of a component or a relation. And, Or and Not have none.
	Name string
	// Relation is set if Name is that of a relation, which stands for "has a target".
	Relation bool
	// Optional lets in the entities that lack a component that is read or written.
	Optional bool
	// Terms are the operands of And, Or and Not.
	Terms []Term
}

// String writes the term as a script would: Transform, Optional(Mut(Shield)), Or(With(A), With(B)).
func (t Term) String() string {
	text := t.Name + strings.Join(english.Words(t.Terms, Term.String), ", ")
	if t.Role != declare.Reads {
		text = t.Role.String() + "(" + text + ")"
	}
	if t.Optional {
		text = "Optional(" + text + ")"
	}
	return text
}

func termsOf(terms []core.Term) (named []Term) {
	for _, term := range terms {
		t := Term{Role: term.Role, Optional: term.Optional, Terms: termsOf(term.Terms)}
		if term.Type != nil {
			t.Name, t.Relation = term.Type.Name, term.Type.Kind == storage.Relation
		}
		named = append(named, t)
	}
	return named
}

// resolve looks up the names in some terms.
func (w *World) resolve(terms []Term) ([]core.Term, error) {
	resolved := make([]core.Term, len(terms))
	for i, term := range terms {
		operands, err := w.resolve(term.Terms)
		if err != nil {
			return nil, err
		}
		if term.Role == declare.Not && len(operands) != 1 {
			operands = []core.Term{{Role: declare.And, Terms: operands}}
		}
		resolved[i] = core.Term{Role: term.Role, Optional: term.Optional, Terms: operands}
		if term.Role >= declare.And {
			continue
		}
		resolved[i].Type = w.componentOrRelation(term.Name)
		if resolved[i].Type == nil {
			return nil, unknown("there is no component", term.Name, w.KnownComponents())
		}
	}
	return resolved, nil
}

// A Query is one of a system's queries, as the system would find it if it ran now.
type Query struct {
	// Terms are written as in a script: Transform, Mut(Transform), Without(Frozen).
	Terms []string
	// Structure holds the same terms as data.
	Structure []Term

	of    System
	query *core.Query
}

// Queries returns the system's queries.
func (s System) Queries() []Query {
	queries := make([]Query, len(s.system.Queries))
	for i, q := range s.system.Queries {
		queries[i] = s.query(q)
	}
	return queries
}

func (s System) query(q *core.Query) Query {
	terms := termsOf(q.Terms)
	return Query{Terms: english.Words(terms, Term.String), Structure: terms, of: s, query: q}
}

// Admits reports whether one term, by its index, lets an entity in.
func (q Query) Admits(term int, e ecs.Entity) bool { return q.admits(q.query.Terms[term], e) }

// Test is Admits for any term of this query, even one inside And, Or or Not.
func (q Query) Test(term Term, e ecs.Entity) bool {
	terms, err := (*World)(q.of.world).resolve([]Term{term})
	return err == nil && q.admits(terms[0], e)
}

// Matches reports whether all terms let an entity in.
func (q Query) Matches(e ecs.Entity) bool { return q.admits(q.query.Whole(), e) }

func (q Query) admits(term core.Term, e ecs.Entity) bool {
	w := q.of.world
	table, index := w.Store().Locate(e)
	row := core.Row{World: w, Table: table, Index: index, Since: w.State(q.of.system).LastRun}
	return table != nil && term.Matches(row)
}

// Entities yields the entities that match.
func (q Query) Entities() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, table := range q.of.world.Store().Tables {
			if !q.query.Admits(table.Layout) {
				continue
			}
			for _, e := range table.Entities {
				if q.Matches(e) && !yield(e) {
					return
				}
			}
		}
	}
}
