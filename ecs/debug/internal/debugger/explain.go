package debugger

import (
	"context"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Explain asks why a system or an observer sees an entity, or does not.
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
	Term   inspect.Term
	Admits bool
	Reason string
	// Operands are those of And, Or and Not.
	Operands []TermVerdict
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
		judge := termJudge{d.World(), q, e}
		explanation.Queries = append(explanation.Queries, QueryVerdict{q.Matches(e), judge.verdicts(q.Structure)})
	}
	return explanation, nil
}

// A termJudge goes through the terms of one query for one entity.
type termJudge struct {
	world  *inspect.World
	query  inspect.Query
	entity ecs.Entity
}

func (j termJudge) verdicts(terms []inspect.Term) (verdicts []TermVerdict) {
	for _, term := range terms {
		verdict := TermVerdict{Term: term, Admits: j.query.Test(term, j.entity), Operands: j.verdicts(term.Terms)}
		if term.Name == "" {
			verdict.Reason = operatorReason(verdict)
		} else {
			verdict.Reason = j.reason(term, verdict.Admits)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

// reason says why a term, such as Changed(Health), lets the entity in or keeps it out.
func (j termJudge) reason(term inspect.Term, admits bool) string {
	if term.Relation {
		targets := j.world.Targets(term.Name, j.entity)
		if len(targets) == 0 {
			return "it has no target of " + term.Name
		}
		return fmt.Sprintf("it has %s of %s", english.Count(len(targets), "target"), term.Name)
	}
	has := expression.Has(j.world, inspect.Path{Entity: j.entity, Name: term.Name})
	verb := strings.ToLower(term.Role.String())
	switch {
	case !has && term.Optional:
		return fmt.Sprintf("it has no %s, so that place in its row is empty", term.Name)
	case !has:
		return "it has no " + term.Name
	case term.Role != inspect.RoleAdded && term.Role != inspect.RoleChanged:
		return "it has " + term.Name
	case admits:
		return fmt.Sprintf("its %s was %s since the system last ran", term.Name, verb)
	}
	return fmt.Sprintf("its %s was not %s since the system last ran", term.Name, verb)
}

func operatorReason(verdict TermVerdict) string {
	holding := 0
	for _, operand := range verdict.Operands {
		if operand.Admits {
			holding++
		}
	}
	switch verdict.Term.Role {
	case inspect.RoleNot:
		return "it is the opposite of the next"
	case inspect.RoleOr:
		return fmt.Sprintf("it needs one of these, and has %d", holding)
	}
	return fmt.Sprintf("it needs all %d of these, and has %d", len(verdict.Operands), holding)
}
