package scope

import (
	"iter"
	"reflect"

	"github.com/dop251/goja/ast"
)

// Children yields the nodes that a node points to. goja has no visitor, and with
// reflection no kind of node can be forgotten.
func Children(node ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, field := range fieldsOf(node) {
			child, ok := field.Interface().(ast.Node)
			if ok && !field.IsZero() && !yield(child) {
				return
			}
		}
	}
}

// fieldsOf returns a node's fields, with the items of each list in place of the list.
func fieldsOf(node ast.Node) (fields []reflect.Value) {
	switch node := node.(type) {
	case nil:
		return nil
	case *ast.ForLoopInitializerLexicalDecl: // it holds its declaration by value
		return []reflect.Value{reflect.ValueOf(&node.LexicalDeclaration)}
	}
	for description, field := range reflect.ValueOf(node).Elem().Fields() {
		switch {
		case description.Name == "DeclarationList": // a function's var declarations are in its body too
		case field.Kind() == reflect.Slice:
			for i := range field.Len() {
				fields = append(fields, field.Index(i))
			}
		default:
			fields = append(fields, field)
		}
	}
	return fields
}
