package sweep

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An ExpressionError means that one of a plan's expressions has a mistake.
type ExpressionError struct{ error }

// A gauge is one of a plan's expressions, in one run.
type gauge struct {
	*debugger.Gauge
	// title is what messages call it.
	title    string
	hadValue bool
}

// gauges returns one for each column and, last, one for Until if the plan has that.
func (p *Plan) gauges() (gauges []*gauge, err error) {
	add := func(kind, source string, compile func(string) (*debugger.Gauge, error)) {
		if err == nil {
			g := &gauge{title: fmt.Sprintf("the %s `%s`", kind, source)}
			g.Gauge, err = compile(source)
			gauges, err = append(gauges, g), g.blame(err)
		}
	}
	for _, source := range p.Expressions {
		add("column", source, debugger.NewGauge)
	}
	if p.Until != "" {
		add("condition", p.Until, debugger.NewCondition)
	}
	return gauges, err
}

func (g *gauge) blame(mistake error) error {
	if mistake == nil {
		return nil
	}
	return ExpressionError{fmt.Errorf("%s: %w", g.title, mistake)}
}

func (g *gauge) read(w *inspect.World) value.Value {
	v := g.Read(w)
	g.hadValue = g.hadValue || v.Kind() != value.Null
	return v
}

// warning is for the end of a run. It is empty unless the gauge has never had a value.
func (g *gauge) warning(w *inspect.World) string {
	if g.hadValue || g.Read(w).Kind() != value.Null {
		return ""
	}
	reason, mistake := g.Explain(w)
	if mistake != nil {
		reason = mistake.Error()
	}
	return g.title + " never had a value: " + reason
}
