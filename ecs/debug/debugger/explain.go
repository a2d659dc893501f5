package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// explain says why a system sees an entity, or does not.
func (t *Timeline) explain(c command.Explain) (Answer, error) {
	e, label, err := t.entityBefore(c.Entity, c.System)
	if err != nil {
		return nil, err
	}
	system, err := t.system(label)
	if err != nil {
		return nil, err
	}
	title := t.World().Title(system.Label)
	var details []string
	sees := false
	for i, q := range system.Queries() {
		var rows table
		termJudge{t.World(), q, e}.addTerms(&rows, q.Structure, "")
		details = append(details, fmt.Sprintf("query %d %s", i+1, choose(q.Matches(e), "matches", "leaves it out")), rows.String())
		sees = sees || q.Matches(e)
	}
	for _, caveat := range caveats(system) {
		details = append(details, lines(title+" "+caveat))
	}
	verdict := lines(title + choose(sees, " sees ", " does not see ") + t.World().Label(e))
	return Reply{Answer: strings.Join(append([]string{verdict}, details...), "\n")}, nil
}

// A termJudge goes through the terms of one query for one entity.
type termJudge struct {
	world  *inspect.World
	query  inspect.Query
	entity ecs.Entity
}

// addTerms gives each term a row, with the operands of And, Or and Not indented below it.
func (j termJudge) addTerms(rows *table, terms []inspect.Term, indent string) {
	for _, term := range terms {
		admits := j.query.Test(term, j.entity)
		if term.Name == "" {
			rows.add("", choose(admits, "yes", "no"), indent+term.Role.String(), j.operatorReason(term))
		} else {
			rows.add("", choose(admits, "yes", "no"), indent+term.String(), j.reason(term, admits))
		}
		j.addTerms(rows, term.Terms, indent+"  ")
	}
}

func (j termJudge) operatorReason(term inspect.Term) string {
	holding := len(slices.DeleteFunc(slices.Clone(term.Terms), func(operand inspect.Term) bool { return !j.query.Test(operand, j.entity) }))
	switch term.Role {
	case declare.Not:
		return "it is the opposite of the next"
	case declare.Or:
		return fmt.Sprintf("it needs one of these, and has %d", holding)
	}
	return fmt.Sprintf("it needs all %d of these, and has %d", len(term.Terms), holding)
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
		return fmt.Sprintf("it has no %s, which is optional", term.Name)
	case !has:
		return "it has no " + term.Name
	case term.Role != declare.Added && term.Role != declare.Changed:
		return "it has " + term.Name
	case admits:
		return fmt.Sprintf("its %s was %s since the system last ran", term.Name, verb)
	}
	return fmt.Sprintf("its %s was not %s since the system last ran", term.Name, verb)
}

// caveats say what else decides whether a system gets at an entity.
func caveats(system inspect.System) (texts []string) {
	for _, caveat := range []struct {
		applies bool
		text    string
	}{
		{len(system.Queries()) == 0, "has no query"},
		{system.Access().World, "takes the World, through which it can reach any entity"},
		{system.Disabled, "is disabled, so it does not run at all"},
		{len(system.Conditions) > 0, "runs only while " + strings.Join(system.Conditions, " and ") + choose(len(system.Conditions) > 1, " are true", " is true")},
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
