package debugger

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Query asks for the entities that have some components, lack others, and meet a Condition.
// A relation stands for having a target.
type Query struct {
	With, Without []string
	Condition     string
}

// Matches answers Query.
type Matches struct {
	answer
	// Components names the values of each row.
	Components []string
	// Rows holds the first MaxRows of Total matches, by index.
	Rows  []Row
	Total int
}

// A Row is an entity that matches a Query.
type Row struct {
	Entity ecs.Entity
	Name   string
	// Values are written for people.
	Values []string
}

func (c Query) String() string {
	var terms []string
	for _, name := range c.With {
		terms = append(terms, Quoted(name))
	}
	for _, name := range c.Without {
		terms = append(terms, "!"+Quoted(name))
	}
	return line("query", strings.Join(terms, ", "), clause("where", c.Condition))
}

func (c Query) run(ctx context.Context, d *Debugger) (Answer, error) {
	w := d.World()
	c.With, c.Without = slices.Clone(c.With), slices.Clone(c.Without)
	if err := cmp.Or(d.correctNames(c.With), d.correctNames(c.Without)); err != nil {
		return nil, err
	}
	found, err := c.entities(ctx, w)
	if err != nil {
		return nil, err
	}
	matches := Matches{Components: c.With, Total: len(found)}
	for _, e := range found[:min(len(found), MaxRows)] {
		row := Row{Entity: e, Name: w.Name(e)}
		for _, name := range c.With {
			v, _ := w.Read(inspect.Path{Entity: e, Name: name})
			row.Values = append(row.Values, w.Show(v))
		}
		matches.Rows = append(matches.Rows, row)
	}
	return matches, nil
}

// correctNames gives each name its proper letter case.
func (d *Debugger) correctNames(names []string) (err error) {
	for i, name := range names {
		if names[i], err = expression.Trait(d.World(), name); err != nil {
			return blame(name, err)
		}
	}
	return nil
}

func (c Query) entities(ctx context.Context, w *inspect.World) ([]ecs.Entity, error) {
	found := expression.Select(w, c.With, c.Without)
	slices.SortFunc(found, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	if c.Condition == "" {
		return found, nil
	}
	condition, err := compile(c.Condition)
	if err != nil {
		return nil, err
	}
	var kept []ecs.Entity
	for _, e := range found {
		holds, err := condition.Holds(w, e)
		if _, err = allowAbsence(c.Condition, err); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		if holds {
			kept = append(kept, e)
		}
	}
	return kept, nil
}
