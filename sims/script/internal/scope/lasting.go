package scope

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// To show a variable inside a nested function, that function has to capture it. goja keeps all that is
// captured in a block for as long as any function from that block lives. So where a function may outlast
// the call that made it, showing more variables would keep garbage alive. This file finds those places.

// usersOfCallbacks are the methods that call a function at once, and do not keep it.
var usersOfCallbacks = []string{
	"every", "filter", "find", "findIndex", "findLast", "findLastIndex", "flatMap", "forEach", "from",
	"map", "modify", "reduce", "reduceRight", "replace", "replaceAll", "some", "sort", "toSorted",
}

// noteCall notes the functions that a call only calls, and does not keep.
func (a *analyzer) noteCall(call *ast.CallExpression) {
	switch callee := call.Callee.(type) {
	case *ast.Identifier:
		if variable := a.current.find(callee.Name.String()); variable != nil {
			variable.calls++
		}
	case *ast.DotExpression:
		if slices.Contains(usersOfCallbacks, callee.Identifier.Name.String()) {
			for _, argument := range call.ArgumentList {
				a.calledAtOnce[argument] = true
			}
		}
	default:
		a.calledAtOnce[callee] = true
	}
}

// noteHolder notes the variable that a function is declared as.
func (a *analyzer) noteHolder(name, function ast.Node) {
	if identifier, ok := name.(*ast.Identifier); ok && function != nil {
		a.holders[function] = a.current.find(identifier.Name.String())
	}
}

// findLasting is called once all uses of all variables are known.
func (a *analyzer) findLasting() {
	for _, body := range a.Bodies {
		holder := a.holders[body.Node]
		isOnlyCalled := holder != nil && holder.uses == holder.calls
		if body.CanPause() || !isOnlyCalled && !a.calledAtOnce[body.Node] {
			for outer := body.outer; outer != nil; outer = outer.outer {
				outer.hasLastingFunction = true
			}
		}
	}
}

// CanPause reports whether the function is async or a generator.
func (b *Body) CanPause() bool {
	if arrow, ok := b.Node.(*ast.ArrowFunctionLiteral); ok {
		return arrow.Async
	}
	return b.IsGenerator() || b.Node.(*ast.FunctionLiteral).Async
}

// IsGenerator reports whether the function can be left at a yield.
func (b *Body) IsGenerator() bool {
	function, ok := b.Node.(*ast.FunctionLiteral)
	return ok && function.Generator
}
