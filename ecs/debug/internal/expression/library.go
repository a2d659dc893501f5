package expression

import (
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file is the border with expr, whose values have no static type.

var ownFunctions = map[string]struct {
	arguments int
	example   string
}{
	"entity":   {1, `entity("Health Bar")`},
	"resource": {1, `resource("Score")`},
	"variable": {1, `variable("laps")`},
	"entities": {1, `entities("Enemy")`},
	"has":      {2, `has(Player, "Frozen")`},
	"alive":    {1, "alive(Player)"},
	"targets":  {2, `targets(Tower, "Targets")`},
	"sources":  {2, `sources(Creep, "Targets")`},
	"keys":     {1, "keys(Time)"},
	"sqrt":     {1, "sqrt(2)"},

	"stage":      {1, `stage("move")`},
	"cacheLines": {1, `cacheLines("move")`},
	"moves":      {1, `moves("move")`},
}

// borrowed are the functions of expr that have a use here. Those that read the clock have none.
var borrowed = []string{
	"abs", "all", "any", "ceil", "count", "filter", "find", "first", "float", "floor", "hasPrefix", "hasSuffix", "int",
	"last", "len", "lower", "map", "max", "mean", "median", "min", "none", "one", "round", "sort", "sortBy", "sum", "upper",
}

// Functions names all that an expression can call.
func Functions() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(borrowed), maps.Keys(ownFunctions))))
}

// maxSteps bounds the turns of all loops, and the size of a result.
const maxSteps = 10_000_000

var errTooLarge = errors.New("the expression is too large: its lists may have a million items, and its loops ten million turns")

func (e *Expression) library() []expr.Option {
	options := []expr.Option{
		expr.DisableAllBuiltins(),
		expr.Function(followChain, e.follow),
		expr.Function(spendStep, func(args ...any) (any, error) {
			text, _ := args[0].(string)
			return args[0], e.spend(1 + len(text))
		}),
		e.question(countTables, e.count),
		e.function("entities", e.entities),
		e.question("has", e.has),
		e.question("alive", e.alive),
		e.question("targets", e.linked((*inspect.World).Targets)),
		e.question("sources", e.linked((*inspect.World).Sources)),
		e.function("keys", keys),
		e.arithmetic("sqrt", func(args []value.Value) float64 { return math.Sqrt(args[0].Number()) }),
		e.arithmetic(remainder, func(args []value.Value) float64 { return math.Mod(args[0].Number(), args[1].Number()) }),
	}
	for _, name := range borrowed {
		options = append(options, expr.EnableBuiltin(name))
	}
	return append(options, e.systemFunctions()...)
}

// keys stands in for that of expr, which gives them in another order each time.
func keys(args []value.Value) (value.Value, error) {
	if args[0].Kind() != value.Object {
		return args[0], errors.New("this needs an object, not " + args[0].Kind().String())
	}
	var names []value.Value
	for name := range args[0].All() {
		names = append(names, value.OfText(name))
	}
	return value.OfList(names), nil
}

func (e *Expression) spend(steps int) error {
	e.spent += steps
	if e.spent > maxSteps {
		return errTooLarge
	}
	return nil
}

// A function is one of ours that an expression can call.
type function = func(args []value.Value) (value.Value, error)

func (e *Expression) function(name string, run function) expr.Option {
	return expr.Function(name, func(args ...any) (any, error) {
		values, err := e.valuesOf(args)
		if err != nil {
			return nil, err
		}
		result, err := run(values)
		if err != nil {
			return nil, err
		}
		return native(result), e.spend(result.Len())
	})
}

// question is function for one that asks the world, and so counts as an operand.
func (e *Expression) question(name string, ask function) expr.Option {
	return e.function(name, func(args []value.Value) (value.Value, error) {
		result, err := ask(args)
		if err == nil {
			e.scope.noteCall(strings.TrimPrefix(name, hidden), args, result)
		}
		return result, err
	})
}

func (e *Expression) arithmetic(name string, run func([]value.Value) float64) expr.Option {
	return e.function(name, func(args []value.Value) (value.Value, error) {
		for _, arg := range args {
			if arg.Kind() != value.Number {
				return arg, errors.New("this needs a number, not " + arg.Kind().String())
			}
		}
		return value.OfNumber(run(args)), nil
	})
}

// follow takes a chain's index, its start and its fields.
func (e *Expression) follow(args ...any) (any, error) {
	c := e.chains[args[0].(int)]
	if e.scope.quiet && c != e.outermost {
		if v, found := c.shortcut.read(e.scope.world); found {
			return native(v), nil
		}
	}
	values, err := e.valuesOf(args[1:])
	if err != nil {
		return nil, err
	}
	reached, wrong := e.scope.follow(c, values[0], values[1:])
	if c == e.outermost {
		e.reached = reached
	}
	if wrong == nil {
		e.scope.noteRead(reached)
	}
	switch {
	case wrong != nil && c.mayBeGone && wrong.unknown != nil && wrong.unknown.Kind == "entity" && len(c.places) == 1:
		return nil, nil
	case wrong != nil && wrong.Absent && c.optional:
		return nil, nil
	case wrong != nil:
		return nil, wrong
	case c == e.outermost:
		return nil, nil // the value is taken from e.reached, with its fields in order
	}
	return native(reached.value), nil
}

// native gives an entity as its number, as scripts have it.
func native(v value.Value) any {
	switch v.Kind() {
	case value.Bool:
		return v.Bool()
	case value.Number, value.Entity:
		return v.Number()
	case value.Text:
		return v.Text()
	case value.List:
		items := make([]any, 0, v.Len())
		for _, item := range v.All() {
			items = append(items, native(item))
		}
		return items
	case value.Object:
		fields := make(map[string]any, v.Len())
		for name, item := range v.All() {
			fields[name] = native(item)
		}
		return fields
	}
	return nil
}

func (e *Expression) valuesOf(natives []any) (values []value.Value, err error) {
	values = make([]value.Value, len(natives))
	for i := 0; err == nil && i < len(natives); i++ {
		values[i], err = e.valueOf(natives[i])
	}
	return values, err
}

func (e *Expression) valueOf(native any) (value.Value, error) {
	if err := e.spend(1); err != nil {
		return value.Value{}, e.located(err)
	}
	switch v := native.(type) {
	case nil:
		return value.Value{}, nil
	case bool:
		return value.OfBool(v), nil
	case int:
		return value.OfNumber(float64(v)), nil
	case float64:
		return value.OfNumber(v), nil
	case string:
		return value.OfText(v), nil
	case map[string]any:
		names := slices.Sorted(maps.Keys(v))
		fields := make([]any, len(names))
		for i, name := range names {
			fields[i] = v[name]
		}
		items, err := e.valuesOf(fields)
		return value.OfObject(names, items), err
	}
	list := reflect.ValueOf(native)
	if list.Kind() != reflect.Slice {
		return value.Value{}, e.wrong("a world cannot hold a value of the type " + strconv.Quote(list.Type().String()))
	}
	natives := make([]any, list.Len())
	for i := range natives {
		natives[i] = list.Index(i).Interface()
	}
	items, err := e.valuesOf(natives)
	return value.OfList(items), err
}
