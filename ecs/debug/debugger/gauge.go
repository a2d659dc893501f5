package debugger

import (
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Gauge is an expression that is compiled once and read in many frames. It is for one goroutine at a time.
type Gauge struct {
	expression  *expression.Expression
	isCondition bool
}

// NewGauge compiles an expression.
func NewGauge(source string) (*Gauge, error) {
	compiled, err := expression.Compile(source)
	return &Gauge{expression: compiled}, err
}

// NewCondition is [NewGauge] for an expression that has to be true or false.
func NewCondition(source string) (*Gauge, error) {
	gauge, err := NewGauge(source)
	gauge.isCondition = true
	return gauge, err
}

// Read returns what the console would print, or null where that would be an error.
func (g *Gauge) Read(w *inspect.World) value.Value {
	v, ok := g.expression.Peek(w)
	if !ok || g.isCondition && v.Kind() != value.Bool {
		return value.Value{}
	}
	return v
}

// Explain says why Read gives null, and is much slower. A value that may yet come is
// an absence. Anything else, such as a misspelt name, is a mistake.
func (g *Gauge) Explain(w *inspect.World) (absence string, mistake error) {
	v, err := g.expression.Eval(w)
	switch {
	case err != nil:
	case v.Kind() == value.Null:
		return "it is null", nil
	case g.isCondition:
		_, err = g.expression.Holds(w, 0)
	default:
		_, err = checkSeen(g.expression.String(), v)
	}
	if wrong, ok := errors.AsType[*expression.Error](err); ok && (wrong.Absent || wrong.Unclaimed != "") {
		return wrong.Text, nil
	}
	return "", err
}
