package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An explanation says why a system sees an entity, or does not.
type explanation struct {
	System inspect.System
	// Entity is the entity's label.
	Entity  string
	Queries []queryVerdict
}

// A queryVerdict says whether one query of the system matches the entity.
type queryVerdict struct {
	Matches bool
	Terms   []termVerdict
}

// A termVerdict says whether one term lets the entity in, and why.
type termVerdict struct {
	Term   inspect.Term
	Admits bool
	Reason string
	// Operands are those of And, Or and Not.
	Operands []termVerdict
}

func (t *Timeline) explain(c command.Explain) (Answer, error) {
	e, label, err := t.entityBefore(c.Entity, c.System)
	if err != nil {
		return nil, err
	}
	system, err := t.system(label)
	if err != nil {
		return nil, err
	}
	found := explanation{System: system, Entity: t.World().Label(e)}
	for _, q := range system.Queries() {
		judge := termJudge{t.World(), q, e}
		found.Queries = append(found.Queries, queryVerdict{q.Matches(e), judge.verdicts(q.Structure)})
	}
	return printExplanation(found), nil
}

// A termJudge goes through the terms of one query for one entity.
type termJudge struct {
	world  *inspect.World
	query  inspect.Query
	entity ecs.Entity
}

func (j termJudge) verdicts(terms []inspect.Term) (verdicts []termVerdict) {
	for _, term := range terms {
		verdict := termVerdict{Term: term, Admits: j.query.Test(term, j.entity), Operands: j.verdicts(term.Terms)}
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

func operatorReason(verdict termVerdict) string {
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

func printExplanation(e explanation) Reply {
	sees := slices.ContainsFunc(e.Queries, func(q queryVerdict) bool { return q.Matches })
	text := []string{lines(e.System.Label + choose(sees, " sees ", " does not see ") + e.Entity)}
	for i, q := range e.Queries {
		var rows table
		addTerms(&rows, q.Terms, "")
		text = append(text, fmt.Sprintf("query %d %s", i+1, choose(q.Matches, "matches", "leaves it out")), rows.String())
	}
	for _, caveat := range caveats(e) {
		text = append(text, lines(e.System.Label+" "+caveat))
	}
	return Reply{Answer: strings.Join(text, "\n")}
}

// addTerms gives each term a row, with the operands of And, Or and Not indented below it.
func addTerms(rows *table, verdicts []termVerdict, indent string) {
	for _, verdict := range verdicts {
		text := choose(verdict.Term.Name == "", verdict.Term.Role.String(), verdict.Term.String())
		rows.add("", choose(verdict.Admits, "yes", "no"), indent+text, verdict.Reason)
		addTerms(rows, verdict.Operands, indent+"  ")
	}
}

// caveats say what else decides whether a system gets at an entity.
func caveats(e explanation) (texts []string) {
	system := e.System
	for _, caveat := range []struct {
		applies bool
		text    string
	}{
		{len(e.Queries) == 0, "has no query"},
		{system.Access().World, "takes the World, through which it can reach any entity"},
		{system.Disabled, "is disabled, so it does not run at all"},
		{system.Conditional, "runs only while " + cmp.Or(strings.Join(system.Conditions, " and "), "its condition") + choose(len(system.Conditions) > 1, " are true", " is true")},
		{system.SkippedBy != "", "skipped its last turn, because " + system.SkippedBy + " was false"},
		{system.On.Kind != 0, "runs only for " + system.Heading()},
		{system.Schedule == ecs.Startup, "runs only once, in Startup"},
	} {
		if caveat.applies {
			texts = append(texts, caveat.text)
		}
	}
	return texts
}
