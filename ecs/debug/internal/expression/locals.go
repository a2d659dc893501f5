package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file lets an expression name the locals of a script's function.

// SeeLocals lets the expression name the locals of any world that stands at a line. They come before all other names.
func (e *Expression) SeeLocals() { e.seesLocals = true }

// HoldsAtLine evaluates a condition in a running world. It is false while a value in it is not there.
func (e *Expression) HoldsAtLine(running *inspect.World, locals trace.Locals) (bool, error) {
	holds, err := e.holds(scope{world: running, locals: locals})
	if wrong, ok := errors.AsType[*Error](err); ok && (wrong.Absent || wrong.unknown != nil && wrong.unknown.Kind != "field") {
		return false, nil
	}
	return holds, err
}

// CheckNamesAt returns an error if the expression has a name that means nothing at a statement.
func (e *Expression) CheckNamesAt(w *inspect.World, at trace.Stoppable) (err error) {
	in, chains := scope{world: w, statement: &at, seesLocals: true}, rewriter{Expression: e}
	ast.Find(e.program.Node(), func(node ast.Node) bool {
		c := chains.chainOf(node)
		if c == nil || c.start != fromName || c.mayBeGone {
			return false
		}
		written := c.places[0]
		if name := string(e.source[written.From:written.To]); !slices.Contains(at.Locals, name) {
			if _, wrong := in.name(name, ""); wrong != nil && !wrong.Absent {
				wrong.From, wrong.To, err = written.From, written.To, wrong
			}
		}
		return false
	})
	return err
}

// localNames names the locals that the scope has.
func (s scope) localNames() []string {
	switch line := s.world.Line(); {
	case s.statement != nil:
		return s.statement.Locals
	case line != nil && s.seesLocals:
		return line.LocalNames()
	}
	return nil
}

// outOfScope returns the error for a name that is a local somewhere else, and else nil.
func (s scope) outOfScope(name string) *Error {
	here, isAtLine := trace.Source{}, true
	switch line := s.world.Line(); {
	case s.statement != nil:
		here = s.statement.Source
	case line != nil:
		here = line.Source
	default:
		isAtLine = false
	}
	home, isLocal := nearestWithLocal(s.world.Stoppables(), name, here)
	if !isLocal {
		return nil
	}
	switch at := s.world.SpellLine(home); {
	case !s.seesLocals:
		return unknownName("local", name, "%s is a local variable, and no part of the world. Only `print`, `assert` and `break line %s when …` see it", name, at)
	case !isAtLine:
		return unknownName("local", name, "%s is a local variable, so it has a value only at a line. `break line %s` and `continue` go to one", name, at)
	default:
		there := fmt.Sprintf("They are %s", english.Shorten(strings.Join(slices.Compact(slices.Sorted(slices.Values(s.localNames()))), ", "), 200))
		if len(s.localNames()) == 0 {
			there = "There are none"
		}
		return unknownName("local", name, "%s is in scope at %s, and not among the locals at %s. %s", name, at, s.world.SpellLine(here), there)
	}
}

// nearestWithLocal returns the statement with such a local that is nearest to a place, or else the first.
func nearestWithLocal(statements []trace.Stoppable, name string, to trace.Source) (nearest trace.Source, found bool) {
	distance := func(at trace.Source) int { return max(at.Line-to.Line, to.Line-at.Line) }
	for _, s := range statements {
		isNearer := s.Source.File == to.File && (nearest.File != to.File || distance(s.Source) < distance(nearest))
		if slices.Contains(s.Locals, name) && (!found || isNearer) {
			nearest, found = s.Source, true
		}
	}
	return nearest, found
}
