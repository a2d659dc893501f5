package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An Operand is a value that an evaluation has used.
type Operand struct {
	// Text is an expression that gives it.
	Text  string
	Value value.Value
	// Path is empty for a value that is worked out and not read.
	Path inspect.Path
}

// maxOperands keeps a loop over a crowd from listing all of it.
const maxOperands = 8

// Operands returns what a condition's verdict rests on: the sides of a comparison
// that are worked out, and then the values that it reads or counts.
func (e *Expression) Operands(w *inspect.World) []Operand {
	var operands []Operand
	add := func(operand Operand) {
		if len(operands) < maxOperands && !slices.ContainsFunc(operands, func(known Operand) bool { return known.Text == operand.Text }) {
			operands = append(operands, operand)
		}
	}
	for _, side := range e.sides() {
		if v, err := side.Eval(w); err == nil {
			add(Operand{Text: side.String(), Value: v})
		}
	}
	_, _ = e.evaluate(scope{world: w, onOperand: add}) // Those before an error still count.
	return operands
}

// sides returns those sides of a comparison that read the world and are more than a path.
func (e *Expression) sides() []*Expression {
	left, operator, right := e.halves()
	if _, isComparison := relations[operator]; !isComparison {
		return nil
	}
	return slices.DeleteFunc([]*Expression{left, right}, func(side *Expression) bool { return side.outermost != nil || !side.readsWorld })
}

// halves splits an expression at its outermost operator. The operator is "" if it cannot be split, or is nil.
func (e *Expression) halves() (left *Expression, operator string, right *Expression) {
	if e == nil {
		return nil, "", nil
	}
	binary, ok := e.program.Node().(*ast.BinaryNode)
	if !ok {
		return nil, "", nil
	}
	at := binary.Location()
	if left, right = e.part(string(e.source[:at.From])), e.part(string(e.source[at.To:])); left == nil || right == nil {
		return nil, "", nil
	}
	return left, binary.Operator, right
}

// part compiles a piece of the source. It returns nil for one that is no expression by itself.
func (e *Expression) part(source string) *Expression {
	part, err := Compile(strings.TrimSpace(source))
	if err != nil {
		return nil
	}
	part.seesLocals = e.seesLocals
	return part
}

// noteRead tells of a value that has been read, if anybody asks.
func (s scope) noteRead(at place) {
	if s.onOperand != nil && at.path.Name != "" {
		s.onOperand(Operand{s.world.Spell(at.path), at.value, at.path})
	}
}

// noteCall tells of the result of a function that asks the world, if anybody asks.
func (s scope) noteCall(function string, args []value.Value, result value.Value) {
	if s.onOperand == nil {
		return
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.String()
		if e := arg.Entity(); e.Generation() > 0 {
			texts[i] = s.world.Spell(inspect.Path{Entity: e})
		}
	}
	s.onOperand(Operand{Text: function + "(" + strings.Join(texts, ", ") + ")", Value: result})
}
