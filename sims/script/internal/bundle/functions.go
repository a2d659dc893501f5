package bundle

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// A Function describes the functions of a program that have one source text, since
// that text is all that tells function objects apart at run time.
type Function struct {
	Access  Access
	IsClass bool
	// Places says where each function with this text is.
	Places []trace.Source
	// Captured names a local variable that the sealed function at Source keeps.
	Captured string
	Source   trace.Source

	parameters int
	// uses lists the module variables that it names, and changes what it may do to them.
	uses    []*scope.Variable
	changes []scope.Change
}

// An Access says how the local variables that a function captures can be reached.
type Access uint8

// The kinds of access, from the best to the worst.
const (
	// Stateless functions capture none.
	Stateless Access = iota
	// Probed functions give theirs to [Instance.VisitCaptured].
	Probed
	// Sealed functions cannot be entered without running some of their code: generators,
	// classes, and those whose parameters have nested patterns.
	Sealed
)

// Function describes the functions with that source text. It returns nil if the program has none.
func (p *Program) Function(source string) *Function { return p.functions[source] }

func (p *Program) describeFunctions(functions []*scope.Function) {
	p.functions = map[string]*Function{}
	for _, f := range functions {
		described := p.functions[f.Source]
		if described == nil {
			described = &Function{}
			_, described.IsClass = f.Node.(*ast.ClassLiteral)
			p.functions[f.Source] = described
		}
		described.Places = append(described.Places, p.sourceAt(f.Node.Idx0()))
		if len(f.Uses) > len(described.uses) { // a local variable may hide a module variable from one of them
			described.uses, described.changes = f.Uses, f.Changes
		}
		parameters, canProbe := probeParameters(f.Node)
		captured := f.Captured
		if !canProbe {
			// A class is within reach of its own constructor and methods anyway.
			captured = slices.DeleteFunc(slices.Clone(captured), func(v *scope.Variable) bool { return v.Class != nil && isPartOf(f, v.Class) })
		}
		if len(captured) == 0 {
			continue
		}
		described.Source, described.parameters = p.sourceAt(f.Node.Idx0()), parameters
		described.Access, described.Captured = Probed, p.originalName(captured[0])
		if !canProbe {
			described.Access = Sealed
		}
	}
}

// isPartOf reports whether f is a class or one of its methods.
func isPartOf(f *scope.Function, class *ast.ClassLiteral) bool {
	return f.Node == class || slices.ContainsFunc(class.Body, func(element ast.ClassElement) bool {
		method, ok := element.(*ast.MethodDefinition)
		return ok && f.Node == method.Body
	})
}

// probeParameters counts a function's parameters, and reports whether a call with an
// empty string for each reaches the body without running any other code.
func probeParameters(node ast.Node) (count int, canProbe bool) {
	var parameters *ast.ParameterList
	switch node := node.(type) {
	case *ast.ArrowFunctionLiteral:
		parameters = node.ParameterList
	case *ast.FunctionLiteral:
		if node.Generator {
			return 0, false
		}
		parameters = node.ParameterList
	default:
		return 0, false
	}
	for _, parameter := range parameters.List {
		if !isFlat(parameter.Target) {
			return 0, false
		}
	}
	return len(parameters.List), isName(parameters.Rest)
}

// isFlat reports whether a target is a name, or a pattern of names without defaults.
func isFlat(target ast.Expression) bool {
	switch target := target.(type) {
	case *ast.ArrayPattern:
		return isName(target.Rest) && !slices.ContainsFunc(target.Elements, func(e ast.Expression) bool { return !isName(e) })
	case *ast.ObjectPattern:
		return !slices.ContainsFunc(target.Properties, func(p ast.Property) bool { return !isFlatProperty(p) })
	}
	return true
}

func isFlatProperty(property ast.Property) bool {
	switch property := property.(type) {
	case *ast.PropertyShort:
		return property.Initializer == nil
	case *ast.PropertyKeyed:
		return !property.Computed && isName(property.Value)
	}
	return false
}

// isName also accepts a part that is left out.
func isName(e ast.Expression) bool {
	_, ok := e.(*ast.Identifier)
	return ok || e == nil
}
