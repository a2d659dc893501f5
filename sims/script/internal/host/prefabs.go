package host

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// prefabs returns the resource Prefabs. It spawns at once, since programs often do
// not await it, and only the answer is a promise.
func (h *host) prefabs() goja.Value {
	instantiate, _ := goja.AssertFunction(h.function(h.instantiate))
	return h.object(map[string]native{"instantiate": func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := h.vm.NewPromise()
		instance, err := instantiate(goja.Undefined(), call.Arguments...)
		if exception, ok := err.(*goja.Exception); ok { //nolint:errorlint // a wrapped one is an interruption
			check(reject(exception.Value()))
		} else {
			check(resolve(must(instance, err)))
		}
		return h.vm.ToValue(promise)
	}})
}

func (h *host) instantiate(call goja.FunctionCall) goja.Value {
	path, options := call.Argument(0), call.Argument(1)
	if !goja.IsString(path) {
		throw("instantiate needs a path such as 'prefabs/Enemy.esprefab', not %s", h.show(path))
	}
	var parent ecs.Entity
	if given := h.option(options, "parent"); given != nil {
		parent = h.entity(given, "instantiate's parent")
	}
	var overrides []scene.Override
	if given := h.option(options, "overrides"); given != nil {
		h.vm.ForOf(given, func(override goja.Value) bool {
			if o := h.override(override); !h.inVain(o) {
				overrides = append(overrides, o)
			}
			return true
		})
	}
	root := must(scene.PrefabsOf(h.app).Instantiate(h.text(path, "the path"), overrides...))
	if parent != 0 {
		h.engine.Entity(root).SetParent(parent)
	}
	instance := h.vm.NewObject()
	check(instance.Set("root", h.id(root)))
	return instance
}

func (h *host) override(v goja.Value) scene.Override {
	text := func(name string) string {
		if given := h.option(v, name); given != nil {
			return given.String()
		}
		return ""
	}
	if kind := text("type"); kind != "property" || text("componentType") == "" || text("propertyName") == "" {
		throw("an override must be {type: 'property', componentType, propertyName, value}, not %s", h.show(v))
	}
	value := h.option(v, "value")
	settle(value)
	return scene.Override{
		PrefabEntityID: text("prefabEntityId"), Component: text("componentType"), Property: text("propertyName"),
		Value: h.mirror.Export(value, inspect.Value{}),
	}
}

// inVain reports, with a warning, an override of what only Estella's renderer knows.
func (h *host) inVain(o scene.Override) bool {
	l := builtinComponents[o.Component]
	field, _, _ := strings.Cut(o.Property, ".")
	if l == nil || slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, field) }) {
		return false
	}
	h.ignoreField(l, field)
	return true
}

// option returns a field of an object of options, or nil if either is left out.
func (h *host) option(options goja.Value, name string) goja.Value {
	if mirror.Absent(options) {
		return nil
	}
	if given := options.ToObject(h.vm).Get(name); !mirror.Absent(given) {
		return given
	}
	return nil
}
