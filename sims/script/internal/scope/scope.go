// Package scope works out which variables each function of a program uses, and where
// those are declared: in a module, in another function, or nowhere, which makes them global.
package scope

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// An Analysis describes a program whose modules are the body of one function.
type Analysis struct {
	// Variables are those declared at the top of a module, in the order of the source.
	Variables []*Variable
	// Functions has every function and class of the program.
	Functions []*Function
	// Globals names what the program uses and does not declare.
	Globals []string
	// Bodies has the code of every function, and Sites the place of every statement.
	Bodies []*Body
	Sites  map[ast.Node]Site
}

// A Variable is a declared name.
type Variable struct {
	Name string
	// Constant is set if an assignment to the variable would throw.
	Constant bool
	// Identifier is nil for this and arguments.
	Identifier *ast.Identifier
	// Class is set for the name that a class has inside itself.
	Class *ast.ClassLiteral

	// Reaches is set for a module variable whose declaration holds code or makes an
	// instance. It lists the module variables that this code uses.
	Reaches []*Variable
	// Changes lists what this code may do to them.
	Changes []Change
	// Numbers are those that it is set to or compared with.
	Numbers []*ast.NumberLiteral

	// setAt is where its declaration ends, or zero if it has a value from the start of its scope.
	setAt file.Idx
	// uses counts the places that name it after its declaration, and calls those of them that call it.
	uses, calls int
	isCaptured  bool
	// isOwnName is set for the name that a class or a function has inside itself.
	isOwnName bool
}

// A Function is a function, an arrow function, a method or a class. A class stands for
// its constructor and the initializers of its fields.
type Function struct {
	Node ast.Node
	// Source is what the function's toString gives.
	Source string
	// Captured lists the local variables of the code around it that it uses.
	Captured []*Variable
	// Uses lists the module variables that it uses, and Changes what it may do to them.
	Uses    []*Variable
	Changes []Change

	outer *Function
}

// This is the name of the variable that stands for this, which an arrow function captures like any other.
const This = "this"

// A scope holds the variables of one block or function.
type scope struct {
	outer     *scope
	function  *Function
	body      *Body
	variables map[string]*Variable
	// declared has the variables in the order of their declarations.
	declared []*Variable
	// isHoisted is set for that of a function's declaration, and isSwitch for that of a switch.
	isHoisted, isSwitch bool
}

func (s *scope) add(variable *Variable) {
	if s.variables[variable.Name] == nil {
		s.variables[variable.Name], s.declared = variable, append(s.declared, variable)
	}
}

// find returns the variable that a name means, or nil for a global.
func (s *scope) find(name string) *Variable {
	if home := s.homeOf(name); home != nil {
		return home.variables[name]
	}
	return nil
}

// homeOf returns the scope that declares a name, or nil for a global.
func (s *scope) homeOf(name string) *scope {
	for s != nil && s.variables[name] == nil {
		s = s.outer
	}
	return s
}

type analyzer struct {
	Analysis
	module, current *scope
	// declaring is the module variable whose declaration is being visited, if any.
	declaring *Variable
	// listed lets addOnce see quickly whether a list has a variable.
	listed map[listing]bool
	// calledAtOnce has the functions that are called where they are written. holders has the variable that holds a function.
	calledAtOnce map[ast.Node]bool
	holders      map[ast.Node]*Variable
}

type listing struct {
	list     *[]*Variable
	variable *Variable
}

// Analyze describes the program that is the body of modules.
func Analyze(modules *ast.FunctionLiteral) Analysis {
	a := &analyzer{listed: map[listing]bool{}, calledAtOnce: map[ast.Node]bool{}, holders: map[ast.Node]*Variable{}}
	a.Sites = map[ast.Node]Site{}
	a.enter(nil)
	a.module = a.current
	a.declareVars(modules.DeclarationList)
	a.declareLexical(modules.Body.List)
	a.Variables = slices.Clone(a.module.declared)
	slices.SortFunc(a.Variables, func(x, y *Variable) int { return int(x.Identifier.Idx - y.Identifier.Idx) })
	a.visitChildren(modules.Body)
	a.findLasting()
	slices.Sort(a.Globals)
	a.Globals = slices.Compact(a.Globals)
	return a.Analysis
}

// enter opens a scope that belongs to a function, and returns what closes it.
func (a *analyzer) enter(function *Function) (leave func()) {
	outer := a.current
	a.current = &scope{outer: outer, function: function, variables: map[string]*Variable{}}
	if outer != nil {
		a.current.body = outer.body
	}
	return func() { a.current = outer }
}

func (a *analyzer) enterBlock() (leave func()) { return a.enter(a.current.function) }

// declare adds the names in an identifier or a pattern to the current scope. They have no values before setAt.
func (a *analyzer) declare(target ast.Node, constant bool, setAt file.Idx) {
	for _, identifier := range Bound(target) {
		a.current.add(&Variable{Name: identifier.Name.String(), Constant: constant, Identifier: identifier, setAt: setAt})
	}
}

func (a *analyzer) declareImplicit(names ...string) {
	for _, name := range names {
		a.current.add(&Variable{Name: name, Constant: true})
	}
}

func (a *analyzer) declareVars(declarations []*ast.VariableDeclaration) {
	for _, declaration := range declarations {
		for _, binding := range declaration.List {
			a.declare(binding.Target, false, 0)
		}
	}
}

// declareLexical adds what the statements of a block declare for that block alone.
func (a *analyzer) declareLexical(statements []ast.Statement) {
	for _, statement := range statements {
		switch statement := statement.(type) {
		case *ast.LexicalDeclaration:
			for _, binding := range statement.List {
				a.declare(binding.Target, statement.Token == token.CONST, binding.Idx1())
			}
		case *ast.FunctionDeclaration:
			a.declare(statement.Function.Name, false, 0)
		case *ast.ClassDeclaration:
			a.declare(statement.Class.Name, false, statement.Idx1())
		}
	}
}

// use notes a name in each function between its use and its declaration.
func (a *analyzer) use(name string) {
	home := a.current.homeOf(name)
	if home == nil {
		a.Globals = append(a.Globals, name)
		return
	}
	variable := home.variables[name]
	variable.uses++
	variable.isCaptured = variable.isCaptured || home.function != a.current.function
	for f := a.current.function; f != home.function; f = f.outer {
		if home == a.module {
			a.addOnce(&f.Uses, variable)
		} else {
			a.addOnce(&f.Captured, variable)
		}
	}
	if home == a.module && a.current.function != nil {
		a.noteReach(variable)
	}
}

func (a *analyzer) noteReach(variable *Variable) {
	if a.declaring != nil && variable != nil {
		a.addOnce(&a.declaring.Reaches, variable)
	}
}

// useEverything is for a call of eval, which can name any variable in sight.
func (a *analyzer) useEverything() {
	for s := a.current; s != nil; s = s.outer {
		for _, name := range slices.Sorted(maps.Keys(s.variables)) {
			a.use(name)
		}
	}
}

func (a *analyzer) addOnce(list *[]*Variable, variable *Variable) {
	if key := (listing{list, variable}); !a.listed[key] {
		a.listed[key] = true
		*list = append(*list, variable)
	}
}

// Reachable returns some module variables and all that their functions and classes use, however indirectly.
func Reachable(variables []*Variable) []*Variable {
	var reached []*Variable
	seen := map[*Variable]bool{}
	for pending := slices.Clone(variables); len(pending) > 0; pending = pending[1:] {
		if variable := pending[0]; !seen[variable] {
			seen[variable] = true
			reached, pending = append(reached, variable), append(pending, variable.Reaches...)
		}
	}
	return reached
}
