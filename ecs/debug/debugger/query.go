package debugger

import (
	"cmp"
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func (t *Timeline) query(ctx context.Context, c command.Query) (Answer, error) {
	w := t.World()
	c.With, c.Without = slices.Clone(c.With), slices.Clone(c.Without)
	if err := cmp.Or(t.correctNames(c.With), t.correctNames(c.Without)); err != nil {
		return nil, err
	}
	found, err := entitiesOf(ctx, c, w)
	if err != nil {
		return nil, err
	}
	rows := table{omitted: max(0, len(found)-syntax.MaxRows)}
	rows.add(append([]string{"entity", "name"}, c.With...)...)
	for _, e := range found[:len(found)-rows.omitted] {
		row := []string{e.String(), w.Name(e)}
		for _, name := range c.With {
			v, _ := w.Read(inspect.Path{Entity: e, Name: name})
			row = append(row, w.Show(v))
		}
		rows.add(row...)
	}
	return Reply{rows.String(), english.Count(len(found), "entity") + choose(len(found) == 1, " matches", " match")}, nil
}

// correctNames gives each name its proper letter case.
func (t *Timeline) correctNames(names []string) (err error) {
	for i, name := range names {
		if names[i], err = expression.Trait(t.World(), name); err != nil {
			return blame(name, err)
		}
	}
	return nil
}

func entitiesOf(ctx context.Context, c command.Query, w *inspect.World) ([]ecs.Entity, error) {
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
