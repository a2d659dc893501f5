package host

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// The functions in this file read the arguments of a native, and throw if one is of the wrong kind.

// callback returns an argument as a function whose exceptions go on to the caller.
func (js *interpreter) callback(v goja.Value, method string) func(...goja.Value) goja.Value {
	function, ok := goja.AssertFunction(v)
	if !ok {
		throw("%s needs a function, not %s", method, js.show(v))
	}
	return func(args ...goja.Value) goja.Value { return must(function(goja.Undefined(), args...)) }
}

// entityOf returns the entity that v is, or zero.
func entityOf(v goja.Value) ecs.Entity {
	if v == nil || !goja.IsNumber(v) {
		return 0
	}
	return inspect.OfNumber(v.ToFloat()).Entity()
}

// entity is entityOf for an argument that must at least be a number.
func (js *interpreter) entity(v goja.Value, method string) ecs.Entity {
	if _, isBuilder := unwrap[builder](v); isBuilder {
		throw("%s needs an entity, not the builder that spawn() returns. Add .id()", method)
	} else if !goja.IsNumber(v) {
		throw("%s needs an entity, not %s", method, js.show(v))
	}
	return entityOf(v)
}

func (js *interpreter) id(e ecs.Entity) goja.Value { return js.vm.ToValue(int64(e)) }

func (js *interpreter) name(v goja.Value, function string) string {
	if !goja.IsString(v) || strings.TrimSpace(v.String()) == "" {
		throw("%s needs a name first, such as %[1]s('Health'), not %s", function, js.show(v))
	}
	return v.String()
}

func (js *interpreter) entityName(v goja.Value) string {
	if mirror.Absent(v) {
		return ""
	}
	if !goja.IsString(v) {
		throw("spawn takes only a name, not %s. Add components with .insert(Component, data)", js.show(v))
	}
	return js.text(v, "the name")
}

// maxText is the longest text that the engine takes from a script.
const maxText = 1 << 20

// text asks for the length first, because goja joins the parts of a string only when it must.
func (js *interpreter) text(v goja.Value, what string) string {
	if text, ok := v.(goja.String); ok && text.Length() > maxText {
		throw("%s is longer than %d characters, which is the limit", what, maxText)
	}
	return v.String()
}

// option returns a field of an object of options, or nil if either is left out.
func (js *interpreter) option(options goja.Value, name string) goja.Value {
	if mirror.Absent(options) {
		return nil
	}
	if given := options.ToObject(js.vm).Get(name); !mirror.Absent(given) {
		return given
	}
	return nil
}

// definition returns an argument that must be of that kind.
func (js *interpreter) definition(v goja.Value, want kind, method string) *definition {
	d, ok := unwrap[*definition](v)
	switch {
	case ok && d.kind != want:
		throw("%s needs %s, but %s is %s", method, want, d.name, d.kind)
	case !ok && goja.IsUndefined(v):
		throw("%s needs %s, not undefined. Is it used before the line that defines it, or do two files import each other?", method, want)
	case !ok:
		throw("%s needs %s, not %s", method, want, js.show(v))
	}
	return d
}
