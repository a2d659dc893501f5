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
		branch.Test = syntax(0).sequence(branch.Test)
	case *ast.WhileStatement:
		branch.Test = syntax(0).sequence(branch.Test)
	case *ast.ForStatement:
		if branch.Test != nil {
			branch.Test = syntax(0).sequence(branch.Test)
		}
	}
}
