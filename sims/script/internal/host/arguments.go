package host

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// The functions in this file read the arguments of a native, and throw if one is of the wrong kind.

func (js *interpreter) callable(v goja.Value, method string) goja.Callable {
	function, ok := goja.AssertFunction(v)
	if !ok {
		throw("%s needs a function, not %s", method, js.show(v))
	}
	return function
}

// callback is callable for a function whose exceptions go on to the script that has called the native.
func (js *interpreter) callback(v goja.Value, method string) func(...goja.Value) goja.Value {
	function := js.callable(v, method)
	return func(args ...goja.Value) goja.Value { return must(function(goja.Undefined(), args...)) }
}

// entityOf returns the entity that v is, or zero.
func entityOf(v goja.Value) ecs.Entity {
	if v == nil || !goja.IsNumber(v) {
		return 0
	}
	return value.OfNumber(v.ToFloat()).Entity()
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

// name returns the first argument of a function that defines something.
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

// text checks the length first. goja keeps a long string in pieces, and String would join them.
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
	d, ok := definitionOf(v)
	switch {
	case ok && d.kind != want:
		throw("%s needs %s, but %s is %s", method, want, d.name, d.kind)
	case !ok && goja.IsUndefined(v):
		throw("%s needs %s, not undefined. Is it used before the line that defines it, or do two files import each other?", method, want)
	case !ok && goja.IsString(v):
		throw("%s needs %s, not the text %s. Write its variable, without quotes", method, want, js.show(v))
	case !ok:
		throw("%s needs %s, not %s. %s", method, want, js.show(v), howToDefine[want])
	}
	return d
}

var howToDefine = map[kind]string{
	aComponent: "A component is what defineComponent('Name', { field: 0 }) returns",
	aResource:  "A resource is what defineResource({ field: 0 }, 'Name') returns",
	anEvent:    "An event is what defineEvent('Name') returns",
	aRelation:  "A relation is what defineRelation('Name') returns",
}

// flag returns an option that is true or false.
func (js *interpreter) flag(options goja.Value, name string) bool {
	given := js.option(options, name)
	return given != nil && given.ToBoolean()
}

// oneOrMany returns the items of a list, or else v alone. For nil it returns none.
func (js *interpreter) oneOrMany(v goja.Value) (items []goja.Value) {
	if v == nil {
		return nil
	}
	if object, ok := v.(*goja.Object); !ok || object.GetSymbol(goja.SymIterator) == nil {
		return []goja.Value{v}
	}
	js.vm.ForOf(v, func(item goja.Value) bool {
		items = append(items, item)
		return true
	})
	return items
}

// texts returns a list that must hold only texts.
func (js *interpreter) texts(v goja.Value, function string) (texts []string) {
	for _, item := range js.oneOrMany(v) {
		if !goja.IsString(item) {
			throw("%s needs a list of names in quotes, not %s", function, js.show(item))
		}
		texts = append(texts, js.text(item, "the name"))
	}
	return texts
}

// ids returns entities as a new array.
func (js *interpreter) ids(entities []ecs.Entity) goja.Value {
	items := make([]any, len(entities))
	for i, e := range entities {
		items[i] = js.id(e)
	}
	return js.vm.NewArray(items...)
}

func (js *interpreter) isAsync(function goja.Value) bool {
	tag := function.ToObject(js.vm).GetSymbol(goja.SymToStringTag)
	return tag != nil && tag.String() == "AsyncFunction"
}

func (js *interpreter) functionName(function goja.Value) string {
	if name := js.option(function, "name"); name != nil {
		return name.String()
	}
	return ""
}

// definitionOf returns the definition that v stands for, if any.
func definitionOf(v goja.Value) (*definition, bool) {
	if lazy, ok := unwrap[lazyDefinition](v); ok {
		return lazy(), true
	}
	return unwrap[*definition](v)
}
