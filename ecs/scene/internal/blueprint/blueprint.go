// Package blueprint turns a document into entities. Compiling finds every mistake
// and leaves the world alone, so that spawning cannot fail halfway.
package blueprint

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

// The limits of what has no Go type, and so takes much more memory.
const (
	MaxUndefined   = 1000
	MaxPlainValues = 10_000_000
)

// A Blueprint is a document's entities with their components built, ready to be copied.
type Blueprint struct {
	doc   *document.Document
	world *core.World
	// builtins is the path of the package that declares the built-in components.
	builtins string
	parts    [][]part // by entity
	stocks   map[*storage.Type]*stock
	// undefined holds stand-ins for the components that the world lacks, until the first spawn.
	undefined *storage.Registry
	notices   notices

	decoder     jsontext.Decoder
	plainValues int
}

// Compile prepares a document for a world. invisible is the tag for "visible": false,
// and the components of its package are the built-ins.
func Compile(doc *document.Document, world *core.World, invisible *storage.Type) (*Blueprint, error) {
	b := &Blueprint{
		doc: doc, world: world, builtins: invisible.Type.PkgPath(), parts: make([][]part, len(doc.Entities)),
		stocks: map[*storage.Type]*stock{}, undefined: storage.NewRegistry(),
	}
	for _, name := range doc.Ignored {
		b.notices.ignored.add(name.Text(), name)
	}
	sets := sets{}
	for i := range doc.Entities {
		e := &doc.Entities[i]
		b.parts[i] = make([]part, 0, len(e.Components)+1)
		for _, component := range e.Components {
			if err := b.compile(i, component); err != nil {
				return nil, err
			}
		}
		if e.Name != "" && b.find(i, world.NameType()) == nil {
			*(*core.Name)(b.add(i, world.NameType())) = core.Name{Value: e.Name}
		}
		if e.Hidden && b.find(i, invisible) == nil {
			b.add(i, invisible)
		}
		if sets.add(b.parts[i]); len(sets) > MaxSets {
			return nil, doc.Top.Errorf("with %s, the file has more than the limit of %d sets of components. Split it", e, MaxSets)
		}
	}
	return b, nil
}

func (b *Blueprint) compile(i int, component document.Component) error {
	t, err := b.typeNamed(component.Type)
	switch {
	case err != nil:
		return err
	case t == b.world.ParentType() || t == b.world.ChildrenType():
		return component.Type.Errorf(`%s is not listed among the components. Give the entity %q instead`, t, strings.ToLower(t.Name))
	case t.Managed != "":
		b.notices.ignored.add(t.Name, component.Type)
		return nil
	case b.find(i, t) != nil:
		return component.Type.Errorf("%s has two of %.40s. An entity has each component once: remove one", &b.doc.Entities[i], t)
	}
	data, err := b.decoder.Decode(component.Data)
	if err != nil {
		return err
	}
	if t.IsDynamic() {
		if b.plainValues += b.decoder.Count; b.plainValues > MaxPlainValues {
			return component.Type.Errorf("the components without a Go type hold more than the limit of %d values. Split the file", MaxPlainValues)
		}
		if err := b.checkFields(i, t, data, component.Data); err != nil {
			return err
		}
	}
	links := linker{doc: b.doc}
	ignore := func(field string) { b.notices.ignored.add(t.Name+"."+field, component.Type) }
	if wrong := b.build(b.add(i, t), t, data, &links, ignore); wrong != nil {
		return explain(component.Data, wrong, links.problem)
	}
	if links.used {
		b.find(i, t).linked = new(component.Data)
	}
	return nil
}

func (b *Blueprint) typeNamed(name jsontext.Node) (*storage.Type, error) {
	written := strings.TrimSpace(name.Text())
	if t := b.undefined.Exact(storage.Component, written); t != nil {
		return t, nil
	}
	if t := b.world.Types().Named(storage.Component, written); t != nil {
		return t, nil
	}
	if len(b.undefined.All) == MaxUndefined {
		return nil, name.Errorf("the file has more than the limit of %d kinds of component that are not defined", MaxUndefined)
	}
	b.notices.undefined.add(written, name)
	return definePlain(b.undefined, written), nil
}

// definePlain returns the component of that name, which takes any data if it is new.
func definePlain(types *storage.Registry, name string) *storage.Type {
	t, err := types.Define(storage.Component, name, value.OfObject(nil, nil))
	if err != nil {
		return types.Exact(storage.Component, name)
	}
	t.Open = true
	return t
}

// checkFields holds the data of a script's component against its defaults. A running
// script can add fields, so in an entity that was saved they are no mistake.
func (b *Blueprint) checkFields(i int, t *storage.Type, data value.Value, node jsontext.Node) error {
	defaults := t.Defaults()
	if t.Open || defaults.Kind() != value.Object || data.Kind() == value.Null {
		return nil
	}
	if data.Kind() != value.Object {
		return node.Errorf("%s must be an object, not %.40s", t, data)
	}
	for name := range data.All() {
		_, wrong := value.At(defaults, []string{name})
		if wrong == nil {
			continue
		}
		if savedID(b.doc.Entities[i].ID) == 0 {
			return explain(node, wrong.Under(t.Name), "")
		}
		b.notices.added.add(t.Name+"."+name, node)
	}
	return nil
}

// build lays data over the defaults at cell, and tells ignore of the fields that a built-in lacks.
func (b *Blueprint) build(cell unsafe.Pointer, t *storage.Type, data value.Value, links *linker, ignore func(string)) *value.FieldError {
	t.Reset(cell)
	if data.Kind() == value.Null {
		return nil
	}
	writer := value.Writer{Entity: links.typed}
	if t.IsDynamic() {
		data = links.bare(data)
	} else if b.isBuiltin(t.Type) {
		writer.Ignore, data = ignore, withoutTextureHandle(data)
	}
	if wrong := writer.Write(t.Shape, cell, data); wrong != nil {
		return wrong.Under(t.Name)
	}
	return nil
}

// withoutTextureHandle empties a texture that is no name. Estella writes 0 for none.
func withoutTextureHandle(data value.Value) value.Value {
	if texture, ok := data.Field("texture"); ok && (texture.Kind() == value.Number || texture.Kind() == value.Null) {
		return value.Merge(data, value.OfObject([]string{"texture"}, []value.Value{value.OfText("")}))
	}
	return data
}

func (b *Blueprint) isBuiltin(t reflect.Type) bool { return t.PkgPath() == b.builtins }

// explain points at the part of a component's data that is wrong.
func explain(data jsontext.Node, wrong *value.FieldError, problem string) error {
	name, item := data.Follow(wrong.Fields[1:])
	if wrong.Unknown {
		item = name
	}
	if problem != "" {
		wrong.Problem = problem
	}
	return item.Errorf("%.300s", strings.TrimSuffix(wrong.Error(), "."))
}
