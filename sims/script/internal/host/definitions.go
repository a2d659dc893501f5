package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// definitions holds what the script has defined, and exports the functions that define.
type definitions struct {
	*common

	components map[string]*definition
}

// A definition is a component, a resource, an event or a relation, as a script knows it.
type definition struct {
	kind   kind
	name   string
	typ    inspect.Type
	handle *goja.Object

	// A script's own type has defaults, of which every value gets a fresh copy.
	defaults goja.Value
	// fields lists what data may set. An open component takes any other field too.
	fields []string
	open   bool
	// exported is the defaults as plain data.
	exported value.Value
	// types is nil for a built-in, and for a component that is open.
	types fieldTypes
	// enums lists the fields whose numbers have names.
	enums []bundle.EnumField
	// fetchedIn is the last turn in which a system got a value of this type.
	fetchedIn  int
	lastWrites lastWrites

	// A built-in has a layout. A built-in resource, and a state, is provided by builtin.
	layout  *layout
	builtin *builtinResource
	// stateValues is nil for all but a state.
	stateValues []string
	// alwaysWritable marks a resource whose methods change it, even through Res.
	alwaysWritable bool
}

// A kind says what a definition is, in the words of a message.
type kind string

const (
	aComponent kind = "a component"
	aResource  kind = "a resource"
	anEvent    kind = "an event"
	aRelation  kind = "a relation"
	aLocal     kind = "a Local"
)

func (ds *definitions) export(m *module) {
	ds.exportBuiltins(m)
	m.addFunctions(methods{
		"defineComponent(name, defaults, options)": func(call goja.FunctionCall) goja.Value {
			d := ds.defineComponent(ds.js.name(call.Argument(0), "defineComponent"), call.Argument(1), false)
			ds.configure(d, call.Argument(2))
			return d.handle
		},
		"defineTag(name, options)": func(call goja.FunctionCall) goja.Value {
			d := ds.defineComponent(ds.js.name(call.Argument(0), "defineTag"), nil, false)
			ds.configure(d, call.Argument(1))
			return d.handle
		},
		"defineResource(value, name)": ds.defineResource,
		"defineEvent(name)": func(call goja.FunctionCall) goja.Value {
			d := &definition{kind: anEvent}
			d.claim(ds.js.name(call.Argument(0), "defineEvent"), ds.engine.DefineEvent)
			return ds.js.publish(d).handle
		},
	})
}

// claim defines the type under the first free name among Name, Name2, Name3 and so on.
func (d *definition) claim(name string, define func(string) (inspect.Type, error)) {
	for number := 1; number <= maxSameName; number++ {
		d.name = name
		if number > 1 {
			d.name = fmt.Sprint(name, number)
		}
		var err error
		d.typ, err = define(d.name)
		if err == nil {
			return
		}
	}
	throw("%s has been defined %d times, which is the limit. Define it once, outside systems", name, maxSameName)
}

const (
	maxSameName   = 1000
	maxComponents = 10_000
)

// publish gives a definition its handle, and adds it to those that a keyframe saves.
func (js *interpreter) publish(d *definition) *definition {
	d.handle = wrap(js, d, nil)
	js.definitions = append(js.definitions, d)
	if d.layout == nil && d.builtin == nil && !d.open {
		d.enums = js.program.EnumFields(js.here())
	}
	return d
}

func (ds *definitions) defineComponent(name string, defaults goja.Value, open bool) *definition {
	if mirror.Absent(defaults) {
		defaults = ds.js.vm.NewObject()
	}
	d := &definition{kind: aComponent, defaults: defaults, open: open, exported: ds.js.mirror.Export(defaults, value.Value{})}
	if d.exported.Kind() == value.Object {
		d.fields = mirror.Bare(defaults).Keys()
	}
	if !open {
		d.types = fieldTypesOf(d.exported)
	}
	switch earlier := ds.components[name]; {
	case earlier != nil && earlier.exported.Equal(d.exported):
		return earlier
	case earlier != nil && !open && !earlier.open:
		throw("there is already a component called %s, with other defaults. Give each its own name", name)
	case len(ds.components) == maxComponents:
		throw("there are %d components, which is the limit", maxComponents)
	}
	// A scene may have brought in one of Estella's components before the script asks for it.
	if known, ok := ds.engine.Component(name); ok && open && ds.components[name] == nil {
		d.name, d.typ = name, known
	} else {
		d.claim(name, func(name string) (inspect.Type, error) { return ds.engine.DefineComponent(name, d.exported, open) })
	}
	if d.name != name {
		ds.warnings.warn(ds.js.here(), fmt.Sprintf("%s is also the name of a built-in component, so files and the sandbox know yours as %s", name, d.name))
	}
	ds.components[name] = d
	return ds.js.publish(d)
}

// defineResource gives an unnamed resource the name of its variable, so that the
// Inspector and the console can say Score.value.
func (ds *definitions) defineResource(call goja.FunctionCall) goja.Value {
	name := "Resource"
	if given := call.Argument(1); !mirror.Absent(given) && given.String() != "" {
		name = given.String()
	} else if found := ds.js.variableAt(ds.js.here()); found != "" {
		name = found
	}
	d := &definition{kind: aResource, defaults: call.Argument(0)}
	d.exported = ds.js.mirror.Export(d.defaults, value.Value{})
	d.types = fieldTypesOf(d.exported)
	d.claim(name, func(name string) (inspect.Type, error) { return ds.engine.DefineResource(name, d.exported) })
	ds.engine.Cell(0, d.typ).Live = ds.store.fresh(d)
	return ds.js.publish(d).handle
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
		throw("%s has no field %q.%s", d.name, name, english.Suggest(name, d.fields))
	}
}

// describe names a field for a message, or the whole value if field is empty.
func (d *definition) describe(field string) string {
	if field == "" {
		return d.name
	}
	return "the field " + field + " of " + d.name
}

// noun returns the kind without its article.
func (k kind) noun() string {
	_, noun, _ := strings.Cut(string(k), " ")
	return noun
}

// componentOptions lists what defineComponent's third argument may hold. Most are for Estella's editor.
var componentOptions = []string{
	"requires", "entityFields", "transient", "assetFields", "skeletalFields", "fields", "animatableFields",
	"replicatedFields", "readonlyFields", "discoverAssets", "renderableField",
}

// configure reads the last argument of defineComponent or defineTag.
func (ds *definitions) configure(d *definition, given goja.Value) {
	if mirror.Absent(given) {
		return
	}
	ds.warnings.unknownOptions("the component "+d.name, given, componentOptions...)
	options := inspect.ComponentOptions{Transient: ds.js.flag(given, "transient")}
	for _, required := range ds.js.oneOrMany(ds.js.option(given, "requires")) {
		options.Requires = append(options.Requires, ds.js.definition(required, aComponent, "requires").typ)
	}
	for _, field := range ds.js.texts(ds.js.option(given, "entityFields"), "entityFields") {
		if slices.Contains(d.fields, field) {
			options.EntityFields = append(options.EntityFields, field)
			continue
		}
		ds.warnings.dropped(func() string {
			return fmt.Sprintf("entityFields names %q, but %s has no such field.%s", field, d.name, english.Suggest(field, d.fields))
		})
	}
	// Such a field holds a path or a handle, whichever its default is.
	for _, asset := range ds.js.oneOrMany(ds.js.option(given, "assetFields")) {
		if field := ds.js.option(asset, "field"); field != nil {
			delete(d.types, fieldPath{name: field.String()})
		}
	}
	check(ds.engine.Configure(d.typ, options))
}
