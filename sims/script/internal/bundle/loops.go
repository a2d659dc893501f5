package bundle

import (
	"reflect"

	"github.com/dop251/goja/ast"
)

// markLoops lets an error name the line of a loop such as `while (true) {}`. goja
// records a position only where a name is read, so an endless loop without one would
// be blamed on the code before it. Each such loop gets a statement that reads `undefined`.
func markLoops(tree *ast.Program) {
	for _, statement := range tree.Body {
		markLoopsIn(reflect.ValueOf(statement), map[ast.Node]bool{})
	}
}

// markLoopsIn needs visited because a function lists its var declarations a second time.
func markLoopsIn(v reflect.Value, visited map[ast.Node]bool) {
	switch v.Kind() {
	case reflect.Interface:
		markLoopsIn(v.Elem(), visited)
	case reflect.Slice:
		for i := range v.Len() {
			markLoopsIn(v.Index(i), visited)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			markLoopsIn(v.Field(i), visited)
		}
	case reflect.Pointer:
		if v.IsNil() || !v.CanInterface() {
			return
		}
		if node, ok := v.Interface().(ast.Node); ok {
			if visited[node] {
				return
			}
			visited[node] = true
			markLoop(node)
		}
		markLoopsIn(v.Elem(), visited)
	}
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
