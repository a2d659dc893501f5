package scope

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// This file says which local variables can be read before each statement.

// A Body is the code of a function, an arrow function, a method or a constructor.
type Body struct {
	// Node is a FunctionLiteral or an ArrowFunctionLiteral.
	Node          ast.Node
	Parameters    *ast.ParameterList
	Vars          []*ast.VariableDeclaration
	IsConstructor bool
	// Entry is the site of its first statement.
	Entry Site
	// Nesting is how deep other functions nest within it.
	Nesting int

	outer *Body
	// hasLastingFunction is set if one within it may still be there when it has returned.
	hasLastingFunction bool
}

// A Site is the place just before a statement.
type Site struct {
	scope *scope
	at    file.Idx
}

// A Local is a variable as it is seen from a site.
type Local struct {
	*Variable
	// MayBeUnset is set if its declaration may not have run, so that reading it may throw.
	MayBeUnset bool
}

// Locals returns up to limit of the variables of the functions around a site: the innermost and latest first.
// It leaves out those that are hidden by another, and those that the same function declares later.
func (s Site) Locals(limit int) (locals []Local) {
	hidden, hoisted := map[string]bool{}, false
	for in := s.scope; in.outer != nil && len(locals) < limit; in = in.outer {
		for _, variable := range slices.SortedStableFunc(slices.Values(in.declared), latestFirst) {
			if !hidden[variable.Name] && s.shows(variable, in) {
				// A hoisted function can be called early, and a switch can jump over a declaration.
				canBeSkipped := variable.setAt > 0 && (hoisted || in.isSwitch)
				locals = append(locals, Local{variable, variable.setAt > s.at || canBeSkipped || variable.Name == This})
			}
			hidden[variable.Name] = true
		}
		hoisted = hoisted || in.isHoisted
	}
	return locals[:min(len(locals), limit)]
}

// shows reports whether a variable of a scope around the site is one of its locals.
func (s Site) shows(variable *Variable, in *scope) bool {
	switch {
	case variable.isOwnName, variable.Identifier == nil && (variable.Name != This || variable.uses == 0):
		return false
	case in.body == s.scope.body:
		return variable.setAt <= s.at
	}
	return variable.isCaptured || in.body != nil && !in.body.hasLastingFunction
}

func latestFirst(a, b *Variable) int { return int(b.setAt - a.setAt) }

// Find returns the variable that a name means at a site, or nil for a global.
func (s Site) Find(name string) *Variable { return s.scope.find(name) }

// beginBody makes the current scope that of a function's parameters.
func (a *analyzer) beginBody(body *Body, code ast.Node) {
	body.outer, body.Entry = a.current.body, Site{a.current, code.Idx0()}
	a.current.body, a.Bodies = body, append(a.Bodies, body)
	for inner := body; inner.outer != nil; inner = inner.outer {
		inner.outer.Nesting = max(inner.outer.Nesting, inner.Nesting+1)
	}
}

// noteNumber remembers a number that a variable is set to or compared with, since that may be an enum's member.
func (a *analyzer) noteNumber(variable, other ast.Node) {
	name, isName := variable.(*ast.Identifier)
	number, isNumber := other.(*ast.NumberLiteral)
	if !isName || !isNumber {
		return
	}
	if found := a.current.find(name.Name.String()); found != nil {
		found.Numbers = append(found.Numbers, number)
	}
}

// noteNumbers calls noteNumber for the kinds of node that can pair a variable with a number.
func (a *analyzer) noteNumbers(node ast.Node) {
	switch node := node.(type) {
	case *ast.Binding:
		a.noteNumber(node.Target, node.Initializer)
	case *ast.AssignExpression:
		if node.Operator == token.ASSIGN {
			a.noteNumber(node.Left, node.Right)
		}
	case *ast.BinaryExpression:
		switch node.Operator {
		case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
			a.noteNumber(node.Left, node.Right)
		}
	case *ast.SwitchStatement:
		for _, branch := range node.Body {
			a.noteNumber(node.Discriminant, branch.Test)
		}
	}
}
