package bundle

import (
	"github.com/dop251/goja/ast"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// markLoops lets an error name the line of a loop such as `while (true) {}`. goja
// records a position only where a name is read, so an endless loop without one would
// be blamed on the code before it. Each such loop gets a statement that reads `undefined`.
func markLoops(node ast.Node) {
	for child := range scope.Children(node) {
		markLoops(child)
	}
	markLoop(node)
}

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
