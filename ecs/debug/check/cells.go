package check

import (
	"math"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A cell is a component or a resource, where it lies. Its column is nil if there is none.
type cell struct {
	column *storage.Column
	row    int
}

func storeOf(w *inspect.World) *storage.Store { return (*core.World)(w).Store() }

// cellAt finds an entity's component or, for entity zero, a resource.
func cellAt(w *inspect.World, e ecs.Entity, name string) cell {
	engine := (*core.World)(w)
	if e != 0 {
		column, row := engine.Find(e, engine.Types().Exact(storage.Component, name))
		return cell{column, row}
	}
	if variable, ok := (inspect.Path{Name: name}).Variable(); ok {
		return cell{column: engine.Resource(engine.Types().Exact(storage.Variable, variable))}
	}
	if label, ok := strings.CutPrefix(name, storage.LocalPrefix); ok {
		return cell{column: engine.Resource(engine.Types().Exact(storage.Local, label))}
	}
	return cell{column: engine.Resource(engine.Types().Exact(storage.Resource, name))}
}

// globalNames names the resources and the module variables, as their paths do.
func globalNames(w *inspect.World) []string {
	return append(w.Resources(), english.Words(w.Variables(), func(v inspect.Variable) string { return v.Path().Name })...)
}

func (c cell) value() value.Value { return c.column.Value(c.row) }

// identical is a quick test, which may say no to equal values.
func (c cell) identical(other cell) bool {
	t := c.column.Type
	return t.Type == other.column.Type.Type && t.Same(c.column.At(c.row), other.column.At(other.row), 1)
}

// numberAt reads a path, and gives NaN where there is no number.
func numberAt(w *inspect.World, path inspect.Path) float64 {
	return cellAt(w, path.Entity, path.Name).number(path.Fields)
}

func (c cell) number(fields []string) float64 {
	if c.column != nil {
		if v, wrong := c.column.ValueAt(c.row, fields); wrong == nil && v.Kind() == value.Number {
			return v.Number()
		}
	}
	return math.NaN()
}

// overwrite changes a value so that the sim cannot notice: unlike an edit, it does not count for Changed.
func overwrite(w *inspect.World, path inspect.Path, to value.Value) {
	c := cellAt(w, path.Entity, path.Name)
	if c.column == nil {
		return
	}
	if live := c.column.Live(c.row); live != nil {
		_ = live.Set(path.Fields, to) // What does not fit stays as it is.
	} else if whole, wrong := value.Replace(c.value(), path.Fields, to); wrong == nil {
		_ = value.Writer{}.Write(c.column.Type.Shape, c.column.At(c.row), whole) // It has the shape of what was there.
	}
}

// isDerived reports whether the engine works a component out from others.
func isDerived(component string) bool {
	return component == "WorldTransform" || component == "Children"
}

// isEngineResource reports whether a resource is the engine's, and no result of the sim.
func isEngineResource(resource string) bool {
	return resource == "Time" || resource == "Input" || resource == "Rand"
}

// rounding returns how far two numbers can lie apart for no other reason than the
// order of their sums.
func rounding(a, b float64) float64 {
	size := max(1, math.Abs(a), math.Abs(b))
	switch {
	case math.IsInf(size, 0), a == math.Trunc(a) && b == math.Trunc(b) && size < 1<<53:
		return 0
	case float64(float32(a)) == a && float64(float32(b)) == b:
		return 2e-6 * size
	}
	return 1e-10 * size
}

// describe writes a path for people. Unlike Spell, it also gives the name of an entity that shares it with others.
func describe(w *inspect.World, path inspect.Path) string {
	spelt, name := w.Spell(path), w.Name(path.Entity)
	if path.Entity != 0 && name != "" && w.Find(name) != path.Entity {
		return spelt + " (" + name + ")"
	}
	return spelt
}

// fieldOf writes a path without its entity: Transform.position.x.
func fieldOf(path inspect.Path) string {
	name := path.Name
	if label, ok := strings.CutPrefix(name, storage.LocalPrefix); ok && path.Entity == 0 {
		return "the Local of " + label
	}
	if variable, ok := path.Variable(); ok {
		name = "the variable " + variable
	}
	for _, field := range path.Fields {
		if strings.Trim(field, "0123456789") == "" {
			name += "[…]"
		} else {
			name += "." + field
		}
	}
	return name
}
