package bundle

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// goja gives no access to a function's variables, so the program is made to hand them
// out itself. The additions go into the syntax tree and not into the text, which keeps
// every position and every function's toString as they were.
//
// The modules begin by passing out a getter and a setter for each of their variables:
//
//	%expose(%v => %probe = %v, %v => %watch = %v, () => laps, %v => laps = %v, …)
//
// A function that captures local variables begins with a way to read and replace them:
//
//	if (%probe) { count = %probe("count", count); %probe("LIMIT", LIMIT); return }

// These names are parameters of the modules' function. No source can spell them.
const (
	exposeName = "%expose"
	renameName = "%rename"
	probeName  = "%probe"
	valueName  = "%v"
)

// instrument adds the accessors and probes, and fills in p's variables and functions.
func (p *Program) instrument(modules *ast.FunctionLiteral, analysis scope.Analysis) {
	p.globals = analysis.Globals
	p.describeVariables(modules, analysis.Variables)
	p.describeFunctions(analysis.Functions)
	for _, f := range analysis.Functions {
		if p.functions[f.Source].Access == Probed {
			p.addProbe(f)
		}
	}
	walk(modules, rewriteRowLoop)
	p.restoreNames(modules, analysis.Functions)

	at := syntax(modules.Idx0())
	for _, name := range []string{exposeName, renameName, rowsName, rowName, probeName, watchName} {
		modules.ParameterList.List = append(modules.ParameterList.List, &ast.Binding{Target: at.name(name)})
	}
	accessors := []ast.Expression{at.setter(probeName), at.setter(watchName)}
	for _, variable := range analysis.Variables {
		accessors = append(accessors, at.getter(variable.Name), at.setter(variable.Name))
	}
	modules.Body.List = slices.Insert(modules.Body.List, 0, statement(at.call(exposeName, accessors...)))
}

func (p *Program) addProbe(f *scope.Function) {
	at := syntax(f.Node.Idx0())
	var visits []ast.Statement
	for _, variable := range f.Captured {
		name := at.text(p.originalName(variable))
		visit := at.call(probeName, name, at.variable(variable.Name))
		if !variable.Constant {
			visit = at.assign(variable.Name, visit)
		}
		visits = append(visits, statement(visit))
	}
	visits = append(visits, at.returns(nil))
	probe := &ast.IfStatement{If: file.Idx(at), Test: at.name(probeName), Consequent: at.block(visits...)}
	body := blockOf(f.Node)
	body.List = slices.Insert(body.List, 0, ast.Statement(probe))
}

// blockOf returns a function's body, after turning x => y into x => { return y }.
func blockOf(function ast.Node) *ast.BlockStatement {
	arrow, ok := function.(*ast.ArrowFunctionLiteral)
	if !ok {
		return function.(*ast.FunctionLiteral).Body
	}
	if concise, ok := arrow.Body.(*ast.ExpressionBody); ok {
		at := syntax(concise.Idx0())
		arrow.Body = at.block(at.returns(concise.Expression))
	}
	return arrow.Body.(*ast.BlockStatement)
}
