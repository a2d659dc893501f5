package scope

import (
	"iter"
	"reflect"

	"github.com/dop251/goja/ast"
)

// visit handles the nodes that use or declare a name, and passes through all others.
func (a *analyzer) visit(node ast.Node) {
	if _, isStatement := node.(ast.Statement); isStatement {
		a.Sites[node] = Site{a.current, node.Idx0()}
	}
	a.noteNumbers(node)
	a.noteChanges(node)
	switch node := node.(type) {
	case *ast.Identifier:
		if node.Name == "eval" {
			a.useEverything()
		}
		a.use(node.Name.String())
	case *ast.PropertyShort:
		a.visit(&node.Name)
		a.visit(node.Initializer)
	case *ast.ThisExpression, *ast.SuperExpression:
		a.use(This)
	case *ast.BranchStatement, *ast.MetaProperty: // their identifiers are no variables
	case *ast.LabelledStatement:
		a.visit(node.Statement)

	case *ast.FunctionLiteral:
		a.visitFunction(node, a.newFunction(node, node.Source))
	case *ast.ArrowFunctionLiteral:
		defer a.enter(a.newFunction(node, node.Source))()
		a.visitBody(&Body{Node: node, Parameters: node.ParameterList, Vars: node.DeclarationList}, node.Body)
	case *ast.ClassLiteral:
		a.visitClass(node)
	case *ast.FunctionDeclaration:
		a.noteHolder(node.Function.Name, node.Function)
		defer a.beginDeclaration(node.Function.Name)()
		defer a.enter(a.newFunction(node.Function, node.Function.Source))()
		a.current.isHoisted = true
		a.declareImplicit(This, "arguments")
		a.visitBody(&Body{Node: node.Function, Parameters: node.Function.ParameterList, Vars: node.Function.DeclarationList}, node.Function.Body)
	case *ast.ClassDeclaration:
		defer a.beginDeclaration(node.Class.Name)()
		a.visitClass(node.Class)
	case *ast.Binding:
		a.noteHolder(node.Target, node.Initializer)
		defer a.beginDeclaration(node.Target)()
		if _, isName := node.Target.(*ast.Identifier); !isName {
			a.visit(node.Target)
		}
		a.visit(node.Initializer)
	case *ast.CallExpression:
		a.noteCall(node)
		a.visitChildren(node)
	case *ast.NewExpression:
		a.noteClass(node.Callee)
		a.visitChildren(node)

	case *ast.BlockStatement, *ast.SwitchStatement, *ast.CatchStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		a.visitBlock(node)
	default:
		a.visitChildren(node)
	}
}

func (a *analyzer) visitChildren(node ast.Node) {
	for child := range Children(node) {
		a.visit(child)
	}
}

// visitBlock visits a statement that has a scope of its own.
func (a *analyzer) visitBlock(node ast.Node) {
	if choice, ok := node.(*ast.SwitchStatement); ok {
		a.visit(choice.Discriminant)
	}
	defer a.enterBlock()()
	switch node := node.(type) {
	case *ast.BlockStatement:
		a.declareLexical(node.List)
	case *ast.SwitchStatement:
		a.current.isSwitch = true
		for _, branch := range node.Body {
			a.declareLexical(branch.Consequent)
		}
		for _, branch := range node.Body {
			a.visit(branch)
		}
		return
	case *ast.CatchStatement:
		a.declare(node.Parameter, false, node.Body.Idx0())
	case *ast.ForStatement:
		if lexical, ok := node.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			a.declareLexical([]ast.Statement{&lexical.LexicalDeclaration})
		}
	case *ast.ForInStatement:
		a.declareLoopVariable(node.Into, node.Body)
	case *ast.ForOfStatement:
		a.declareLoopVariable(node.Into, node.Body)
	}
	a.visitChildren(node)
}

func (a *analyzer) declareLoopVariable(into ast.ForInto, body ast.Statement) {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		a.declare(declaration.Target, declaration.IsConst, body.Idx0())
	}
}

func (a *analyzer) newFunction(node ast.Node, source string) *Function {
	f := &Function{Node: node, Source: source, outer: a.current.function}
	a.Functions = append(a.Functions, f)
	return f
}

// visitFunction visits a function expression or a method as the code of f. For a constructor, f is its class.
func (a *analyzer) visitFunction(node *ast.FunctionLiteral, f *Function) {
	defer a.enter(f)()
	if node.Name != nil {
		a.current.add(&Variable{Name: node.Name.Name.String(), Constant: true, Identifier: node.Name, isOwnName: true})
	}
	defer a.enterBlock()()
	a.declareImplicit(This, "arguments")
	a.visitBody(&Body{Node: node, Parameters: node.ParameterList, Vars: node.DeclarationList, IsConstructor: f.Node != node}, node.Body)
}

func (a *analyzer) visitBody(body *Body, code ast.Node) {
	a.beginBody(body, code)
	for _, parameter := range body.Parameters.List {
		a.declare(parameter.Target, false, code.Idx0())
	}
	a.declare(body.Parameters.Rest, false, code.Idx0())
	for _, parameter := range body.Parameters.List {
		a.visit(parameter)
	}
	a.visit(body.Parameters.Rest)
	a.declareVars(body.Vars)
	a.visit(code)
}

func (a *analyzer) visitClass(node *ast.ClassLiteral) {
	defer a.enterBlock()()
	if node.Name != nil {
		a.current.add(&Variable{Name: node.Name.Name.String(), Constant: true, Identifier: node.Name, Class: node, isOwnName: true})
	}
	a.noteClass(node.SuperClass)
	a.visit(node.SuperClass)
	class := a.newFunction(node, node.Source)
	for _, element := range node.Body {
		switch element := element.(type) {
		case *ast.MethodDefinition:
			a.visit(element.Key)
			if isConstructor(element) {
				a.visitFunction(element.Body, class)
			} else {
				a.visit(element.Body)
			}
		case *ast.FieldDefinition:
			a.visit(element.Key)
			if element.Static { // it runs once, as part of the code around the class
				a.visitInitializer(element.Initializer, a.current.function, nil)
			} else {
				a.visitInitializer(element.Initializer, class, nil)
			}
		case *ast.ClassStaticBlock:
			a.visitInitializer(element.Block, a.current.function, element.DeclarationList)
		}
	}
}

func isConstructor(method *ast.MethodDefinition) bool {
	key, ok := method.Key.(*ast.StringLiteral)
	return ok && !method.Computed && !method.Static && key.Value == "constructor"
}

// visitInitializer visits code in a class that has a this of its own, as part of f.
func (a *analyzer) visitInitializer(node ast.Node, f *Function, vars []*ast.VariableDeclaration) {
	defer a.enter(f)()
	a.declareImplicit(This)
	a.declareVars(vars)
	a.visit(node)
}

// beginDeclaration notes that a module variable is being declared, if target is one.
func (a *analyzer) beginDeclaration(target ast.Node) (end func()) {
	outer := a.declaring
	if identifier, ok := target.(*ast.Identifier); ok && a.current == a.module {
		a.declaring = a.module.variables[identifier.Name.String()]
	}
	return func() { a.declaring = outer }
}

// noteClass lets an instance or a subclass reach what the methods of its class use.
func (a *analyzer) noteClass(class ast.Expression) {
	if identifier, ok := class.(*ast.Identifier); ok {
		a.noteReach(a.module.variables[identifier.Name.String()])
	}
}

// Bound returns the identifiers that an identifier or a destructuring pattern declares.
func Bound(target ast.Node) (identifiers []*ast.Identifier) {
	switch target := target.(type) {
	case *ast.Identifier:
		return []*ast.Identifier{target}
	case *ast.PropertyShort:
		return []*ast.Identifier{&target.Name}
	case *ast.PropertyKeyed:
		return Bound(target.Value)
	case *ast.AssignExpression:
		return Bound(target.Left)
	case *ast.ArrayPattern, *ast.ObjectPattern:
		for part := range Children(target) {
			identifiers = append(identifiers, Bound(part)...)
		}
	}
	return identifiers
}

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
