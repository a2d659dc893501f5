package scope

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
)

// This file finds the code that may change a module variable, so that systems which only read one can share a stage.

// A Change is a place that assigns to a module variable or to a part of it, or that hands a part on.
type Change struct {
	Variable *Variable
	Use      declare.Use
	// Depth says which part is handed on: 0 for f(grid), 1 for f(grid[y]). If that part is
	// a number, f gets a copy and cannot change it.
	Depth int
}

// changingMethods are those by which an array changes itself. Its other methods only hand on its items.
var changingMethods = []string{"copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"}

// noteChanges looks at one node, and not at its children. An object that is only stored
// in another, as in sprite.color = RED, does not count as handed on.
func (a *analyzer) noteChanges(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignExpression:
		a.assign(node.Left)
		a.bind(node.Left, node.Right)
	case *ast.UnaryExpression:
		if node.Operator == token.INCREMENT || node.Operator == token.DECREMENT || node.Operator == token.DELETE {
			a.assign(node.Operand)
		}
	case *ast.ForIntoExpression:
		a.assign(node.Expression)
	case *ast.Binding:
		a.bind(node.Target, node.Initializer)
	case *ast.ForOfStatement:
		a.handOn(node.Source, 1)
	case *ast.ReturnStatement:
		a.handOn(node.Argument, 0)
	case *ast.ExpressionBody:
		a.handOn(node.Expression, 0)
	case *ast.NewExpression:
		a.handOnAll(node.ArgumentList)
	case *ast.CallExpression:
		a.handOnAll(node.ArgumentList)
		if method, ok := node.Callee.(*ast.DotExpression); ok && slices.Contains(changingMethods, method.Identifier.Name.String()) {
			a.handOn(method.Left, 0)
		} else if ok {
			a.handOn(method.Left, 1)
		}
	}
}

// assign takes the left side of an assignment, which may be a pattern of several targets.
func (a *analyzer) assign(target ast.Node) {
	switch target := target.(type) {
	case *ast.ArrayPattern, *ast.ObjectPattern:
		for part := range Children(target) {
			a.assign(part)
		}
	case *ast.PropertyKeyed:
		a.assign(target.Value)
	case *ast.PropertyShort:
		a.assign(&target.Name)
	default:
		a.noteChange(target, Change{Use: declare.Assigns})
	}
}

// bind takes a value that gets another name, or whose parts get names through a pattern.
func (a *analyzer) bind(target, value ast.Node) {
	switch target.(type) {
	case *ast.Identifier:
		a.handOn(value, 0)
	case *ast.ArrayPattern, *ast.ObjectPattern:
		a.handOn(value, 1)
	}
}

func (a *analyzer) handOn(value ast.Node, depth int) {
	a.noteChange(value, Change{Use: declare.MayChange, Depth: depth})
}

func (a *analyzer) handOnAll(arguments []ast.Expression) {
	for _, argument := range arguments {
		a.handOn(argument, 0)
	}
}

// noteChange follows an expression such as grid[y].cells back to the variables that it starts at.
func (a *analyzer) noteChange(node ast.Node, change Change) {
	deeper := change
	deeper.Depth++
	switch node := node.(type) {
	case *ast.DotExpression:
		a.noteChange(node.Left, deeper)
	case *ast.BracketExpression:
		a.noteChange(node.Left, deeper)
	case *ast.SpreadElement:
		a.noteChange(node.Expression, deeper)
	case *ast.OptionalChain:
		a.noteChange(node.Expression, change)
	case *ast.Optional:
		a.noteChange(node.Expression, change)
	case *ast.ConditionalExpression:
		a.noteChange(node.Consequent, change)
		a.noteChange(node.Alternate, change)
	case *ast.BinaryExpression:
		if node.Operator == token.LOGICAL_OR || node.Operator == token.LOGICAL_AND || node.Operator == token.COALESCE {
			a.noteChange(node.Left, change)
			a.noteChange(node.Right, change)
		}
	case *ast.Identifier:
		if name := node.Name.String(); a.current.homeOf(name) == a.module {
			change.Variable = a.module.variables[name]
			a.addChange(change)
		}
	}
}

func (a *analyzer) addChange(change Change) {
	for f := a.current.function; f != nil; f = f.outer {
		f.Changes = append(f.Changes, change)
	}
	if a.declaring != nil && a.current.function != nil {
		a.declaring.Changes = append(a.declaring.Changes, change)
	}
}
