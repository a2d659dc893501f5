package bundle

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// goja has no debugger, so each of the user's functions is made to report what it does.
// While nobody follows the script, %watch is undefined and the reports are skipped.
//
//	function half(n) {
//		let %call
//		try {
//			if (%watch) { hook(Enters, n); hook(Reaches, n) }
//			const h = n / 2
//			if (%watch) { hook(HasSet, h); hook(Reaches, h, n) }
//			return h
//		} finally {
//			if (%watch) hook(Leaves)
//		}
//	}
//
// hook(…) is short for the following, where 7 is the number of a [Hook]:
//
//	if ((%call ??= %watch[0])[7]) %call[7] = [h, n]
//
// These are not calls, but reads and writes of objects that Go implements. A call would
// take room on the stack, so a script that overflows it would do so at another place.

const (
	watchName  = "%watch"
	callName   = "%call"
	resultName = "%result"
	bodyLabel  = "%body"
)

// A Hook is a place where a routine reports.
type Hook struct {
	Event   Event
	Routine *Routine
	// Statement is set for the events that are about one.
	Statement *Statement
	// The hook has a value for each of Locals, or else the parts of each of Targets. Those belong to Line.
	Locals  []Local
	Targets []Target
	Line    int
}

// An Event is what a [Hook] reports.
type Event uint8

// The events.
const (
	// Enters has the parameters of a routine that begins.
	Enters Event = iota
	// Reaches comes before a statement, and Repeats after each pass of a loop. Both have the locals.
	Reaches
	Repeats
	// BeginsPass has the variables of a loop, and HasSet what a statement has declared or assigned.
	BeginsPass
	HasSet
	// Leaves comes when a routine returns, throws, awaits or yields. Resumes comes after the last two.
	Leaves
	Resumes
)

// maxTwinNesting bounds the size of the code, which doubles with each level of functions that have twins.
const maxTwinNesting = 2

// A hookWriter writes the code of one routine with hooks. It shares all expressions with the code without.
type hookWriter struct {
	*statementFinder
	routine *Routine
	// open has the loops around the statement in hand, innermost last.
	open []openLoop
	// labels are those that stand directly before the statement in hand.
	labels []string
	guards map[ast.Statement]*ast.BlockStatement
}

type openLoop struct {
	*Statement
	labels []string
}

// addHooks is the last change to the syntax tree, since it puts some nodes into it twice.
func (f *statementFinder) addHooks() {
	for _, routine := range f.routines {
		w := &hookWriter{statementFinder: f, routine: routine, guards: map[ast.Statement]*ast.BlockStatement{}}
		body, at := blockOf(routine.body.Node), syntax(routine.body.Node.Idx0())
		canPause := routine.body.CanPause()
		if canPause {
			replaceExpressions(body, w.reportPauses, isFunction)
		}
		followed := w.routineWithHooks(body.List, at)
		if canPause || routine.body.Nesting > maxTwinNesting {
			body.List = followed
			continue
		}
		// Asking before every statement would slow a tight loop by half. So a function that
		// cannot pause asks once, and has a twin without hooks. BenchmarkRatioScriptHooks measures that.
		twin := &ast.IfStatement{If: file.Idx(at), Test: at.name(watchName), Consequent: at.block(append(followed, at.returns(nil))...)}
		body.List = slices.Insert(body.List, 0, ast.Statement(twin))
	}
}

func isFunction(node ast.Node) bool {
	switch node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}

func (w *hookWriter) routineWithHooks(statements []ast.Statement, at syntax) []ast.Statement {
	body := w.routine.body
	parameters := w.variables(append(boundBy(body.Parameters.List), scope.Bound(body.Parameters.Rest)...), body.Entry)
	enter := w.hook(at, Hook{Event: Enters, Targets: parameters, Line: w.routine.Header})
	variables := &ast.LexicalDeclaration{Idx: file.Idx(at), Token: token.LET, List: []*ast.Binding{{Target: at.name(callName)}, {Target: at.name(resultName)}}}
	try := &ast.TryStatement{
		Try: file.Idx(at), Body: at.block(w.joinGuards(append([]ast.Statement{enter}, w.list(statements)...))...),
		Finally: at.block(w.hook(at, Hook{Event: Leaves})),
	}
	if body.IsConstructor { // see redirectReturn
		return []ast.Statement{variables, at.labelled(bodyLabel, at.block(try, at.returns(nil))), at.returns(at.name(resultName))}
	}
	return []ast.Statement{variables, try}
}

func (w *hookWriter) list(statements []ast.Statement) (written []ast.Statement) {
	for _, statement := range statements {
		written = append(written, w.withHooks(statement)...)
	}
	return w.joinGuards(written)
}

// joinGuards lets hooks that follow each other share one test of %watch.
func (w *hookWriter) joinGuards(statements []ast.Statement) (joined []ast.Statement) {
	for _, statement := range statements {
		if n := len(joined); n > 0 && w.guards[joined[n-1]] != nil && w.guards[statement] != nil {
			first := w.guards[joined[n-1]]
			first.List = append(first.List, w.guards[statement].List...)
		} else {
			joined = append(joined, statement)
		}
	}
	return joined
}

func (w *hookWriter) block(node ast.Statement) *ast.BlockStatement {
	return syntax(node.Idx0()).block(w.joinGuards(w.withHooks(node))...)
}

// withHooks returns a statement between its hooks. The body of a loop gets those of a pass.
func (w *hookWriter) withHooks(node ast.Statement) []ast.Statement {
	loop := w.loops[node]
	if loop == nil {
		return w.statementWithHooks(node)
	}
	at := syntax(loop.from)
	return []ast.Statement{
		w.hook(at, Hook{Event: BeginsPass, Statement: loop, Targets: loop.sets, Line: loop.From.Line}),
		at.labelled(passLabel(loop), at.block(w.statementWithHooks(node)...)),
		w.hook(at, Hook{Event: Repeats, Statement: loop, Locals: loop.passLocals}),
	}
}

func passLabel(loop *Statement) string { return "%pass" + strconv.Itoa(loop.Number) }

func (w *hookWriter) statementWithHooks(node ast.Statement) (written []ast.Statement) {
	if labelled, ok := node.(*ast.LabelledStatement); ok {
		w.labels = append(w.labels, labelled.Label.Name.String())
		return w.statementWithHooks(labelled.Statement)
	}
	s, labels := w.statements[node], w.labels
	w.labels = nil
	isLoop := bodyOfLoop(node) != nil
	if isLoop {
		w.open = append(w.open, openLoop{s, labels})
		defer func() { w.open = w.open[:len(w.open)-1] }()
	}
	rebuilt := w.rebuild(node)
	for _, label := range labels {
		rebuilt = syntax(node.Idx0()).labelled(label, rebuilt)
	}
	// The head of do … while comes only after a pass.
	if _, isDo := node.(*ast.DoWhileStatement); s != nil && !isDo {
		written = append(written, w.hook(syntax(s.from), Hook{Event: Reaches, Statement: s, Locals: s.locals}))
	}
	written = append(written, rebuilt)
	if s != nil && !isLoop && len(s.sets) > 0 {
		written = append(written, w.hook(syntax(s.from), Hook{Event: HasSet, Statement: s, Targets: s.sets, Line: s.From.Line}))
	}
	return written
}

// rebuild returns a copy of a statement, with hooks in the statements within it.
func (w *hookWriter) rebuild(node ast.Statement) ast.Statement {
	switch node := node.(type) {
	case *ast.BlockStatement:
		return syntax(node.LeftBrace).block(w.list(node.List)...)
	case *ast.IfStatement:
		copied := *node
		copied.Consequent = w.block(node.Consequent)
		if node.Alternate != nil {
			copied.Alternate = w.block(node.Alternate)
		}
		return &copied
	case *ast.SwitchStatement:
		copied := *node
		copied.Body = nil
		for _, branch := range node.Body {
			copied.Body = append(copied.Body, &ast.CaseStatement{Case: branch.Case, Test: branch.Test, Consequent: w.list(branch.Consequent)})
		}
		return &copied
	case *ast.TryStatement:
		copied := ast.TryStatement{Try: node.Try, Body: w.block(node.Body)}
		if node.Catch != nil {
			copied.Catch = &ast.CatchStatement{Catch: node.Catch.Catch, Parameter: node.Catch.Parameter, Body: w.block(node.Catch.Body)}
		}
		if node.Finally != nil {
			copied.Finally = w.block(node.Finally)
		}
		return &copied
	case *ast.BranchStatement:
		return w.redirectContinue(node)
	case *ast.ReturnStatement:
		return w.redirectReturn(node)
	case *ast.WhileStatement:
		return w.rebuildLoop(new(*node))
	case *ast.DoWhileStatement:
		return w.rebuildLoop(new(*node))
	case *ast.ForStatement:
		return w.rebuildLoop(new(*node))
	case *ast.ForInStatement:
		return w.rebuildLoop(new(*node))
	case *ast.ForOfStatement:
		return w.rebuildLoop(new(*node))
	}
	return node
}

func (w *hookWriter) rebuildLoop(copied ast.Statement) ast.Statement {
	body := bodyOfLoop(copied)
	*body = w.block(*body)
	return copied
}

// redirectContinue makes a continue go by the hook at the end of its loop's pass.
func (w *hookWriter) redirectContinue(branch *ast.BranchStatement) ast.Statement {
	for _, loop := range slices.Backward(w.open) {
		if branch.Token == token.CONTINUE && (branch.Label == nil || slices.Contains(loop.labels, branch.Label.Name.String())) {
			return syntax(branch.Idx).breaks(passLabel(loop.Statement))
		}
	}
	return branch
}

// redirectReturn lets a constructor leave the try with a break, and return only after it. When the constructor
// of a subclass returns from inside a try, goja may take another variable for `this`.
func (w *hookWriter) redirectReturn(node *ast.ReturnStatement) ast.Statement {
	if !w.routine.body.IsConstructor {
		return node
	}
	at := syntax(node.Return)
	return at.block(statement(at.keepResult(cmp.Or(node.Argument, at.undefined()))), at.breaks(bodyLabel))
}

// keepResult returns %result = (0, value). The 0 keeps a function from being named %result.
func (at syntax) keepResult(value ast.Expression) ast.Expression {
	return at.assign(resultName, at.sequence(at.number(0), value))
}

// reportPauses writes await x as after(await after(x, Leaves), Resumes), and yield likewise.
func (w *hookWriter) reportPauses(expression ast.Expression) ast.Expression {
	var argument *ast.Expression
	switch pause := expression.(type) {
	case *ast.AwaitExpression:
		argument = &pause.Argument
	case *ast.YieldExpression:
		argument = &pause.Argument
	default:
		return expression
	}
	at := syntax(expression.Idx0())
	if *argument == nil {
		*argument = at.undefined()
	}
	*argument = w.after(at, *argument, Leaves)
	return w.after(at, expression, Resumes)
}

// after returns (%result = value, %watch && hook, %result).
func (w *hookWriter) after(at syntax, value ast.Expression, event Event) ast.Expression {
	report := &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: at.name(watchName), Right: w.ask(at, w.number(Hook{Event: event}))}
	return at.sequence(at.keepResult(value), report, at.name(resultName))
}

// hook returns the statement that reports an event, if somebody follows the script.
func (w *hookWriter) hook(at syntax, hook Hook) ast.Statement {
	var handOver []ast.Statement
	var values []ast.Expression
	for _, target := range hook.Targets {
		values = append(values, target.parts...)
	}
	for _, local := range hook.Locals {
		if !local.MayBeUnset {
			values = append(values, at.variable(local.Variable.Name))
			continue
		}
		// %call stands for a variable that has no value yet.
		handOver = append(handOver, at.store(moreValues, values...), &ast.TryStatement{
			Try: file.Idx(at), Body: at.block(at.store(moreValues, at.variable(local.Variable.Name))),
			Catch: &ast.CatchStatement{Catch: file.Idx(at), Body: at.block(at.store(moreValues, at.name(callName)))},
		})
		values = nil
	}
	number := w.number(hook)
	guarded := at.block(&ast.IfStatement{If: file.Idx(at), Test: w.ask(at, number), Consequent: at.block(append(handOver, at.store(number, values...))...)})
	guard := &ast.IfStatement{If: file.Idx(at), Test: at.name(watchName), Consequent: guarded}
	w.guards[guard] = guarded
	return guard
}

func (w *hookWriter) number(hook Hook) int {
	hook.Routine = w.routine
	w.hooks = append(w.hooks, &hook)
	return len(w.hooks)
}

// ask returns (%call ??= %watch[0])[number].
func (w *hookWriter) ask(at syntax, number int) ast.Expression {
	call := &ast.AssignExpression{Operator: token.COALESCE, Left: at.name(callName), Right: at.index(at.name(watchName), 0)}
	return at.index(call, number)
}

// store returns %call[number] = [values].
func (at syntax) store(number int, values ...ast.Expression) ast.Statement {
	list := &ast.ArrayLiteral{LeftBracket: file.Idx(at), RightBracket: file.Idx(at), Value: values}
	return statement(&ast.AssignExpression{Operator: token.ASSIGN, Left: at.index(at.name(callName), number), Right: list})
}
