package panel

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// placement says what put a system where it is, and how it runs.
func placement(system inspect.System) string {
	var words []string
	for _, constraint := range system.Constraints {
		words = append(words, constraint.String())
	}
	if system.Async {
		words = append(words, "async")
	}
	if system.Conditional {
		words = append(words, "runs if…")
	}
	return strings.Join(words, ", ")
}

// worstVerdicts returns the worst verdict on each system whose order against another rests on registration alone.
func worstVerdicts(pairs []debug.Pair) map[string]debug.Verdict {
	verdicts := map[string]debug.Verdict{}
	for _, pair := range pairs {
		for _, label := range [...]string{pair.First, pair.Second} {
			if known := verdicts[label]; known != debug.Matters && (known != debug.Untested || pair.Verdict == debug.Matters) {
				verdicts[label] = pair.Verdict
			}
		}
	}
	return verdicts
}

func drawVerdict(pen *pen, verdict debug.Verdict, th *theme.Theme) {
	switch verdict {
	case debug.Matters:
		pen.put(th.Error, " ↕!")
	case debug.Untested:
		pen.put(th.Warning, " ↕?")
	case debug.Harmless:
		pen.put(th.Faint, " ↕")
	}
}

// describeSystem returns styled lines about what a system reads and writes.
func describeSystem(system inspect.System, v *View, width int) (lines []string) {
	th, access := v.Theme, system.Access()
	add := func(label string, words ...string) {
		if len(words) == 0 {
			return
		}
		for _, line := range text.Wrap(strings.Join(words, " "), max(1, width-7)) {
			lines = append(lines, th.Muted.Render(text.Fit(label, 7))+line)
			label = ""
		}
	}
	writes := styledNames(access.Writes, th)
	if access.Commands {
		writes = append(writes, th.Keyword.Render("Commands"))
	}
	if access.World {
		writes = append(writes, th.Keyword.Render("World"))
	}
	add("reads", styledNames(access.Reads, th)...)
	add("writes", writes...)
	if placed := placement(system); placed != "" {
		add("order", text.Safe(placed))
	}
	for _, pair := range v.Pairs {
		const maxLines = 30
		other := pair.Second
		switch {
		case len(lines) > maxLines:
			return lines
		case pair.Second == system.Label:
			other = pair.First
		case pair.First != system.Label:
			continue
		}
		add("↕", text.Safe(fmt.Sprintf("order with %s is undeclared (%s): %s", other, strings.Join(pair.Data, ", "), pair.Verdict)))
	}
	return lines
}

func styledNames(names inspect.Names, th *theme.Theme) (words []string) {
	add := func(ink theme.Ink, names []string) {
		for _, name := range names {
			words = append(words, ink.Render(text.Safe(name)))
		}
	}
	add(th.Component, names.Components)
	add(th.Resource, names.Resources)
	add(th.Event, names.Events)
	return words
}
