package debugger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the command that adds, lists and removes plots.

func (t *Timeline) plot(c command.Plot) (Answer, error) {
	expressions, plots := syntax.SplitPlot(c.Expressions), t.Plots.Texts()
	switch {
	case len(expressions) > 0 && c.Off:
		return t.removePlotted(expressions)
	case len(expressions) > 0:
		return t.addPlot(expressions)
	case len(plots) == 0:
		return Reply{News: "there are no plots. `plot EXPR` adds one"}, nil
	case c.Off:
		t.Plots.Set(nil)
		return Reply{News: "removed " + english.Count(len(plots), "plot")}, nil
	}
	return Reply{Answer: lines(plots...)}, nil
}

func (t *Timeline) addPlot(expressions []string) (Answer, error) {
	var firstAbsence string
	for _, source := range expressions {
		absence, err := t.tryPlotted(source)
		if err != nil {
			return nil, err
		}
		firstAbsence = cmp.Or(firstAbsence, prefixed(source+" has no value yet: ", absence))
	}
	return Reply{News: lines("plotting "+t.Plots.Add(expressions), firstAbsence)}, nil
}

// tryPlotted evaluates an expression once, so that a mistake shows now and not as a line that never comes.
func (t *Timeline) tryPlotted(source string) (absence string, err error) {
	plotted, err := compile(source)
	if err != nil {
		return "", err
	}
	now, err := plotted.Show(t.World())
	if err != nil {
		return allowAbsence(source, err)
	}
	if _, err := checkSeen(source, now); err != nil {
		return "", err
	}
	if kind := now.Kind(); kind != value.Number && kind != value.Bool && kind != value.Null {
		return "", refuse(source, "only a number or a condition can be plotted, and this is %s.%s", kind, fieldsToPlot(now))
	}
	return "", nil
}

func fieldsToPlot(v value.Value) string {
	if len(v.Names()) == 0 {
		return ""
	}
	return " Add one of its fields: " + english.Shorten(strings.Join(v.Names(), ", "), maxCell)
}

func (t *Timeline) removePlotted(expressions []string) (Answer, error) {
	plotted := slices.Concat(t.Plots.All()...)
	for _, source := range expressions {
		if !slices.Contains(plotted, source) {
			return nil, refuse(source, "this is not being plotted.%s `plot` lists the plots", english.Suggest(source, plotted))
		}
	}
	t.Plots.Remove(expressions)
	return Reply{News: lines("no longer plotting " + strings.Join(expressions, ", "))}, nil
}
