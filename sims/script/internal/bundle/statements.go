package bundle

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// This file finds the statements that a debugger can stop before. It reads the syntax tree
// as esbuild has written it. hooks.go then makes those statements report themselves.

// A Routine is the code of a function in one of the user's own files.
type Routine struct {
	// Number tells it from the program's other routines.
	Number int
	// Statements has its own in the order of the source, without those of the functions within it.
	Statements  []*Statement
	IsGenerator bool
	// Header is the line on which it begins.
	Header int

	body *scope.Body
}

// A Statement is one that a debugger can stop before. That of a loop stands for its head.
type Statement struct {
	trace.Span
	// BeginsLine is false if another statement stands before it on its line.
	BeginsLine bool
	IsThrow    bool
	// Number is its index in its routine's Statements. The statements inside it have the indices from there up to End.
	Number, End int

	locals []Local
	// passLocals are those within a loop, and sets what the statement declares or assigns.
	passLocals []Local
	sets       []Target
	// from and to are its place in the bundle.
	from, to file.Idx
}

// A Local is a variable that is in scope at a statement.
type Local struct {
	// Name is the one in the source.
	Name string
	// Members names its numbers, if it is used with the members of an enum.
	Members map[float64]string

	scope.Local
}

// maxLocals keeps the hooks of a very long function small.
const maxLocals = 100

// A statementFinder collects the routines of a program.
type statementFinder struct {
	*Program
	sites map[ast.Node]scope.Site
	// named holds each variable's Local. Its Name is empty for one that esbuild has added.
	named map[*scope.Variable]Local

	routines []*Routine
	// statements has the Statement of each node. loops has, for the body of a loop, the Statement of that loop.
	statements, loops map[ast.Statement]*Statement
}

func (p *Program) findStatements(analysis scope.Analysis) *statementFinder {
	f := &statementFinder{
		Program: p, sites: analysis.Sites, named: map[*scope.Variable]Local{},
		statements: map[ast.Statement]*Statement{}, loops: map[ast.Statement]*Statement{},
	}
	for _, body := range analysis.Bodies {
		if header := p.sourceAt(body.Node.Idx0()); header.File != "" && !InPackage(header.File) && canMoveIntoBlock(body) {
			f.addRoutine(&Routine{Number: len(f.routines), Header: header.Line, IsGenerator: body.IsGenerator(), body: body})
		}
	}
	slices.SortFunc(p.statements, func(a, b *Statement) int {
		return cmp.Or(cmp.Compare(a.From.File, b.From.File), a.From.Line-b.From.Line, a.From.Column-b.From.Column, int(a.from-b.from))
	})
	for i, s := range p.statements {
		s.BeginsLine = i == 0 || p.statements[i-1].From.Line != s.From.Line || p.statements[i-1].From.File != s.From.File
	}
	return f
}

// canMoveIntoBlock is false for a function that declares one name twice, once as a function. A block does not allow that.
func canMoveIntoBlock(body *scope.Body) bool {
	declared := map[string]bool{}
	for _, declaration := range body.Vars {
		for _, identifier := range boundBy(declaration.List) {
			declared[identifier.Name.String()] = true
		}
	}
	for _, statement := range blockOf(body.Node).List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			name := declaration.Function.Name.Name.String()
			if declared[name] {
				return false
			}
			declared[name] = true
		}
	}
	return true
}

func (f *statementFinder) addRoutine(routine *Routine) {
	f.visit(routine, blockOf(routine.body.Node))
	f.routines = append(f.routines, routine)
	f.Program.statements = append(f.Program.statements, routine.Statements...)
}

// visit adds a statement to a routine, and then those within it.
func (f *statementFinder) visit(routine *Routine, node ast.Statement) {
	if start, stops := startOf(node); stops {
		s := &Statement{Number: len(routine.Statements), from: node.Idx0(), to: node.Idx1()}
		_, s.IsThrow = node.(*ast.ThrowStatement)
		s.Span = f.spanOf(start, s.to)
		site, known := f.sites[node]
		if !known { // the return that blockOf has made of x => y
			site = routine.body.Entry
		}
		s.locals, s.sets = f.localsAt(site), f.targetsOf(node, site)
		if body := bodyOfLoop(node); body != nil {
			s.passLocals, s.sets, f.loops[*body] = f.localsAt(f.sites[*body]), f.targetsOf(node, f.sites[*body]), s
		}
		routine.Statements, f.statements[node] = append(routine.Statements, s), s
		defer func() { s.End = len(routine.Statements) }()
	}
	for child := range scope.Children(node) {
		// An expression is no Statement, so this stays out of nested functions.
		if inner, ok := child.(ast.Statement); ok {
			f.visit(routine, inner)
		}
	}
}

// startOf says where a debugger stands before a statement. It reports false for one that does nothing itself.
func startOf(node ast.Statement) (start file.Idx, stops bool) {
	switch node := node.(type) {
	case *ast.BlockStatement, *ast.EmptyStatement, *ast.LabelledStatement, *ast.FunctionDeclaration,
		*ast.TryStatement, *ast.CatchStatement, *ast.CaseStatement:
		return 0, false
	case *ast.DoWhileStatement:
		return node.Test.Idx0(), true
	}
	return node.Idx0(), true
}

// spanOf reaches to the end of a statement's last line, since a source map knows only where things begin.
func (f *statementFinder) spanOf(from, to file.Idx) trace.Span {
	span := trace.Span{From: f.sourceAt(from), To: f.sourceAt(to - 1)}
	if span.To.File != span.From.File || span.To.Line < span.From.Line {
		span.To = span.From
	}
	span.To.Column = len(f.lineOf(span.To.File, span.To.Line).characters)
	return span
}

// bodyOfLoop returns nil for any other node.
func bodyOfLoop(node ast.Node) *ast.Statement {
	switch loop := node.(type) {
	case *ast.WhileStatement:
		return &loop.Body
	case *ast.DoWhileStatement:
		return &loop.Body
	case *ast.ForStatement:
		return &loop.Body
	case *ast.ForInStatement:
		return &loop.Body
	case *ast.ForOfStatement:
		return &loop.Body
	}
	return nil
}

func (f *statementFinder) localsAt(site scope.Site) (locals []Local) {
	for _, seen := range site.Locals(maxLocals) {
		local := f.describe(seen.Variable)
		local.Local = seen
		// esbuild renames a variable that hides another, so two can have one name in the source.
		if local.Name != "" && !slices.ContainsFunc(locals, func(inner Local) bool { return inner.Name == local.Name }) {
			locals = append(locals, local)
		}
	}
	return locals
}

func (f *statementFinder) describe(variable *scope.Variable) Local {
	local, known := f.named[variable]
	if known {
		return local
	}
	if name := f.originalName(variable); variable.Identifier == nil || name == f.nameAt(f.sourceAt(variable.Identifier.Idx)) {
		local.Name = name
	}
	for i := 0; i < len(variable.Numbers) && local.Members == nil; i++ {
		local.Members = f.enumOf(variable.Numbers[i])
	}
	f.named[variable] = local
	return local
}

// Stoppables lists the statements that a debugger can stop before, by file and in the order of the source.
func (p *Program) Stoppables() (all []trace.Stoppable) {
	for _, s := range p.statements {
		names := english.Words(slices.Concat(s.passLocals, s.locals), func(l Local) string { return l.Name })
		all = append(all, trace.Stoppable{Source: s.From, Text: p.Quote(s.From), Locals: names})
	}
	return all
}

// StatementAt returns the innermost statement that a frame of a call stack is in, or nil.
func (p *Program) StatementAt(frame goja.StackFrame) (innermost *Statement) {
	if !p.Contains(frame) {
		return nil
	}
	at := frame.Position()
	isBefore := func(index file.Idx) bool {
		other := p.position(index)
		return cmp.Or(at.Line-other.Line, at.Column-other.Column) < 0
	}
	for _, s := range p.statements {
		if (innermost == nil || s.from > innermost.from) && !isBefore(s.from) && isBefore(s.to) {
			innermost = s
		}
	}
	return innermost
}
