package debugger

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Query asks for the entities that have some components, lack others, and meet a Condition.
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
	if err := cmp.Or(d.correctComponents(c.With), d.correctComponents(c.Without)); err != nil {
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
			v, _ := w.Get(e, name)
			row.Values = append(row.Values, v.String())
		}
		matches.Rows = append(matches.Rows, row)
	}
	return matches, nil
}

// correctComponents gives each name its proper letter case.
func (d *Debugger) correctComponents(names []string) (err error) {
	for i := 0; err == nil && i < len(names); i++ {
		names[i], err = d.component(names[i])
	}
	return err
}

func (c Query) entities(ctx context.Context, w *inspect.World) ([]ecs.Entity, error) {
	found := search.Entities(w, c.With, c.Without)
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
