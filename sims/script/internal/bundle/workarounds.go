package bundle

import (
	"math/big"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// This file works around three habits of goja's compiler. Each function changes one node, if it needs to.

// markEndlessLoop lets an error name the line of a loop such as `while (true) {}`. goja
// records a position only where a name is read, so it would blame the code before such a loop.
// The loop gets a statement that reads `undefined`.
func markEndlessLoop(node ast.Node) {
	var test ast.Expression
	switch loop := node.(type) {
	case *ast.WhileStatement:
		test = loop.Test
	case *ast.DoWhileStatement:
		test = loop.Test
	case *ast.ForStatement:
		test = loop.Test
	default:
		return
	}
	if isAlwaysTrue(test) {
		at, body := syntax(node.Idx0()), bodyOfLoop(node)
		*body = at.block(statement(at.name("undefined")), *body)
	}
}

// hideDeadBranch keeps goja from seeing that a branch such as `if (false) continue` never runs. goja
// compiles such a branch apart, and a jump out of it then damages the code around it.
// An endless loop stays as it is, for markEndlessLoop.
func hideDeadBranch(node ast.Node) {
	switch branch := node.(type) {
	case *ast.IfStatement:
		branch.Test = notConstant(branch.Test)
	case *ast.WhileStatement:
		if !isAlwaysTrue(branch.Test) {
			branch.Test = notConstant(branch.Test)
		}
	case *ast.ForStatement:
		if !isAlwaysTrue(branch.Test) {
			branch.Test = notConstant(branch.Test)
		}
	}
}

// isAlwaysTrue knows the tests of `for (;;)`, `while (true)` and `while (1)`.
func isAlwaysTrue(test ast.Expression) bool {
	truth, _ := test.(*ast.BooleanLiteral)
	number, _ := test.(*ast.NumberLiteral)
	return test == nil || truth != nil && truth.Value || number != nil && number.Literal != "0"
}

// deferShift keeps goja from working out 1n << 10000000000n while it compiles, where no limit applies.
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
	shift.Right = notConstant(shift.Right)
}

// notConstant puts an expression into a sequence, where goja does not work it out while it compiles.
func notConstant(expression ast.Expression) ast.Expression {
	return syntax(expression.Idx0()).sequence(expression)
}
