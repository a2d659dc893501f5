// Package expression evaluates the console's expressions in a world.
//
// The language is that of expr-lang/expr. Before compiling, every chain such as
// Player.Transform.position.x is replaced by one call that follows it through the
// world, so nothing is converted that is not asked for, and nothing can be written.
package expression

import (
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An Expression is compiled once and evaluated in many worlds, one at a time.
type Expression struct {
	source  []rune
	program *vm.Program
	machine vm.VM
	chains  []*chain
	// outermost is set if the whole expression is one chain.
	outermost *chain
	// readsWorld is set unless the value is the same in every world.
	readsWorld bool
	// bound holds names that stand for an entity whatever the world says.
	bound      map[string]ecs.Entity
	seesLocals bool
	stages     stages.Cache

	// The state of one evaluation.
	scope   scope
	reached place // by the outermost chain
	spent   int
}

// Compile reads an expression. Its names are looked up anew at each evaluation.
func Compile(source string) (*Expression, error) {
	e := &Expression{source: []rune(source)}
	if strings.TrimSpace(source) == "" {
		return nil, e.wrong("an expression is missing, such as Time.frameCount")
	}
	rewriter := &rewriter{Expression: e, arguments: map[*chain][]ast.Node{}}
	program, err := expr.Compile(disguiseIDs(source), append(e.library(), expr.Patch(rewriter), expr.Optimize(false))...)
	if rewriter.wrong != nil {
		return nil, rewriter.wrong
	}
	if err != nil {
		return nil, e.located(err)
	}
	e.program, e.outermost = program, rewriter.chainOf(program.Node())
	for c, arguments := range rewriter.arguments {
		c.shortcut = shortcutOf(c, arguments)
	}
	return e, nil
}

// String returns the expression as it was written.
func (e *Expression) String() string { return string(e.source) }

// Bind makes a name stand for an entity, which need not be alive.
func (e *Expression) Bind(name string, entity ecs.Entity) {
	e.bound = map[string]ecs.Entity{name: entity}
}

// Eval returns the expression's value in a world.
func (e *Expression) Eval(w *inspect.World) (value.Value, error) {
	return e.evaluate(scope{world: w})
}

func (e *Expression) evaluate(in scope) (value.Value, error) {
	in.bound, in.seesLocals = e.bound, e.seesLocals
	if e.seesLocals && in.world.Line() != nil {
		in.locals = in.world.Line().Local
	}
	e.scope, e.reached, e.spent = in, place{}, 0
	result, err := e.machine.Run(e.program, nil)
	e.scope = scope{}
	switch {
	case err != nil:
		return value.Value{}, e.located(err)
	case e.outermost != nil:
		return e.reached.value, nil
	}
	return e.valueOf(result)
}

// Show is Eval, but for the name of an entity it gives all the components, and not the id.
func (e *Expression) Show(w *inspect.World) (value.Value, error) {
	return e.show(scope{world: w})
}

// Peek is a faster Show, for use after every step of a run. It does not say what is wrong.
func (e *Expression) Peek(w *inspect.World) (v value.Value, ok bool) {
	if e.outermost != nil {
		if v, found := e.outermost.shortcut.read(w); found {
			return v, true
		}
	}
	v, err := e.show(scope{world: w, quiet: true})
	return v, err == nil
}

func (e *Expression) show(in scope) (value.Value, error) {
	v, err := e.evaluate(in)
	if err == nil && e.reached.isEntity() {
		v, _ = Read(in.world, e.reached.path)
	}
	return v, err
}

// Holds evaluates a condition. If row is not zero, its components can be named
// alone, and it is called "it".
func (e *Expression) Holds(w *inspect.World, row ecs.Entity) (bool, error) {
	return e.holds(scope{world: w, row: row})
}

// HoldsFor evaluates a condition on an event, whose fields can be named alone. The event is called "it".
func (e *Expression) HoldsFor(w *inspect.World, event value.Value) (bool, error) {
	return e.holds(scope{world: w, event: &event})
}

func (e *Expression) holds(in scope) (bool, error) {
	v, err := e.evaluate(in)
	if err == nil && v.Kind() != value.Bool {
		return false, e.wrong("a condition must be true or false, and this is " + v.Kind().String() + ". Compare it with something")
	}
	return v.Bool(), err
}

// Path returns where the expression leads. With an error that [IsAbsent], the path
// is still good if it is not empty.
func (e *Expression) Path(w *inspect.World) (inspect.Path, error) {
	_, err := e.Eval(w)
	if e.outermost == nil || err == nil && !e.reached.inWorld() {
		return inspect.Path{}, e.wrong("this must be the path of a value, such as Player.Transform.position.x")
	}
	return e.reached.path, err
}

// Entity returns the entity that the expression names or refers to. With an error
// that [IsAbsent], it may be one that is not alive.
func (e *Expression) Entity(w *inspect.World) (ecs.Entity, error) {
	v, err := e.Eval(w)
	switch {
	case e.reached.isEntity():
		return e.reached.path.Entity, err
	case err != nil:
		return 0, err
	}
	found, wrong := scope{world: w}.entity(v)
	if wrong != nil {
		wrong.To = len(e.source)
		return found.path.Entity, wrong
	}
	return found.path.Entity, nil
}
