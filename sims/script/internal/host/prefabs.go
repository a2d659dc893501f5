package host

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// prefabs is the resource Prefabs.
type prefabs struct {
	js       *interpreter
	app      *ecs.App
	engine   *inspect.Host
	warnings *warnings
}

// object returns the value of the resource. instantiate spawns at once, since programs often do
// not await it, and only the answer is a promise.
func (p *prefabs) object() goja.Value {
	instantiate, _ := goja.AssertFunction(p.js.function(p.instantiate))
	return p.js.object(methods{"instantiate(path, options)": func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := p.js.vm.NewPromise()
		instance, err := instantiate(goja.Undefined(), call.Arguments...)
		if exception, ok := err.(*goja.Exception); ok { //nolint:errorlint // a wrapped one is an interruption
			check(reject(exception.Value()))
		} else {
			check(resolve(must(instance, err)))
		}
		return p.js.vm.ToValue(promise)
	}})
}

func (p *prefabs) instantiate(call goja.FunctionCall) goja.Value {
	path, options := call.Argument(0), call.Argument(1)
	if !goja.IsString(path) {
		throw("instantiate needs a path such as 'prefabs/Enemy.esprefab', not %s", p.js.show(path))
	}
	var parent ecs.Entity
	if given := p.js.option(options, "parent"); given != nil {
		parent = p.js.entity(given, "instantiate's parent")
	}
	var overrides []scene.Override
	if given := p.js.option(options, "overrides"); given != nil {
		p.js.vm.ForOf(given, func(override goja.Value) bool {
			if o := p.override(override); !p.isIgnored(o) {
				overrides = append(overrides, o)
			}
			return true
		})
	}
	root := must(scene.PrefabsOf(p.app).Instantiate(p.js.text(path, "the path"), overrides...))
	if parent != 0 {
		p.engine.Entity(root).SetParent(parent)
	}
	instance := p.js.vm.NewObject()
	check(instance.Set("root", p.js.id(root)))
	return instance
}

func (p *prefabs) override(v goja.Value) scene.Override {
	text := func(name string) string {
		if given := p.js.option(v, name); given != nil {
			return given.String()
		}
		return ""
	}
	if kind := text("type"); kind != "property" || text("componentType") == "" || text("propertyName") == "" {
		throw("an override must be {type: 'property', componentType, propertyName, value}, not %s", p.js.show(v))
	}
	value := p.js.option(v, "value")
	excuse(value)
	return scene.Override{
		PrefabEntityID: text("prefabEntityId"), Component: text("componentType"), Property: text("propertyName"),
		Value: p.js.mirror.Export(value, inspect.Value{}),
	}
}

// isIgnored reports, with a warning, an override of what only Estella's renderer knows.
func (p *prefabs) isIgnored(o scene.Override) bool {
	l := builtinComponents[o.Component]
	field, _, _ := strings.Cut(o.Property, ".")
	if l == nil || slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, field) }) {
		return false
	}
	p.warnings.ignoreField(l, field)
	return true
}
