package console

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file answers questions about the world at the position.

func answer(in *line, text string) (Reply, error) {
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	return Reply{Answer: text}, nil
}

func (c *Console) where(_ context.Context, in *line) (Reply, error) { return answer(in, c.position()) }

func (c *Console) hash(_ context.Context, in *line) (Reply, error) {
	return answer(in, c.world().Hash())
}

func (c *Console) print(_ context.Context, in *line) (Reply, error) {
	part := in.rest()
	compiled, err := compile(in, part, "the expression")
	if err != nil {
		return Reply{}, err
	}
	v, err := compiled.Show(c.world())
	if err != nil {
		return Reply{}, part.blame(err)
	}
	text, err := v.MarshalJSON()
	return Reply{Answer: string(text)}, err
}

// A selection is a query as the console has it.
type selection struct {
	with, without []string
	condition     *expression.Expression
	conditionText span
}

func (c *Console) selection(in *line) (s selection, err error) {
	for first := true; first || !in.ended(); first = false {
		if in.accept("where") != "" {
			s.conditionText = in.rest()
			s.condition, err = compile(in, s.conditionText, "the condition")
			return s, err
		}
		list := &s.with
		if in.skip('!') {
			list = &s.without
		}
		name, err := c.component(in, in.word())
		if err != nil {
			return s, err
		}
		*list = append(*list, name)
		in.skip(',')
	}
	return s, nil
}

func (s selection) admits(t inspect.Table) bool {
	has := func(name string) bool { return slices.Contains(t.Components, name) }
	return !slices.ContainsFunc(s.without, has) && !slices.ContainsFunc(s.with, func(name string) bool { return !has(name) })
}

func (s selection) entities(ctx context.Context, w *inspect.World) (found []ecs.Entity, err error) {
	for _, t := range w.Tables() {
		if !s.admits(t) {
			continue
		}
		for _, e := range t.Entities {
			holds := s.condition == nil
			if !holds {
				if holds, err = s.condition.Holds(w, e); err != nil && !expression.IsAbsent(err) {
					return nil, s.conditionText.blame(err)
				}
			}
			if holds {
				found = append(found, e)
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	slices.SortFunc(found, func(a, b ecs.Entity) int { return int(a.Index()) - int(b.Index()) })
	return found, nil
}

func (c *Console) query(ctx context.Context, in *line) (Reply, error) {
	w := c.world()
	s, err := c.selection(in)
	if err != nil {
		return Reply{}, err
	}
	found, err := s.entities(ctx, w)
	if err != nil {
		return Reply{}, err
	}
	var rows table
	rows.add(append([]string{"entity", "name"}, s.with...)...)
	for _, e := range found {
		if rows.full() {
			continue
		}
		cells := []string{e.String(), w.Name(e)}
		for _, name := range s.with {
			v, _ := w.Get(e, name)
			cells = append(cells, v.String())
		}
		rows.add(cells...)
	}
	return Reply{rows.String(), counted(len(found), "entity matches", "entities match")}, nil
}

func (c *Console) explain(_ context.Context, in *line) (Reply, error) {
	e, err := c.leadingEntity(in)
	if err != nil {
		return Reply{}, err
	}
	system, err := c.system(in, in.rest())
	if err != nil {
		return Reply{}, err
	}
	queries, verdict := system.Queries(), "does not see"
	if slices.ContainsFunc(queries, func(q inspect.Query) bool { return q.Matches(e) }) {
		verdict = "sees"
	}
	lines := []string{fmt.Sprintf("%s %s %s", system.Label, verdict, c.world().Label(e))}
	for i, q := range queries {
		var rows table
		for term, text := range q.Terms {
			admits := q.Admits(term, e)
			rows.add("", map[bool]string{true: "yes", false: "no"}[admits], text, c.reason(e, text, admits))
		}
		lines = append(lines, fmt.Sprintf("query %d %s", i+1, map[bool]string{true: "matches", false: "leaves it out"}[q.Matches(e)]), rows.String())
	}
	return Reply{Answer: strings.Join(append(lines, caveats(system)...), "\n")}, nil
}

// reason says why a term, such as Changed(Health), lets an entity in or keeps it out.
func (c *Console) reason(e ecs.Entity, term string, admits bool) string {
	role, component, wrapped := strings.Cut(strings.TrimSuffix(term, ")"), "(")
	if !wrapped {
		role, component = "", term
	}
	_, has := c.world().Get(e, component)
	switch {
	case !has:
		return "it has no " + component
	case role != "Added" && role != "Changed":
		return "it has " + component
	case admits:
		return fmt.Sprintf("its %s was %s since the system last ran", component, strings.ToLower(role))
	}
	return fmt.Sprintf("its %s was not %s since the system last ran", component, strings.ToLower(role))
}

func caveats(system inspect.System) (lines []string) {
	for _, caveat := range []struct {
		applies bool
		text    string
	}{
		{len(system.Queries()) == 0, "has no query"},
		{system.Access().World, "takes the World, through which it can reach any entity"},
		{system.Disabled, "is disabled, so it does not run at all"},
		{system.Conditional, "runs only while its condition is true"},
		{system.Schedule == ecs.Startup, "runs only once, in Startup"},
	} {
		if caveat.applies {
			lines = append(lines, system.Label+" "+caveat.text)
		}
	}
	return lines
}
