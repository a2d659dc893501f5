package host

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// prefabs is the resource Prefabs.
type prefabs struct{ *common }

// object returns the value of the resource. instantiate returns a promise, but it spawns at once, since programs
// often do not await it. Parents and links move rows, so they are added when the promise settles.
func (p *prefabs) object() goja.Value {
	instantiate, _ := goja.AssertFunction(p.js.function(p.instantiate))
	return p.js.named("Prefabs", p.js.object(methods{"instantiate(path, options)": func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := p.js.vm.NewPromise()
		var instance goja.Value
		var err error
		link := p.engine.Gather(func() { instance, err = instantiate(goja.Undefined(), call.Arguments...) })
		if exception, ok := err.(*goja.Exception); ok { //nolint:errorlint // a wrapped one is an interruption
			check(reject(exception.Value()))
		} else {
			check(resolve(must(instance, err)))
			p.whenSettled(promise, link)
		}
		return p.js.vm.ToValue(promise)
	}}))
}

// whenSettled calls do before any code that awaits a new promise. By then the query loop that made the promise has usually ended.
func (p *prefabs) whenSettled(promise *goja.Promise, do func()) {
	object := p.js.vm.ToValue(promise).ToObject(p.js.vm)
	then, ok := goja.AssertFunction(object.Get("then"))
	if !ok {
		throw("instantiate needs Promise.prototype.then, which the script has taken away")
	}
	must(then(object, p.js.function(func(goja.FunctionCall) goja.Value {
		do()
		return nil
	})))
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
	// baseUrl and scene choose a server and a loaded scene in Estella. Here there is one folder and one world.
	p.warnings.unknownOptions("instantiate", options, "parent", "overrides", "baseUrl", "scene")
	root, entities, err := inspect.Provided[scene.Prefabs](p.engine).InstantiateAll(p.js.text(path, "the path"), overrides...)
	check(err)
	if parent != 0 {
		p.engine.Entity(root).SetParent(parent)
	}
	instance := p.js.vm.NewObject()
	check(instance.Set("root", p.js.id(root)))
	entries := make([]any, len(entities))
	for i, e := range entities {
		entries[i] = p.js.vm.NewArray(i, p.js.id(e))
	}
	check(instance.Set("entities", must(p.js.vm.New(p.js.vm.Get("Map"), p.js.vm.NewArray(entries...)))))
	return instance
}

func (p *prefabs) override(v goja.Value) scene.Override {
	text := func(of goja.Value, name string) string {
		if given := p.js.option(of, name); given != nil {
			return given.String()
		}
		return ""
	}
	o := scene.Override{Type: text(v, "type"), PrefabEntityID: text(v, "prefabEntityId"), Component: text(v, "componentType"), Property: text(v, "propertyName")}
	item := p.js.option(v, "value")
	if given := p.js.option(v, "componentData"); given != nil {
		o.Component, item = text(given, "type"), p.js.option(given, "data")
	}
	switch {
	case o.Type == "" || o.Type == "property" && (o.Component == "" || o.Property == ""):
		throw("an override must be {type: 'property', componentType, propertyName, value}, not %s", p.js.show(v))
	case (o.Type == "component_added" || o.Type == "component_replaced") && o.Component == "":
		throw("this override must be {type: '%s', componentData: {type, data}}, not %s", o.Type, p.js.show(v))
	}
	excuse(item)
	o.Value = p.js.mirror.Export(item, value.Value{})
	return o
}

// isIgnored reports, with a warning, an override of what only Estella's renderer knows.
func (p *prefabs) isIgnored(o scene.Override) bool {
	l := builtinComponents[o.Component]
	field, _, _ := strings.Cut(o.Property, ".")
	if l == nil || o.Type != "property" || slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, field) }) {
		return false
	}
	p.warnings.ignoreField(l, field)
	return true
}
