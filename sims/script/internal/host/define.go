package host

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A definition is a component, a resource or an event, as a script knows it.
type definition struct {
	kind   kind
	name   string
	typ    inspect.Type
	handle *goja.Object

	// A script's own type has defaults, of which every value gets a fresh copy.
	defaults goja.Value
	// fields lists what data may set, unless the component is open.
	fields []string
	open   bool
	// exported is the defaults as plain data.
	exported inspect.Value

	// A built-in component has a layout, and a built-in resource a way to be provided.
	layout  *layout
	provide func(*system) func() goja.Value
}

type kind string

const (
	aComponent kind = "a component"
	aResource  kind = "a resource"
	anEvent    kind = "an event"
)

func (h *host) exportDefinitions() {
	h.exportFunctions(map[string]native{
		"defineComponent": func(call goja.FunctionCall) goja.Value {
			return h.defineComponent(h.name(call.Argument(0), "defineComponent"), call.Argument(1), false).handle
		},
		"defineTag": func(call goja.FunctionCall) goja.Value {
			return h.defineComponent(h.name(call.Argument(0), "defineTag"), nil, false).handle
		},
		"defineResource": h.defineResource,
		"defineEvent": func(call goja.FunctionCall) goja.Value {
			d := &definition{kind: anEvent}
			d.claim(h.name(call.Argument(0), "defineEvent"), h.engine.DefineEvent)
			return h.publish(d).handle
		},
	})
}

func (h *host) name(v goja.Value, function string) string {
	if !goja.IsString(v) || strings.TrimSpace(v.String()) == "" {
		throw("%s needs a name first, such as %[1]s('Health'), not %s", function, h.show(v))
	}
	return v.String()
}

// claim defines the type under the first of Name, Name2, Name3… that is free.
func (d *definition) claim(name string, define func(string) (inspect.Type, error)) {
	for twin := 1; twin <= mostTwins; twin++ {
		if d.name = name; twin > 1 {
			d.name = fmt.Sprint(name, twin)
		}
		var err error
		if d.typ, err = define(d.name); err == nil {
			return
		}
	}
	throw("%s has been defined %d times, which is the limit. Define it once, outside systems", name, mostTwins)
}

const (
	mostTwins      = 1000
	mostComponents = 10_000
)

func (h *host) publish(d *definition) *definition {
	d.handle = wrap(h, d, nil)
	return d
}

func (h *host) defineComponent(name string, defaults goja.Value, open bool) *definition {
	if mirror.Absent(defaults) {
		defaults = h.vm.NewObject()
	}
	d := &definition{kind: aComponent, defaults: defaults, open: open, exported: h.mirror.Export(defaults, inspect.Value{})}
	if d.exported.Kind() == inspect.Object {
		d.fields = mirror.Bare(defaults).Keys()
	}
	switch earlier := h.components[name]; {
	case earlier != nil && earlier.exported.Equal(d.exported):
		return earlier
	case earlier != nil && !open && !earlier.open:
		throw("there is already a component called %s, with other defaults. Give each its own name", name)
	case len(h.components) == mostComponents:
		throw("there are %d components, which is the limit", mostComponents)
	}
	// A scene may have brought in one of Estella's components before the script asks for it.
	if known, ok := h.engine.Component(name); ok && open && h.components[name] == nil {
		d.name, d.typ = name, known
	} else {
		d.claim(name, func(name string) (inspect.Type, error) { return h.engine.DefineComponent(name, d.exported, open) })
	}
	if d.name != name {
		h.warn(h.here(), fmt.Sprintf("%s is also the name of a built-in component, so files and the sandbox know yours as %s", name, d.name))
	}
	h.components[name] = d
	return h.publish(d)
}

// variable matches the start of a line such as "export const Score = ".
var variable = regexp.MustCompile(`([\pL_$][\pL\d_$]*)\s*(?::[^=()]+)?=\s*(?:[\w$]+\.)?$`)

// defineResource names a resource that has no name after its variable, so that the
// Inspector and the console can say Score.value.
func (h *host) defineResource(call goja.FunctionCall) goja.Value {
	name := "Resource"
	if given := call.Argument(1); !mirror.Absent(given) && given.String() != "" {
		name = given.String()
	} else if match := variable.FindStringSubmatch(h.program.Before(h.here())); match != nil {
		name = match[1]
	}
	d := &definition{kind: aResource, defaults: call.Argument(0)}
	d.exported = h.mirror.Export(d.defaults, inspect.Value{})
	d.claim(name, func(name string) (inspect.Type, error) { return h.engine.DefineResource(name, d.exported) })
	h.engine.Cell(0, d.typ).Live = h.fresh(d)
	return h.publish(d).handle
}

// definition returns an argument that must be of that kind.
func (h *host) definition(v goja.Value, want kind, method string) *definition {
	d, ok := unwrap[*definition](v)
	switch {
	case ok && d.kind != want:
		throw("%s needs %s, but %s is %s", method, want, d.name, d.kind)
	case !ok && goja.IsUndefined(v):
		throw("%s needs %s, not undefined. Is it used before the line that defines it, or do two files import each other?", method, want)
	case !ok:
		throw("%s needs %s, not %s", method, want, h.show(v))
	}
	return d
}

// checkFields refuses data with a field that the component lacks, unless the
// script has given its current value that field.
func (d *definition) checkFields(names []string, current *goja.Object) {
	for _, name := range names {
		if d.open || slices.Contains(d.fields, name) || current != nil && current.Get(name) != nil {
			continue
		}
		if len(d.fields) == 0 {
			throw("%s has no fields, so it cannot take %q. Give it defaults in defineComponent", d.name, name)
		}
		throw("%s has no field %q.%s", d.name, name, inspect.Suggest(name, d.fields))
	}
}
