package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// This file words the answers about the world at the position.

func printAssertion(assertion debugger.Assertion) Reply {
	if assertion.Holds {
		return Reply{News: lines("it holds: " + assertion.Condition)}
	}
	text := []string{"the assertion is false: " + assertion.Condition}
	for _, operand := range assertion.Operands {
		line := fmt.Sprintf("  %s is %s", operand.Text, brief(operand.Value))
		switch write := operand.Write; {
		case write.Found:
			line += fmt.Sprintf(", last written by %s in frame %d", search.AuthorOfWrite(write), write.At.Frame)
		case operand.InWorld:
			line += ", and nothing has changed it"
		}
		text = append(text, line)
	}
	return Reply{Answer: lines(text...)}
}

func printMatches(matches debugger.Matches) Reply {
	rows := table{omitted: matches.Total - len(matches.Rows)}
	rows.add(append([]string{"entity", "name"}, matches.Components...)...)
	for _, row := range matches.Rows {
		rows.add(append([]string{row.Entity.String(), row.Name}, row.Values...)...)
	}
	return Reply{rows.String(), english.Count(matches.Total, "entity") + choose(matches.Total == 1, " matches", " match")}
}

func printExplanation(e debugger.Explanation) Reply {
	sees := slices.ContainsFunc(e.Queries, func(q debugger.QueryVerdict) bool { return q.Matches })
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
func addTerms(rows *table, verdicts []debugger.TermVerdict, indent string) {
	for _, verdict := range verdicts {
		text := choose(verdict.Term.Name == "", verdict.Term.Role.String(), verdict.Term.String())
		rows.add("", choose(verdict.Admits, "yes", "no"), indent+text, verdict.Reason)
		addTerms(rows, verdict.Operands, indent+"  ")
	}
}

// caveats say what else decides whether a system gets at an entity.
func caveats(e debugger.Explanation) (texts []string) {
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
