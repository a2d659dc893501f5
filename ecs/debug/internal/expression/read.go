package expression

import (
	"strconv"

	"github.com/expr-lang/expr/ast"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file reads paths quickly, because stops and searches do that after every system. It
// builds no errors, and reads only the part of a value that is wanted.

func engineOf(w *inspect.World) *core.World { return (*core.World)(w) }

// Read returns the value at a path, if it is there. An entity reads as an object of its components.
func Read(w *inspect.World, path inspect.Path) (value.Value, bool) {
	if !Has(w, path) {
		return value.Value{}, false
	}
	if path.Name != "" {
		v, err := w.Read(path)
		return v, err == nil
	}
	names := w.Components(path.Entity)
	items := make([]value.Value, len(names))
	for i, name := range names {
		items[i], _ = w.Get(path.Entity, name)
	}
	return value.OfObject(names, items), true
}

// Has reports whether the entity, component, resource or variable at the start of a path is there.
func Has(w *inspect.World, path inspect.Path) bool {
	types := engineOf(w).Types()
	switch variable, isVariable := path.Variable(); {
	case isVariable:
		return types.Named(storage.Variable, variable) != nil
	case path.Entity == 0:
		_, isResource := Match(path.Name, w.Resources())
		return isResource
	case path.Name == "":
		return w.Valid(path.Entity)
	}
	column, _ := engineOf(w).Find(path.Entity, types.Named(storage.Component, path.Name))
	return column != nil || types.Named(storage.Relation, path.Name) != nil && w.Valid(path.Entity)
}

// Within follows fields into a value.
func Within(v value.Value, fields []string) (_ value.Value, ok bool) {
	for _, field := range fields {
		v, ok = v.Field(field)
		if !ok {
			return v, false
		}
	}
	return v, true
}

// A shortcut reads a chain that is all names, such as Player.Speed.value, straight from its
// column. It keeps playing with a watch within twice the time without one, as
// BenchmarkRatioPlayingWithAWatch measures. Whatever it cannot find is left to [scope.follow].
type shortcut struct {
	name   string
	fields []string
	// id is set if the name is an id, such as 9v1. bare is set unless the name stands in entity(…).
	id   ecs.Entity
	bare bool
	// resource and component are what the name and the first field mean in types. They
	// are looked up again when it has gained a type. known counts its types.
	types               *storage.Registry
	known               int
	resource, component *storage.Type
	isVariable          bool
}

// shortcutOf returns nil unless a chain's start and fields are all written out.
func shortcutOf(c *chain, arguments []ast.Node) *shortcut {
	var names []string
	for _, argument := range arguments {
		switch literal := argument.(type) {
		case *ast.StringNode:
			names = append(names, literal.Value)
		case *ast.IntegerNode:
			names = append(names, strconv.Itoa(literal.Value))
		default:
			return nil
		}
	}
	_, startsWithText := arguments[0].(*ast.StringNode)
	_, isConstant := constants[names[0]]
	if !startsWithText || isConstant || len(names) < 2 || c.start != fromName && c.start != fromEntity {
		return nil
	}
	return &shortcut{name: names[0], fields: names[1:], id: parseID(names[0]), bare: c.start == fromName}
}

func (s *shortcut) read(w *inspect.World) (value.Value, bool) {
	if s == nil {
		return value.Value{}, false
	}
	engine := engineOf(w)
	if types := engine.Types(); types != s.types || len(types.All) != s.known {
		s.types, s.known = types, len(types.All)
		s.isVariable = types.Exact(storage.Variable, s.name) != nil
		s.resource, s.component = types.Named(storage.Resource, s.name), types.Named(storage.Component, s.fields[0])
	}
	var column *storage.Column
	row, fields := 0, s.fields[1:]
	switch {
	case s.bare && s.isVariable:
		return value.Value{}, false
	case s.bare && s.resource != nil:
		column, fields = engine.Resource(s.resource), s.fields
	case s.id != 0:
		column, row = engine.Find(s.id, s.component)
	default:
		column, row = engine.Find(w.Find(s.name), s.component)
	}
	if column == nil {
		return value.Value{}, false
	}
	v, wrong := column.ValueAt(row, fields)
	return v, wrong == nil
}
