package panel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// placement says what puts a system where it is, and when it runs.
func placement(system inspect.System, v *View) string {
	words := orderOf(system, v)
	if system.Schedule == inspect.Observer {
		words = append(words, system.Heading())
	}
	if len(system.Conditions) > 0 {
		words = append(words, "if "+shortConditions(system.Conditions...))
	}
	return strings.Join(words, ", ")
}

// shortConditions writes inState(Game.playing) as Game.playing, since a row has room for little more.
func shortConditions(conditions ...string) string {
	short := slices.Clone(conditions)
	for i, condition := range short {
		if state, ok := strings.CutPrefix(condition, "inState("); ok {
			short[i] = strings.TrimSuffix(state, ")")
		}
	}
	return strings.Join(short, " and ")
}

func orderOf(system inspect.System, v *View) (words []string) {
	for _, constraint := range system.Constraints {
		constraint.Other = v.title(constraint.Other)
		words = append(words, constraint.String())
	}
	if system.Async {
		words = append(words, "async")
	}
	return words
}

// worstVerdicts returns the worst verdict on each system that has no declared order with another.
func worstVerdicts(pairs []check.Pair) map[string]check.Verdict {
	verdicts := map[string]check.Verdict{}
	for _, pair := range pairs {
		for _, label := range [...]string{pair.First, pair.Second} {
			if known := verdicts[label]; known != check.Matters && (known != check.Untested || pair.Verdict == check.Matters) {
				verdicts[label] = pair.Verdict
			}
		}
	}
	return verdicts
}

func drawVerdict(pen *pen, verdict check.Verdict, th *theme.Theme) {
	switch verdict {
	case check.Matters:
		pen.put(th.Error, " ↕!")
	case check.Untested:
		pen.put(th.Warning, " ↕?")
	case check.Harmless:
		pen.put(th.Faint, " ↕")
	}
}

// A factSheet is lines of styled text, with a label before each fact.
type factSheet struct {
	theme *theme.Theme
	width int
	lines []string
}

func (s *factSheet) add(label string, words ...string) {
	const labelWidth = 7
	if len(words) == 0 {
		return
	}
	for _, line := range text.Wrap(strings.Join(words, " "), max(1, s.width-labelWidth)) {
		s.lines = append(s.lines, s.theme.Muted.Render(text.Fit(label, labelWidth))+line)
		label = ""
	}
}

// addInked colours each word by itself, so that the colour survives the end of a line.
func (s *factSheet) addInked(label string, ink theme.Ink, sentence string) {
	words := strings.Fields(english.Safe(sentence))
	s.add(label, english.Words(words, ink.Render)...)
}

func (s *factSheet) addCondition(condition, skippedBy string) {
	if condition == skippedBy {
		s.addInked("if", s.theme.Warning, condition+", which was false")
	} else {
		s.add("if", english.Safe(condition))
	}
}

// describeSet lists the members of a set, and the conditions and constraints that they all have.
func describeSet(members []inspect.System, v *View, width int) []string {
	sheet, common := factSheet{theme: v.Theme, width: width}, shared(members)
	sheet.add("set of", inked(v.Theme.System, english.Words(members, titleOf))...)
	for _, condition := range common.Conditions {
		sheet.addCondition(condition, members[0].SkippedBy)
	}
	if order := orderOf(common, v); len(order) > 0 {
		sheet.add("order", english.Safe(strings.Join(order, ", ")))
	}
	return sheet.lines
}

// describeSystem says what is wrong with a system, when it runs, and what it reads and writes.
func describeSystem(system inspect.System, v *View, width int) []string {
	th, access := v.Theme, system.Access()
	sheet := factSheet{theme: th, width: width}
	for _, slip := range v.problemsOf(system.Label, trace.Warned) {
		sheet.addInked("⚠", th.Warning, slip.Source.String()+" "+slip.Text)
	}
	for _, condition := range system.Conditions {
		sheet.addCondition(condition, system.SkippedBy)
	}
	if system.Schedule == inspect.Observer {
		sheet.add("runs", english.Safe(system.Heading()))
	}
	writes := styledNames(access.Writes, th)
	if access.Commands {
		writes = append(writes, th.Keyword.Render("Commands"))
	}
	if access.World {
		writes = append(writes, th.Keyword.Render("World"))
	}
	sheet.add("reads", styledNames(access.Reads, th)...)
	sheet.add("writes", writes...)
	sheet.add("uses", inked(th.Resource, v.World.VariablesUsedBy(system.Label))...)
	if order := orderOf(system, v); len(order) > 0 {
		sheet.add("order", english.Safe(strings.Join(order, ", ")))
	}
	for _, pair := range v.Pairs {
		const maxLines = 30
		other := pair.Second
		switch {
		case len(sheet.lines) > maxLines:
			return sheet.lines
		case pair.Second == system.Label:
			other = pair.First
		case pair.First != system.Label:
			continue
		}
		sheet.add("↕", english.Safe(fmt.Sprintf("order with %s is undeclared (%s): %s", v.title(other), strings.Join(pair.Data, ", "), pair.Verdict)))
	}
	return sheet.lines
}

func styledNames(names inspect.Names, th *theme.Theme) []string {
	return slices.Concat(inked(th.Component, names.Components), inked(th.Resource, names.Resources),
		inked(th.Event, names.Events), inked(th.Entity, names.Relations))
}

func inked(ink theme.Ink, words []string) []string {
	return english.Words(words, func(word string) string { return ink.Render(english.Safe(word)) })
}
