package mirror

import (
	"math/big"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Import returns plain data as a new JavaScript value. A placeholder becomes undefined.
func (m *Mirror) Import(v value.Value) goja.Value {
	if v.IsPlaceholder() {
		return goja.Undefined()
	}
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
	object := m.vm.NewObject()
	for name, item := range v.All() {
		define(object, name, m.Import(item))
	}
	if kind, _, ok := asCollection(v); ok {
		collection := m.collections.New(kind)
		m.fill(collection, object)
		return collection
	}
	return object
}

// define adds a field. Unlike setting, it takes "__proto__" for a name like any other.
func define(object *goja.Object, name string, v goja.Value) {
	_ = object.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // the object is a new one
}
