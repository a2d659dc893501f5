package bundle

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// A Target is what a statement declares or assigns: a variable, or a place such as grid[y].cost.
// A hook hands over its variable and its keys. The host follows those, so that no getter runs.
type Target struct {
	// Name is that of the variable in the source.
	Name string
	// Steps lead from the variable to the place. Each is a field's name, or "" for a key in brackets.
	Steps []string
	// Members names its numbers, if it is known to hold an enum.
	Members map[float64]string

	// parts are the variable, and then each key that stands in brackets.
	parts []ast.Expression
}

// targetsOf returns what a statement sets. Of a loop it returns the variables that each pass gets.
func (f *statementFinder) targetsOf(node ast.Node, site scope.Site) []Target {
	switch node := node.(type) {
	case *ast.VariableStatement:
		return f.variables(boundBy(node.List), site)
	case *ast.LexicalDeclaration:
		return f.variables(boundBy(node.List), site)
	case *ast.ForLoopInitializerVarDeclList:
		return f.variables(boundBy(node.List), site)
	case *ast.ForLoopInitializerLexicalDecl:
		return f.targetsOf(&node.LexicalDeclaration, site)
	case *ast.ForDeclaration:
		return f.variables(scope.Bound(node.Target), site)
	case *ast.ForIntoVar:
		return f.variables(scope.Bound(node.Binding.Target), site)
	case *ast.ForStatement:
		return f.targetsOf(node.Initializer, site)
	case *ast.ForInStatement:
		return f.targetsOf(node.Into, site)
	case *ast.ForOfStatement:
		return f.targetsOf(node.Into, site)
	case *ast.ExpressionStatement:
		return f.assignedBy(node.Expression, site)
	}
	return nil
}

func (f *statementFinder) assignedBy(expression ast.Expression, site scope.Site) []Target {
	var place, assigned ast.Expression
	switch e := expression.(type) {
	case *ast.AssignExpression:
		place = e.Left
		if e.Operator == token.ASSIGN {
			assigned = e.Right
		}
	case *ast.UnaryExpression:
		if e.Operator == token.INCREMENT || e.Operator == token.DECREMENT {
			place = e.Operand
		}
	}
	if target, ok := f.place(place, site); ok && len(target.Steps) > 0 {
		target.Members = f.enumOf(assigned)
		return []Target{target}
	}
	return f.variables(scope.Bound(place), site)
}

func (f *statementFinder) variables(names []*ast.Identifier, site scope.Site) (targets []Target) {
	for _, name := range names {
		if target, ok := f.place(name, site); ok {
			targets = append(targets, target)
		}
	}
	return targets
}

// place reports false unless an expression can be read once more without any effect.
func (f *statementFinder) place(expression ast.Expression, site scope.Site) (Target, bool) {
	switch e := expression.(type) {
	case *ast.ThisExpression:
		return Target{Name: scope.This, parts: []ast.Expression{e}}, true
	case *ast.Identifier:
		if variable := site.Find(e.Name.String()); variable != nil {
			local := f.describe(variable)
			return Target{Name: local.Name, Members: local.Members, parts: []ast.Expression{e}}, local.Name != ""
		}
	case *ast.DotExpression:
		target, ok := f.place(e.Left, site)
		target.Steps = append(target.Steps, e.Identifier.Name.String())
		return target, ok
	case *ast.BracketExpression:
		target, ok := f.place(e.Left, site)
		target.Steps, target.parts = append(target.Steps, ""), append(target.parts, e.Member)
		switch key := e.Member.(type) {
		case *ast.NumberLiteral, *ast.StringLiteral:
			return target, ok
		case *ast.Identifier:
			return target, ok && site.Find(key.Name.String()) != nil
		}
	}
	return Target{}, false
}

func boundBy(bindings []*ast.Binding) (names []*ast.Identifier) {
	for _, binding := range bindings {
		names = slices.Concat(names, scope.Bound(binding.Target))
	}
	return names
}
