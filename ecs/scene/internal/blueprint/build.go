package blueprint

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// build stores a component at cell: its defaults, then its data, then its overrides.
// Compile passes the entity, to have the data checked. Spawning passes nil.
func (b *Blueprint) build(cell unsafe.Pointer, t *storage.Type, c *document.Component, links *linker, checked *document.Entity) error {
	t.Reset(cell)
	if err := b.layOver(cell, t, document.Property{Data: c.Data}, links, checked); err != nil {
		return err
	}
	for _, property := range c.Properties {
		if err := b.layOver(cell, t, property, links, checked); err != nil {
			return err
		}
	}
	return nil
}

// layOver writes one property to cell, or the whole component if the property has no name.
func (b *Blueprint) layOver(cell unsafe.Pointer, t *storage.Type, p document.Property, links *linker, checked *document.Entity) error {
	data, err := b.decoder.Decode(p.Node)
	if err != nil {
		return err
	}
	fields := fieldsOf(p.Name)
	data = nest(fields, data)
	if data.Kind() == value.Null {
		return nil
	}
	links.scope = p.Scope
	writer := value.Writer{Entity: links.typed}
	switch {
	case t.IsDynamic():
		if checked != nil {
			if err := b.checkPlain(checked, t, data, p); err != nil {
				return err
			}
		}
		plain := (*value.Dynamic)(cell)
		plain.Plain = withoutAbsent(value.Merge(plain.Plain, withOrigins(links.plain(t, data))))
		return nil
	case t.Type.PkgPath() == b.builtins:
		data = withoutTextureHandle(withoutDerived(t, data))
		writer.Ignore = func(field string, known []string) {
			b.notices.ignored.add(t.Name+"."+field, english.SuggestNear(field, known), p.Node)
		}
	}
	if wrong := writer.Write(t.Shape, cell, data); wrong != nil {
		return explain(p, wrong.Under(t.Name), links.problem)
	}
	return nil
}

// fieldsOf splits a property such as "position.x". An empty one has no fields.
func fieldsOf(property string) []string {
	if property == "" {
		return nil
	}
	return strings.Split(property, ".")
}

// nest returns the object that holds nothing but v, at fields.
func nest(fields []string, v value.Value) value.Value {
	for _, field := range slices.Backward(fields) {
		v = value.OfObject([]string{field}, []value.Value{v})
	}
	return v
}

// checkPlain checks the data of a script's component against the limit and against its defaults.
// A running script can add fields, so an entity that was saved may have more than its defaults.
func (b *Blueprint) checkPlain(e *document.Entity, t *storage.Type, data value.Value, p document.Property) error {
	b.plainValues += b.decoder.Count
	if b.plainValues > MaxPlainValues {
		return p.Node.Errorf("the components without a Go type hold more than the limit of %d values. Split the file", MaxPlainValues)
	}
	defaults := t.Defaults()
	if t.Open || defaults.Kind() != value.Object {
		return nil
	}
	if data.Kind() != value.Object {
		return p.Node.Errorf("%s must be an object, not %.40s", t, data)
	}
	for name := range data.All() {
		_, wrong := value.At(defaults, []string{name})
		if wrong == nil {
			continue
		}
		if savedID(e.ID) == 0 {
			return explain(p, wrong.Under(t.Name), "")
		}
		b.notices.added.add(t.Name+"."+name, "", p.Node)
	}
	return nil
}

// explain points at the part of a component's data that is wrong.
func explain(p document.Property, wrong *value.FieldError, problem string) error {
	// The first fields are the component's name and the property's, which are not in the data.
	outside := min(1+len(fieldsOf(p.Name)), len(wrong.Fields))
	name, item := p.Node.Follow(wrong.Fields[outside:])
	if wrong.Unknown {
		item = name
	}
	if problem != "" {
		wrong.Problem = problem
	}
	return item.Errorf("%.300s", strings.TrimSuffix(wrong.Error(), "."))
}

// withoutTextureHandle empties a texture that is not a name. Estella writes 0 for none.
func withoutTextureHandle(data value.Value) value.Value {
	if texture, ok := data.Field("texture"); ok && (texture.Kind() == value.Number || texture.Kind() == value.Null) {
		return value.Merge(data, nest([]string{"texture"}, value.OfText("")))
	}
	return data
}

// withoutDerived drops the fields of Estella's Transform that WorldTransform holds here.
func withoutDerived(t *storage.Type, data value.Value) value.Value {
	if t.Name != "Transform" {
		return data
	}
	return rewriteFields(data, func(name string, item value.Value) (value.Value, bool) {
		return item, name != "worldPosition" && name != "worldRotation" && name != "worldScale"
	})
}
