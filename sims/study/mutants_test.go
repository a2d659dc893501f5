package study

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
	"github.com/evanw/esbuild/pkg/api"
)

// A mutant is a script with one small mistake in it.
type mutant struct {
	// change says which, without a line number, as in "pop: `position.y > 45`: > becomes >=".
	change string
	code   string
	// near is the text of the changed node, and whole that of the top-level statement around it.
	near, whole string
}

// mutantsOf returns the mutants of what a model answer adds to the stub. In a bug hunt the
// learner may rewrite the faulty system, so there all of that system counts as added.
func mutantsOf(e *Exercise) ([]mutant, error) {
	mutants, err := mutate(e.Answer)
	if err != nil {
		return nil, err
	}
	given, _ := mutate(e.Stub) // A stub need not load.
	isHunt := strings.HasPrefix(e.About, "a bug hunt")
	return slices.DeleteFunc(mutants, func(m mutant) bool {
		return slices.ContainsFunc(given, func(g mutant) bool {
			return g.whole == m.whole || !isHunt && g.change == m.change && g.near == m.near
		})
	}), nil
}

// goja's parser knows no modules. In esbuild's output, an import starts a line and ends one.
var importStatement = regexp.MustCompile(`(?ms)^import .*?;$`)

// mutate returns every mutant of a script, as JavaScript.
func mutate(typeScript string) ([]mutant, error) {
	plain := api.Transform(typeScript, api.TransformOptions{Loader: api.LoaderTS, Charset: api.CharsetUTF8})
	if len(plain.Errors) > 0 {
		return nil, fmt.Errorf("esbuild: %s", plain.Errors[0].Text)
	}
	m := mutator{
		imports: strings.Join(importStatement.FindAllString(string(plain.Code), -1), "\n"),
		source:  importStatement.ReplaceAllString(string(plain.Code), ""),
		seen:    map[string]int{},
	}
	program, err := parser.ParseFile(nil, "", m.source, 0)
	if err != nil {
		return nil, err
	}
	for _, m.top = range program.Body {
		walk(m.top, program, m.visit)
	}
	return m.mutants, nil
}

// walk visits a node and all that is below it. goja has no such function, so this one goes by reflection.
func walk(node, parent ast.Node, visit func(node, parent ast.Node)) {
	visit(node, parent)
	var descend func(reflect.Value)
	descend = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				descend(v.Index(i))
			}
		case reflect.Interface, reflect.Pointer:
			if child, ok := v.Interface().(ast.Node); ok && !v.IsNil() {
				walk(child, node, visit)
			}
		}
	}
	for field, value := range reflect.ValueOf(node).Elem().Fields() {
		if field.Name != "DeclarationList" { // It repeats nodes of the body.
			descend(value)
		}
	}
}

// A mutator collects the mutants of one script.
type mutator struct {
	imports, source string
	// top is the top-level statement that is being visited.
	top     ast.Statement
	mutants []mutant
	// seen counts the changes, to number those that read alike.
	seen map[string]int
}

// swaps holds what each operator may be mistaken for.
var swaps = map[string][]string{
	"<": {"<=", ">"}, "<=": {"<", ">=", "==="}, ">": {">=", "<"}, ">=": {">", "<=", "==="}, "===": {"!=="}, "!==": {"==="},
	"+": {"-"}, "-": {"+"}, "*": {"/"}, "/": {"*"}, "%": {"/"}, "**": {"*"},
	"+=": {"-=", "="}, "-=": {"+=", "="}, "*=": {"/="}, "/=": {"*="}, "++": {"--"}, "--": {"++"},
	"&&": {"||"}, "||": {"&&"}, "??": {"||"},
}

func (m *mutator) visit(node, parent ast.Node) {
	switch n := node.(type) {
	case *ast.NumberLiteral:
		m.changeNumber(n, parent)
	case *ast.BinaryExpression:
		m.swap(n, n.Operator.String(), end(n.Left))
	case *ast.AssignExpression:
		m.swap(n, n.Operator.String()+"=", end(n.Left))
	case *ast.UnaryExpression:
		m.changeUnary(n, parent)
	case *ast.CallExpression:
		m.shortenCall(n)
	case *ast.ObjectLiteral:
		m.dropProperties(n)
	case *ast.ExpressionStatement, *ast.ReturnStatement:
		m.dropStatement(n)
	case *ast.BranchStatement:
		m.dropStatement(n)
		if n.Token == token.CONTINUE {
			m.add(n, "it becomes break", start(n), start(n)+len("continue"), "break")
		}
	case *ast.IfStatement:
		m.add(n.Test, "it is always true", start(n), start(n)+len("if ("), "if (true || ")
	case *ast.ForOfStatement:
		m.stopLoop(n, n.Body)
	case *ast.ForStatement:
		m.stopLoop(n, n.Body)
	case *ast.WhileStatement:
		m.stopLoop(n, n.Body)
	}
}

// changeNumber moves a number by a tenth of itself, or 0 by 1.
func (m *mutator) changeNumber(n *ast.NumberLiteral, parent ast.Node) {
	if unary, ok := parent.(*ast.UnaryExpression); ok && unary.Operator == token.VOID {
		return // esbuild writes undefined as void 0.
	}
	old, _ := strconv.ParseFloat(fmt.Sprint(n.Value), 64)
	others := []float64{old * 0.9, old * 1.1}
	if old == 0 {
		others = []float64{-1, 1}
	}
	for _, other := range others {
		m.add(parent, fmt.Sprintf("%s becomes %.6g", n.Literal, other), start(n), end(n), fmt.Sprintf("(%.6g)", other))
	}
}

// swap changes an operator, which is the first one in the source from an offset on.
func (m *mutator) swap(n ast.Node, operator string, from int) {
	for _, other := range swaps[operator] {
		at := from + strings.Index(m.source[from:], operator)
		m.add(n, operator+" becomes "+other, at, at+len(operator), other)
	}
}

func (m *mutator) changeUnary(n *ast.UnaryExpression, parent ast.Node) {
	if n.Operator == token.NOT || n.Operator == token.MINUS {
		m.add(parent, "without the "+n.Operator.String()+" of "+m.text(n), start(n), start(n)+1, "")
	} else {
		m.swap(n, n.Operator.String(), start(n))
	}
}

// shortenCall drops a link of a chain, such as .without(Asleep), or a part of a query.
func (m *mutator) shortenCall(n *ast.CallExpression) {
	switch callee := n.Callee.(type) {
	case *ast.DotExpression:
		if _, chained := callee.Left.(*ast.CallExpression); chained {
			m.add(n, "without ."+m.short(start(&callee.Identifier), end(n)), end(callee.Left), end(n), "")
		}
	case *ast.Identifier:
		switch name := callee.Name.String(); name {
		case "Added", "Changed", "Mut", "Optional":
			m.add(n, "without "+name, start(callee), end(callee), "")
		case "Query":
			// Dropping an earlier term would only shift the row.
			m.dropItem(n, n.ArgumentList[len(n.ArgumentList)-1])
		}
	}
}

// dropProperties drops each field or option, and each item of an option such as runAfter.
func (m *mutator) dropProperties(n *ast.ObjectLiteral) {
	for _, property := range n.Value {
		if m.nameIn(property) == "" {
			m.dropItem(n, property)
		}
		keyed, ok := property.(*ast.PropertyKeyed)
		if !ok {
			continue
		}
		if list, ok := keyed.Value.(*ast.ArrayLiteral); ok && len(list.Value) > 1 {
			for _, item := range list.Value {
				m.dropItem(keyed, item)
			}
		}
	}
}

// dropItem takes an item out of a list, with the comma after it.
func (m *mutator) dropItem(list, item ast.Node) {
	rest := strings.TrimPrefix(m.source[end(item):], ",")
	m.add(list, "without "+m.short(start(item), end(item)), start(item), len(m.source)-len(rest), "")
}

// dropStatement makes a statement the dead branch of an if, which fits wherever a statement does.
func (m *mutator) dropStatement(n ast.Node) {
	m.add(n, "it is dropped", start(n), start(n), "if (true) {} else ")
}

func (m *mutator) stopLoop(loop, body ast.Node) {
	from, to := start(body), end(body)
	if _, isBlock := body.(*ast.BlockStatement); !isBlock {
		// The end of a node leaves out closing parentheses and the semicolon.
		to += len(m.source[to:]) - len(strings.TrimLeft(m.source[to:], ");"))
	}
	m.add(loop, "it stops after one turn", from, to, "{ "+m.source[from:to]+" break; }")
}

// add notes the mutant that has other text between two offsets. Its change quotes the node near.
func (m *mutator) add(near ast.Node, how string, from, to int, text string) {
	change := fmt.Sprintf("`%s`: %s", m.short(start(near), end(near)), how)
	walk(m.top, nil, func(node, _ ast.Node) {
		if name := m.nameIn(node); name != "" {
			change = name + ": " + change
		}
	})
	if m.seen[change]++; m.seen[change] > 1 {
		change += fmt.Sprintf(" (%d)", m.seen[change])
	}
	code := m.imports + "\n" + boundLoops(m.source[:from]+text+m.source[to:])
	m.mutants = append(m.mutants, mutant{change, code, m.text(near), m.text(m.top)})
}

// nameIn returns the name that a node gives to a system, if it is the option name: '…'.
func (m *mutator) nameIn(node ast.Node) string {
	if property, ok := node.(*ast.PropertyKeyed); ok && m.text(property.Key) == "name" {
		return strings.Trim(m.text(property.Value), `"`)
	}
	return ""
}

// boundLoops makes a loop that a mutation has made endless throw. A time limit would be
// slow, and would make the verdict depend on the machine.
func boundLoops(source string) string {
	program, err := parser.ParseFile(nil, "", source, 0)
	if err != nil {
		return source // It will not load.
	}
	var bodies []int
	for _, statement := range program.Body {
		walk(statement, program, func(node, parent ast.Node) {
			if loop, ok := parent.(*ast.WhileStatement); ok && node == loop.Body {
				bodies = append(bodies, start(node))
			}
			if loop, ok := parent.(*ast.ForStatement); ok && node == loop.Body {
				bodies = append(bodies, start(node))
			}
		})
	}
	for _, at := range slices.Backward(bodies) {
		source = source[:at] + "if (++allTurns > 1e4) throw new Error('endless'); else " + source[at:]
	}
	return "let allTurns = 0;" + source
}

// start and end return a node's offsets in the source. goja counts from 1.
func start(n ast.Node) int { return int(n.Idx0()) - 1 }
func end(n ast.Node) int   { return int(n.Idx1()) - 1 }

func (m *mutator) text(n ast.Node) string { return m.source[start(n):end(n)] }

// short returns the beginning of a part of the source, on one line.
func (m *mutator) short(from, to int) string {
	const most = 50
	text := []rune(strings.Join(strings.Fields(m.source[from:to]), " "))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}
