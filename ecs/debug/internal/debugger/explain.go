package debugger

import (
	"context"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Explain asks why a system sees an entity, or does not.
type Explain struct{ Entity, System string }

// An Explanation answers Explain.
type Explanation struct {
	answer
	System inspect.System
	// Entity is the entity's label.
	Entity  string
	Queries []QueryVerdict
}

// A QueryVerdict says whether one query of the system matches the entity.
type QueryVerdict struct {
	Matches bool
	Terms   []TermVerdict
}

// A TermVerdict says whether one term lets the entity in, and why.
type TermVerdict struct {
	Term   string
	Admits bool
	Reason string
}

func (c Explain) String() string { return line("explain", c.Entity, Quoted(c.System)) }

func (c Explain) run(_ context.Context, d *Debugger) (Answer, error) {
	e, label, err := d.entityBefore(c.Entity, c.System)
	if err != nil {
		return nil, err
	}
	system, err := d.system(label)
	if err != nil {
		return nil, err
	}
	explanation := Explanation{System: system, Entity: d.World().Label(e)}
	for _, q := range system.Queries() {
		verdict := QueryVerdict{Matches: q.Matches(e)}
		for i, term := range q.Terms {
			admits := q.Admits(i, e)
			verdict.Terms = append(verdict.Terms, TermVerdict{term, admits, reason(d.World(), e, term, admits)})
		}
		explanation.Queries = append(explanation.Queries, verdict)
	}
	return explanation, nil
}

// reason says why a term, such as Changed(Health), lets an entity in or keeps it out.
func reason(w *inspect.World, e ecs.Entity, term string, admits bool) string {
	role, component, wrapped := strings.Cut(strings.TrimSuffix(term, ")"), "(")
	if !wrapped {
		role, component = "", term
	}
	_, has := w.Get(e, component)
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
