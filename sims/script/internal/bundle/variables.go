package bundle

import (
	"regexp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// A Variable is a name at the top of a module, or one that esbuild has put there.
type Variable struct {
	// Name is the one in the source. Two modules may have the same.
	Name   string
	Source trace.Source
	// Keyword is "const", "let", "var" or "namespace" for what a source declares so.
	// It is empty for functions, classes, enums, imports and esbuild's helpers.
	Keyword string
	// Written is set if a source has that name, as it has for a class or a function.
	Written bool
}

// Variables returns the variables of all modules, in the order in which the modules run.
func (p *Program) Variables() []Variable { return p.variables }

// Globals names the global variables that the program uses.
func (p *Program) Globals() []string { return p.globals }

// A Mention is a way in which some code names a variable.
type Mention struct {
	// Variable is an index into [Program.Variables].
	Variable int
	// Use and Depth are as in [scope.Change].
	Use   declare.Use
	Depth int
}

// MentionsBy returns those in a function's source, and in the modules' other functions and classes that it uses.
func (p *Program) MentionsBy(function *Function) (mentions []Mention) {
	changes := slices.Clone(function.changes)
	for _, variable := range scope.Reachable(function.uses) {
		mentions, changes = append(mentions, Mention{Variable: p.variableIndex[variable]}), append(changes, variable.Changes...)
	}
	for _, change := range changes {
		mentions = append(mentions, Mention{p.variableIndex[change.Variable], change.Use, change.Depth})
	}
	return mentions
}

var declarationKeyword = regexp.MustCompile(`\b(const\s+enum|const|let|var|enum|namespace|class|function|import|default)\b`)

func (p *Program) describeVariables(modules *ast.FunctionLiteral, variables []*scope.Variable) {
	// esbuild turns every const and let into var, so only the source has the keyword.
	keywords := map[*ast.Identifier]string{}
	note := func(start file.Idx, bindings []*ast.Binding) {
		at := p.sourceAt(start)
		// The source map's reader drops the place of a statement that begins a file.
		if first := p.sourceAt(bindings[0].Idx0()); first.File != at.File {
			at = trace.Source{File: first.File, Line: 1, Column: 1}
		}
		keyword := declarationKeyword.FindString(p.lettersAt(at))
		for _, binding := range bindings {
			for _, identifier := range scope.Bound(binding.Target) {
				keywords[identifier] = keyword
			}
		}
	}
	for _, declaration := range modules.DeclarationList {
		note(declaration.Var, declaration.List)
	}
	for _, statement := range modules.Body.List {
		if declaration, ok := statement.(*ast.LexicalDeclaration); ok {
			note(declaration.Idx, declaration.List)
		}
	}
	p.variableIndex = map[*scope.Variable]int{}
	for i, analyzed := range variables {
		variable := Variable{Name: p.originalName(analyzed), Source: p.sourceAt(analyzed.Identifier.Idx)}
		// A name that the source does not have at that place is one of esbuild's.
		variable.Written = p.nameAt(variable.Source) == variable.Name
		if keyword := keywords[analyzed.Identifier]; variable.Written && slices.Contains([]string{"const", "let", "var", "namespace"}, keyword) {
			variable.Keyword = keyword
		}
		p.variables, p.variableIndex[analyzed] = append(p.variables, variable), i
	}
}
