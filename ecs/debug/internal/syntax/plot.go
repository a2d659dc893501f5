package syntax

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func parsePlot(in *line) command.Command {
	plot := command.Plot{Off: in.accept("off") != ""}
	if in.ended() {
		return plot
	}
	plot.Expressions = in.text[in.at:]
	for more := true; more; more = in.skip(',') {
		in.expression(in.untilAny(","), "an expression")
	}
	return plot
}

// SplitPlot returns the expressions of a plot. A comma inside brackets or quotes does not end one.
func SplitPlot(text string) (expressions []string) {
	for in := newLine(text); !in.ended(); in.skip(',') {
		if part := in.untilAny(","); part.text != "" {
			expressions = append(expressions, part.text)
		}
	}
	return expressions
}

func offerPlot(w *inspect.World, words []string, typed string) []string {
	choices := offerPath(w, words, typed)
	if len(words) == 0 {
		choices = append(choices, "off")
	}
	return choices
}
