package check

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file words what the check of order has found.

func (c *checker) orderFinding(pair Pair, d *difference, crossed []string) Finding {
	first, second := c.system(pair.First), c.system(pair.Second)
	f := about(Order, Note, second, d.at)
	f.Systems, f.Sources = []string{first.Label, second.Label}, []trace.Source{first.Source, second.Source}
	f.Message = fmt.Sprintf("the order of %s and %s matters, and nothing declares it: they share %s", first.Label, second.Label, english.List(pair.Data))
	f.Evidence = []string{
		fmt.Sprintf("in %s, %s", frameName(d.at.frame), d.subject),
		fmt.Sprintf("  %s with %s first, as now", d.one, first.Label),
		fmt.Sprintf("  %s with %s first", d.other, second.Label),
	}
	if len(crossed) > 0 {
		f.Evidence = append(f.Evidence, fmt.Sprintf("(both with %s moved out from between them)", english.List(crossed)))
	}
	f.Remedy = declaration(first, second)
	f.Commands = append(f.Commands, command.Compare{System: first.Label, Other: second.Label})
	return f
}

// declaration says how to declare the order that two systems have now.
func declaration(first, second inspect.System) string {
	const format = "If the present order is right, declare it: add %s to %s."
	switch {
	case first.Name != "":
		return fmt.Sprintf(format, fmt.Sprintf(inLanguage(second, "ecs.RunAfter(%q)", "runAfter: [%q]"), first.Name), second.Label)
	case second.Name != "":
		return fmt.Sprintf(format, fmt.Sprintf(inLanguage(first, "ecs.RunBefore(%q)", "runBefore: [%q]"), second.Name), first.Label)
	}
	return fmt.Sprintf(format, inLanguage(first, `ecs.Named("first")`, `name: "first"`)+" to "+first.Label+", and "+
		inLanguage(second, `ecs.RunAfter("first")`, `runAfter: ["first"]`), second.Label)
}

// fold returns sorted findings with the notes on order made one for each schedule.
func (c *checker) fold(findings []Finding) (folded []Finding) {
	bySchedule := map[string][]Finding{}
	for _, f := range findings {
		if f.Kind == Order {
			schedule := c.system(f.Systems[0]).Heading()
			bySchedule[schedule] = append(bySchedule[schedule], f)
		} else {
			folded = append(folded, f)
		}
	}
	for _, notes := range bySchedule {
		folded = append(folded, c.pipelineFinding(notes))
	}
	slices.SortStableFunc(folded, byImportance)
	return folded
}

// pipelineFinding proposes the order to declare for the pairs of one schedule. It leads to the first of them.
func (c *checker) pipelineFinding(notes []Finding) Finding {
	f := notes[0]
	if len(notes) == 1 {
		return f
	}
	f.Systems = slices.DeleteFunc(slices.Clone(c.survey.order), func(label string) bool {
		return !slices.ContainsFunc(notes, func(note Finding) bool { return slices.Contains(note.Systems, label) })
	})
	first := c.system(f.Systems[0])
	f.Sources = []trace.Source{first.Source}
	f.Message = fmt.Sprintf("the order of %d systems in %s matters, and nothing declares it", len(f.Systems), first.Heading())
	f.Evidence = c.directPairs(notes)
	if implied := len(notes) - len(f.Evidence); implied > 0 {
		f.Evidence = append(f.Evidence, fmt.Sprintf("and %s whose order follows from these", english.Count(implied, "more pair")))
	}
	f.Remedy = fmt.Sprintf("If the present order is right, declare it: put %s, in that order, in a set with %s.",
		english.List(f.Systems), inLanguage(first, "ecs.Chain()", "chain: true"))
	return f
}

// directPairs gives a line to each pair whose order does not follow from that of the others, in running order.
func (c *checker) directPairs(notes []Finding) (lines []string) {
	required := c.survey.precedence.clone()
	frames := map[swap]int{}
	for _, note := range notes {
		required.add(note.Systems[0], note.Systems[1])
		frames[swap(note.Systems)] = note.Frame
	}
	for _, pair := range c.report.Pairs {
		between := func(label string) bool {
			return required.requires(pair.First, label) && required.requires(label, pair.Second)
		}
		if frame, matters := frames[pair.swap()]; matters && !slices.ContainsFunc(c.survey.order, between) {
			lines = append(lines, fmt.Sprintf("%s before %s, in %s: they share %s", pair.First, pair.Second, frameName(frame), english.List(pair.Data)))
		}
	}
	return lines
}
