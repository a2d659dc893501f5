package bundle

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// syntax builds nodes that all claim to stand at one position.
type syntax file.Idx

func (at syntax) name(name string) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: file.Idx(at)}
}

// variable is name, but also knows this.
func (at syntax) variable(name string) ast.Expression {
	if name == scope.This {
		return &ast.ThisExpression{Idx: file.Idx(at)}
	}
	return at.name(name)
}

func (at syntax) text(text string) ast.Expression {
	return &ast.StringLiteral{Idx: file.Idx(at), Value: unistring.NewFromString(text)}
}

func (at syntax) number(n int) ast.Expression {
	return &ast.NumberLiteral{Idx: file.Idx(at), Value: int64(n)}
}

func (at syntax) undefined() ast.Expression {
	return &ast.UnaryExpression{Operator: token.VOID, Idx: file.Idx(at), Operand: at.number(0)}
}

func (at syntax) call(function string, arguments ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: at.name(function), ArgumentList: arguments, LeftParenthesis: file.Idx(at), RightParenthesis: file.Idx(at)}
}

func (at syntax) index(array ast.Expression, i int) ast.Expression {
	return &ast.BracketExpression{Left: array, Member: at.number(i), LeftBracket: file.Idx(at), RightBracket: file.Idx(at)}
}

func (at syntax) sequence(expressions ...ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: expressions}
}

func (at syntax) assign(variable string, value ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: at.name(variable), Right: value}
}

func (at syntax) block(statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: file.Idx(at), List: statements, RightBrace: file.Idx(at)}
}

func (at syntax) labelled(label string, body ast.Statement) ast.Statement {
	return &ast.LabelledStatement{Label: at.name(label), Statement: body}
}

func (at syntax) breaks(label string) ast.Statement {
	return &ast.BranchStatement{Idx: file.Idx(at), Token: token.BREAK, Label: at.name(label)}
}

// returns takes nil for a return without a value.
func (at syntax) returns(value ast.Expression) ast.Statement {
	return &ast.ReturnStatement{Return: file.Idx(at), Argument: value}
}

func (at syntax) getter(variable string) ast.Expression { return at.arrow(at.name(variable)) }

func (at syntax) setter(variable string) ast.Expression {
	return at.arrow(at.assign(variable, at.name(valueName)), &ast.Binding{Target: at.name(valueName)})
}

func (at syntax) arrow(result ast.Expression, parameters ...*ast.Binding) ast.Expression {
	return &ast.ArrowFunctionLiteral{
		Start: file.Idx(at), ParameterList: &ast.ParameterList{List: parameters}, Body: &ast.ExpressionBody{Expression: result},
	}
}

func statement(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

// walk visits every node of a tree, children first. So visit may change the node that it is given.
func walk(node ast.Node, visit func(ast.Node)) {
	for child := range scope.Children(node) {
		walk(child, visit)
	}
	visit(node)
}
