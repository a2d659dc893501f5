package bundle

import (
	"math/big"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// exposeRunaways changes the two kinds of runaway code that the host could not otherwise report.
func exposeRunaways(node ast.Node) {
	for child := range scope.Children(node) {
		exposeRunaways(child)
	}
	markLoop(node)
	deferShift(node)
}

// markLoop lets an error name the line of a loop such as `while (true) {}`. goja
// records a position only where a name is read, so an endless loop without one would
// be blamed on the code before it. Each such loop gets a statement that reads `undefined`.
func markLoop(node ast.Node) {
	var test ast.Expression
	var body *ast.Statement
	switch loop := node.(type) {
	case *ast.WhileStatement:
		test, body = loop.Test, &loop.Body
	case *ast.DoWhileStatement:
		test, body = loop.Test, &loop.Body
	case *ast.ForStatement:
		test, body = loop.Test, &loop.Body
	default:
		return
	}
	switch test.(type) {
	case nil, *ast.BooleanLiteral, *ast.NumberLiteral:
		at := node.Idx0()
		mark := &ast.ExpressionStatement{Expression: &ast.Identifier{Name: "undefined", Idx: at}}
		*body = &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{mark, *body}, RightBrace: (*body).Idx1()}
	}
}

// deferShift keeps goja from working out 1n << 10000000000n while it compiles, where no
// limit applies. It folds no constant that stands in a sequence.
func deferShift(node ast.Node) {
	shift, ok := node.(*ast.BinaryExpression)
	if !ok || shift.Operator != token.SHIFT_LEFT && shift.Operator != token.SHIFT_RIGHT {
		return
	}
	if literal, ok := shift.Right.(*ast.NumberLiteral); ok {
		if _, isBigInt := literal.Value.(*big.Int); !isBigInt {
			return
		}
	}
	shift.Right = &ast.SequenceExpression{Sequence: []ast.Expression{shift.Right}}
}
