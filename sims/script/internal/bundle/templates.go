package bundle

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// hoistTemplateStrings lets a tag get the same array of strings at every call from one place,
// where goja would make a new one. tag`a${x}b` is compiled as
//
//	const %strings0 = (%v => %v)`a${}b`   // before the modules
//	tag(%strings0, x)
//
// esbuild can do this too, but only along with making every plain template twice as slow.
func hoistTemplateStrings(modules *ast.FunctionLiteral) {
	var hoisted []ast.Statement
	replaceExpressions(modules, func(expression ast.Expression) ast.Expression {
		template, ok := expression.(*ast.TemplateLiteral)
		if !ok || template.Tag == nil {
			return expression
		}
		at := syntax(template.OpenQuote)
		strings := at.name(fmt.Sprintf("%%strings%d", len(hoisted)))
		call := &ast.CallExpression{
			Callee: template.Tag, ArgumentList: slices.Insert(template.Expressions, 0, ast.Expression(strings)),
			LeftParenthesis: template.OpenQuote, RightParenthesis: template.CloseQuote,
		}
		template.Tag, template.Expressions = at.arrow(at.name(valueName), &ast.Binding{Target: at.name(valueName)}), nil
		hoisted = append(hoisted, &ast.LexicalDeclaration{
			Idx: file.Idx(at), Token: token.CONST, List: []*ast.Binding{{Target: strings, Initializer: template}},
		})
		return call
	}, func(ast.Node) bool { return false })
	modules.Body.List = slices.Concat(hoisted, modules.Body.List)
}

// replaceExpressions puts what replace returns in the place of each expression, innermost first.
// It stays out of the nodes that skip is true of.
func replaceExpressions(node ast.Node, replace func(ast.Expression) ast.Expression, skip func(ast.Node) bool) {
	for child := range scope.Children(node) {
		if !skip(child) {
			replaceExpressions(child, replace, skip)
		}
	}
	for _, field := range reflect.ValueOf(node).Elem().Fields() {
		switch field := field.Addr().Interface().(type) {
		case *ast.Expression:
			*field = replace(*field)
		case *[]ast.Expression:
			for i, item := range *field {
				(*field)[i] = replace(item)
			}
		}
	}
}
