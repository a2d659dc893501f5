package mirror

import (
	"math/big"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Import returns plain data as a new JavaScript value.
func (m *Mirror) Import(v value.Value) goja.Value {
	switch v.Kind() {
	case value.Bool:
		return m.vm.ToValue(v.Bool())
	case value.Number, value.Entity:
		return m.vm.ToValue(v.Number())
	case value.Text:
		return m.importText(v.Text(), v.Origin())
	case value.List:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = m.Import(v.Index(i))
		}
		return m.vm.NewArray(items...)
	case value.Object:
		return m.importObject(v)
	}
	if v.Origin() == value.Undefined {
		return goja.Undefined()
	}
	return goja.Null()
}

// importText returns a Date or a BigInt if the text came from one and is written as its export would be.
func (m *Mirror) importText(text string, origin value.Origin) goja.Value {
	switch origin {
	case value.Date:
		if date, err := time.Parse(time.RFC3339Nano, text); err == nil && formatDate(date.Truncate(time.Millisecond)) == text {
			if made, err := m.vm.New(m.dates, m.vm.ToValue(date.UnixMilli())); err == nil {
				return made
			}
		}
	case value.BigInt:
		if n, ok := new(big.Int).SetString(text, 10); ok && n.String() == text {
			return m.vm.ToValue(n)
		}
	}
	return m.vm.ToValue(text)
}

func (m *Mirror) importObject(v value.Value) goja.Value {
	if kind, entries, ok := m.asCollection(v); ok {
		if made, err := m.vm.New(kind.constructor, m.Import(entries)); err == nil {
			return made
		}
	}
	object := m.vm.NewObject()
	for name, item := range v.All() {
		define(object, name, m.Import(item))
	}
	if prototype := m.prototypeFor(v); prototype != nil {
		_ = object.SetPrototype(prototype) // a new object takes any
	}
	return object
}

func (m *Mirror) prototypeFor(v value.Value) *goja.Object {
	if v.Class() == "" || m.Prototype == nil {
		return nil
	}
	return m.Prototype(v.Class())
}

// define adds a field. Unlike setting, it takes "__proto__" for a name like any other.
func define(object *goja.Object, name string, v goja.Value) {
	_ = object.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // a frozen object stays as it is
}

func (m *Mirror) asCollection(v value.Value) (collection, value.Value, bool) {
	for _, kind := range [...]collection{m.maps, m.sets} {
		if entries, ok := kind.listIn(v); ok {
			return kind, entries, true
		}
	}
	return collection{}, value.Value{}, false
}
