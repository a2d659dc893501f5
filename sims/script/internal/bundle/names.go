package bundle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// esbuild puts all modules into one scope, and renames a second Foo to Foo2. A script
// can see that in Foo.name and in its logs, so this file gives the names back. esbuild's
// own KeepNames would do it with a call wherever any function is made, even in a row loop.

func (p *Program) originalName(variable *scope.Variable) string {
	if variable.Identifier == nil {
		return variable.Name
	}
	return cmp.Or(p.renamedFrom(variable.Identifier), variable.Name)
}

// renamedFrom returns what the source calls an identifier that esbuild has renamed, or "".
func (p *Program) renamedFrom(identifier *ast.Identifier) string {
	if identifier == nil {
		return ""
	}
	// esbuild adds a number, or an underscore for the name that a class has inside itself.
	name, written := identifier.Name.String(), p.nameAt(p.sourceAt(identifier.Idx))
	if written == "" || written == name || !strings.HasPrefix(strings.TrimLeft(name, "_"), strings.TrimLeft(written, "_")) {
		return ""
	}
	return written
}

var leadingName = regexp.MustCompile(`^[\pL_$][\pL\pN\pM_$]*`)

// nameAt returns the identifier that starts at a place in the sources, or "".
func (p *Program) nameAt(at trace.Source) string { return leadingName.FindString(p.lettersAt(at)) }

// restoreNames renames every class that has a name of its own, and the functions and
// classes that module variables hold.
func (p *Program) restoreNames(modules *ast.FunctionLiteral, functions []*scope.Function) {
	for _, f := range functions {
		if class, ok := f.Node.(*ast.ClassLiteral); ok {
			renameClass(class, p.renamedFrom(class.Name))
		}
	}
	var hoisted, statements []ast.Statement
	for _, original := range modules.Body.List {
		statements = append(statements, original)
		switch original := original.(type) {
		case *ast.FunctionDeclaration:
			hoisted = append(hoisted, p.rename(original.Function.Name)...)
		case *ast.VariableStatement:
			for _, binding := range original.List {
				statements = append(statements, p.renameInitializer(binding)...)
			}
		}
	}
	modules.Body.List = slices.Concat(hoisted, statements)
}

// renameInitializer is for a function or class that takes its name from its variable.
func (p *Program) renameInitializer(binding *ast.Binding) []ast.Statement {
	variable, _ := binding.Target.(*ast.Identifier)
	switch value := binding.Initializer.(type) {
	case *ast.ClassLiteral:
		if value.Name == nil {
			renameClass(value, p.renamedFrom(variable))
		}
	case *ast.FunctionLiteral:
		if value.Name == nil {
			return p.rename(variable)
		}
	case *ast.ArrowFunctionLiteral:
		return p.rename(variable)
	}
	return nil
}

// rename returns the statement that gives the function in a variable its name back, if it needs one.
func (p *Program) rename(variable *ast.Identifier) []ast.Statement {
	name := p.renamedFrom(variable)
	if name == "" {
		return nil
	}
	at := syntax(variable.Idx)
	return []ast.Statement{statement(at.call(renameName, at.name(variable.Name.String()), at.text(name)))}
}

// renameClass uses a static block, so that the class's own initializers see the right name.
func renameClass(class *ast.ClassLiteral, name string) {
	if name == "" {
		return
	}
	at := syntax(class.Class)
	rename := statement(at.call(renameName, &ast.ThisExpression{Idx: class.Class}, at.text(name)))
	class.Body = slices.Insert(class.Body, 0, ast.ClassElement(&ast.ClassStaticBlock{Static: class.Class, Block: at.block(rename)}))
}

// FunctionName returns what the source calls the function of a frame of a call stack,
// where goja keeps the name that the function was compiled with.
func (p *Program) FunctionName(frame goja.StackFrame) string {
	name, line := frame.FuncName(), frame.Position().Line
	for _, f := range p.renamed[name] {
		if p.Contains(frame) && f.firstLine <= line && line <= f.lastLine {
			return f.original
		}
	}
	return name
}

type renamedFunction struct {
	original string
	// These are lines of the bundle.
	firstLine, lastLine int
}

// noteRenamed notes a function that esbuild has renamed.
func (p *Program) noteRenamed(node ast.Node) {
	var name *ast.Identifier
	switch node := node.(type) {
	case *ast.FunctionLiteral:
		name = node.Name
	case *ast.Binding:
		switch node.Initializer.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			name, _ = node.Target.(*ast.Identifier)
		}
	}
	if original := p.renamedFrom(name); original != "" {
		f := renamedFunction{original, p.position(node.Idx0()).Line, p.position(node.Idx1()).Line}
		p.renamed[name.Name.String()] = append(p.renamed[name.Name.String()], f)
	}
}
