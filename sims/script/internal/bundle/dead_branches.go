package bundle

import (
	"github.com/dop251/goja/ast"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// hideDeadBranches keeps goja from seeing that a branch such as `if (false) continue` never runs. It
// compiles such a branch apart, and a jump out of it then damages the code around it. goja folds no
// constant that stands in a sequence.
func hideDeadBranches(node ast.Node) {
	for child := range scope.Children(node) {
		hideDeadBranches(child)
	}
	switch branch := node.(type) {
	case *ast.IfStatement:
		branch.Test = hidden(branch.Test)
	case *ast.WhileStatement:
		branch.Test = hiddenUnlessTrue(branch.Test)
	case *ast.ForStatement:
		branch.Test = hiddenUnlessTrue(branch.Test)
	}
}

func hidden(test ast.Expression) ast.Expression { return syntax(test.Idx0()).sequence(test) }

// hiddenUnlessTrue leaves an endless loop as markLoop needs it.
func hiddenUnlessTrue(test ast.Expression) ast.Expression {
	truth, _ := test.(*ast.BooleanLiteral)
	number, _ := test.(*ast.NumberLiteral)
	if test == nil || truth != nil && truth.Value || number != nil && number.Literal != "0" {
		return test
	}
	return hidden(test)
}
