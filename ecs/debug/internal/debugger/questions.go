package debugger

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the questions about the world at the position.

// Where asks for the position.
type Where struct{}

// Location answers Where.
type Location struct {
	answer
	Where string
}

func (Where) String() string { return "where" }

//nolint:unparam // Command asks for the error.
func (Where) run(_ context.Context, d *Debugger) (Answer, error) {
	return Location{Where: d.where()}, nil
}

// Hash asks for the world's hash.
type Hash struct{}

// WorldHash answers Hash.
type WorldHash struct {
	answer
	Hash string
}

func (Hash) String() string { return "hash" }

//nolint:unparam // Command asks for the error.
func (Hash) run(_ context.Context, d *Debugger) (Answer, error) {
	return WorldHash{Hash: d.World().Hash()}, nil
}

// Print asks for the value of an expression.
type Print struct{ Expression string }

// Printed answers Print.
type Printed struct {
	answer
	Value inspect.Value
}

func (c Print) String() string { return line("print", c.Expression) }

func (c Print) run(_ context.Context, d *Debugger) (Answer, error) {
	compiled, err := compile(c.Expression)
	if err != nil {
		return nil, err
	}
	v, err := compiled.Show(d.World())
	return Printed{Value: v}, blame(c.Expression, err)
}

// Assert asks whether a condition holds and, if not, what it was made of.
type Assert struct{ Condition string }

// An Assertion answers Assert.
type Assertion struct {
	answer
	Condition string
	Holds     bool
	// Operands are the values inside a condition that does not hold.
	Operands []Operand
}

// An Operand is one value inside an assertion.
type Operand struct {
	// Text is the expression that gives the Value.
	Text  string
	Value inspect.Value
	// InWorld is set for a value that is read and not worked out. Write is its last change.
	InWorld bool
	Write   search.Write
}

func (c Assert) String() string { return line("assert", c.Condition) }

func (c Assert) run(ctx context.Context, d *Debugger) (Answer, error) {
	condition, err := compile(c.Condition)
	if err != nil {
		return nil, err
	}
	assertion := Assertion{Condition: c.Condition}
	assertion.Holds, err = condition.Holds(d.World(), 0)
	if err != nil || assertion.Holds {
		return assertion, blame(c.Condition, err)
	}
	operands := condition.Operands(d.World())
	var paths []inspect.Path
	for _, operand := range operands {
		if operand.Path.Name != "" {
			paths = append(paths, operand.Path)
		}
	}
	writes, err := search.LastWrites(ctx, d.History, paths)
	// The verdict stands even where the past cannot be had.
	if _, unrepeatable := errors.AsType[*history.UnrepeatableError](err); err != nil && !unrepeatable {
		return nil, err
	}
	for _, operand := range operands {
		shown := Operand{Text: operand.Text, Value: operand.Value}
		if operand.Path.Name != "" && len(writes) > 0 {
			shown.InWorld, shown.Write, writes = true, writes[0], writes[1:]
		}
		assertion.Operands = append(assertion.Operands, shown)
	}
	return assertion, nil
}
