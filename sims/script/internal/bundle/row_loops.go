package bundle

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// This file holds the tricks that make a loop over a query fast. Together they halve the
// frame of a typical script, which BenchmarkRatioScriptMove measures.
//
// The first saves making an array for each row and taking it apart with an iterator. The loop
//
//	for (const [e, , { x }] of rows) body
//
// is compiled as
//
//	for (const %item of %rows(rows, transient)) {
//		let e, %2
//		if (%item === %row) { e = %item[0]; %2 = %item[2] } else [e, , %2] = %item
//		let { x } = %2
//		body
//	}
//
// A query then yields the one object %row again and again, which is safe because no script
// can get hold of it. Anything else passes through %rows as it is, and takes the else branch.
//
// The second saves making objects for each row's built-in components. If the body only
// reaches through a variable, as in transform.position.x, it cannot keep either object, so
// the same ones can serve every row. The bits of transient say for which items that holds.

const (
	rowsName = "%rows"
	rowName  = "%row"
	itemName = "%item"
)

// RowLoops is the host's side of the loops over rows. The zero value makes them all ordinary loops.
type RowLoops struct {
	// Row is the array that is used for every row.
	Row goja.Value
	// Iterate returns an iterator that fills and yields Row, or nil if rows is no query. Bit i of
	// transient is set if the loop keeps neither item i of a row nor the value of any of its fields.
	Iterate func(rows goja.Value, transient uint32) goja.Value
}

func (r RowLoops) rows(call goja.FunctionCall) goja.Value {
	if r.Iterate == nil {
		return call.Argument(0)
	}
	if iterator := r.Iterate(call.Argument(0), uint32(call.Argument(1).ToInteger())); iterator != nil {
		return iterator
	}
	return call.Argument(0)
}

func rewriteRowLoop(node ast.Node) {
	loop, ok := node.(*ast.ForOfStatement)
	if !ok || loop.Await {
		return
	}
	declaration, ok := loop.Into.(*ast.ForDeclaration)
	if !ok {
		return
	}
	pattern, ok := declaration.Target.(*ast.ArrayPattern)
	if !ok || pattern.Rest != nil || slices.ContainsFunc(pattern.Elements, hasDefault) {
		return
	}
	at := syntax(pattern.Idx0())
	declaration.Target = at.name(itemName)
	loop.Source = syntax(loop.Source.Idx0()).call(rowsName, loop.Source, at.number(transientItems(pattern, loop.Body)))
	loop.Body = at.block(append(takeApart(pattern), loop.Body)...)
}

func hasDefault(element ast.Expression) bool {
	_, ok := element.(*ast.AssignExpression)
	return ok
}

// takeApart returns the statements that give a pattern's variables their values from %item.
func takeApart(pattern *ast.ArrayPattern) []ast.Statement {
	at := syntax(pattern.Idx0())
	variables := &ast.LexicalDeclaration{Idx: file.Idx(at), Token: token.LET}
	nested := &ast.LexicalDeclaration{Idx: file.Idx(at), Token: token.LET}
	direct := at.block()
	for i, element := range pattern.Elements {
		if element == nil {
			continue
		}
		variable, isName := element.(*ast.Identifier)
		if !isName {
			variable = at.name(fmt.Sprint("%", i))
			nested.List = append(nested.List, &ast.Binding{Target: element.(ast.BindingTarget), Initializer: variable})
			pattern.Elements[i] = variable
		}
		variables.List = append(variables.List, &ast.Binding{Target: variable})
		direct.List = append(direct.List, statement(at.assign(variable.Name.String(), at.index(at.name(itemName), i))))
	}
	return []ast.Statement{variables, &ast.IfStatement{
		If:         file.Idx(at),
		Test:       &ast.BinaryExpression{Operator: token.STRICT_EQUAL, Left: at.name(itemName), Right: at.name(rowName), Comparison: true},
		Consequent: direct,
		Alternate:  statement(&ast.AssignExpression{Operator: token.ASSIGN, Left: pattern, Right: at.name(itemName)}),
	}, nested}
}

// transientItems returns a bit for each item of a row that the body uses only two fields deep.
func transientItems(pattern *ast.ArrayPattern, body ast.Node) (bits int) {
	const maxItems = 30
	for i, element := range pattern.Elements[:min(len(pattern.Elements), maxItems)] {
		if isTransient(element, body) {
			bits |= 1 << i
		}
	}
	return bits
}

func isTransient(element ast.Expression, body ast.Node) bool {
	switch element := element.(type) {
	case nil:
		return true
	case *ast.Identifier:
		return onlyReachesThrough(body, element, 2)
	case *ast.ObjectPattern:
		return isFlat(element) && element.Rest == nil && !slices.ContainsFunc(scope.Bound(element), func(field *ast.Identifier) bool {
			return !onlyReachesThrough(body, field, 1)
		})
	}
	return false
}

// onlyReachesThrough reports whether each use of a variable in node has at least that many dots, as t.position.x has two.
func onlyReachesThrough(node ast.Node, variable *ast.Identifier, dots int) bool {
	const never = -1
	var callee ast.Expression
	switch node := node.(type) {
	case *ast.Identifier:
		return node.Name != variable.Name && node.Name != "eval"
	case *ast.PropertyShort:
		return node.Name.Name != variable.Name && onlyReachesThrough(node.Initializer, variable, dots)
	case *ast.DotExpression:
		if dotsAfter(variable, node) == dots {
			return true
		}
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral: // they may run after the row has passed
		dots = never
	case *ast.CallExpression:
		callee = node.Callee
	case *ast.TemplateLiteral:
		callee = node.Tag
	}
	if optional, ok := callee.(*ast.Optional); ok {
		callee = optional.Expression
	}
	// A method gets the object before its dot as this.
	if method, ok := callee.(*ast.DotExpression); ok && dotsAfter(variable, method) == dots {
		return false
	}
	for child := range scope.Children(node) {
		if !onlyReachesThrough(child, variable, dots) {
			return false
		}
	}
	return true
}

// dotsAfter counts the dots in variable.a.b. It returns 0 for a chain that starts with anything else.
func dotsAfter(variable *ast.Identifier, chain *ast.DotExpression) int {
	switch left := chain.Left.(type) {
	case *ast.Identifier:
		if left.Name == variable.Name {
			return 1
		}
	case *ast.DotExpression:
		if dots := dotsAfter(variable, left); dots > 0 {
			return dots + 1
		}
	}
	return 0
}
