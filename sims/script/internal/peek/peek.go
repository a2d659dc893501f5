// Package peek reads facts about goja's objects that its API does not give, or gives
// only with allocations. It uses reflection on unexported fields, and never writes.
//
// If a new version of goja renames a field, every object becomes [Unknown]. That costs
// speed and keyframes but gives no wrong answer, and the tests of this package fail.
package peek

import (
	"reflect"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// A Kind says what an object holds besides its properties.
type Kind uint8

// The kinds of object.
const (
	Unknown Kind = iota
	// Ordinary objects come from literals and classes.
	Ordinary
	// Exotic objects hold nothing that can change but their properties, and list those in their own way.
	Exotic
	Array
	SparseArray
	Map
	Set
	Date
	ArrayBuffer
	// BufferView is a typed array or a DataView.
	BufferView
	Promise
	Proxy
	Function
	NativeFunction
	BoundFunction
	Generator
	Iterator
	WeakCollection
	// Dynamic objects are implemented by a Go value.
	Dynamic
)

// kinds has the Kind for each of goja's types.
var kinds = map[string]Kind{
	"baseObject": Ordinary, "arrayObject": Array, "sparseArrayObject": SparseArray,
	"mapObject": Map, "setObject": Set, "dateObject": Date, "Promise": Promise, "proxyObject": Proxy,
	"arrayBufferObject": ArrayBuffer, "typedArrayObject": BufferView, "dataViewObject": BufferView,

	"guardedObject": Exotic, "templatedObject": Exotic, "templatedArrayObject": Exotic, "templatedFuncObject": Exotic,
	"errorObject": Exotic, "regexpObject": Exotic, "primitiveValueObject": Exotic, "stringObject": Exotic,

	"funcObject": Function, "asyncFuncObject": Function, "generatorFuncObject": Function, "classFuncObject": Function,
	"methodFuncObject": Function, "asyncMethodFuncObject": Function, "generatorMethodFuncObject": Function,
	"arrowFuncObject": Function, "asyncArrowFuncObject": Function,
	"nativeFuncObject": NativeFunction, "iteratorNextFunction": NativeFunction, "boundFuncObject": BoundFunction,

	"generatorObject": Generator, "weakMapObject": WeakCollection, "weakSetObject": WeakCollection,
	"arrayIterObject": Iterator, "mapIterObject": Iterator, "setIterObject": Iterator, "stringIterObject": Iterator,
	"regExpStringIterObject": Iterator, "iteratorHelperObject": Iterator, "wrapForValidIteratorObject": Iterator,
	"dynamicObject": Dynamic, "dynamicArray": Dynamic,
}

// A layout says where the fields are in one of goja's types.
type layout struct {
	kind                                        Kind
	extensible, names, values, symbols, private []int
	// These are set for an Array.
	elements, specialElements []int
}

var (
	selfField, hasSelf = reflect.TypeFor[goja.Object]().FieldByName("self")
	layouts            sync.Map
)

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{kind: kinds[t.Name()]}
	// Most types embed baseObject, and some have a field of their own with the same name as one of its.
	base, _ := t.FieldByName("baseObject")
	if l.kind == Ordinary {
		base.Type = t
	}
	find := func(in reflect.Type, path []int, name string) []int {
		if in != nil {
			if field, ok := in.FieldByName(name); ok {
				return slices.Concat(path, field.Index)
			}
		}
		l.kind = Unknown
		return nil
	}
	if l.kind == Array {
		l.elements, l.specialElements = find(t, nil, "values"), find(t, nil, "propValueCount")
	}
	if l.kind != Dynamic {
		inBase := func(name string) []int { return find(base.Type, base.Index, name) }
		l.extensible, l.names, l.values = inBase("extensible"), inBase("propNames"), inBase("values")
		l.symbols, l.private = inBase("symValues"), inBase("privateElements")
	}
	layouts.Store(t, l)
	return l
}

// An Object is the inside of a goja object. Apart from Kind and HasPrivateFields, its methods
// must not be called on one that is Unknown or Dynamic.
type Object struct {
	fields reflect.Value
	layout *layout
}

// Into returns the inside of an object.
func Into(object *goja.Object) Object {
	if !hasSpecial {
		return Object{layout: &layout{}}
	}
	fields := reflect.ValueOf(object).Elem().Field(selfField.Index[0]).Elem().Elem()
	return Object{fields, layoutOf(fields.Type())}
}

// Kind says what the object holds besides its properties.
func (o Object) Kind() Kind { return o.layout.kind }

// Extensible reports whether properties can be added.
func (o Object) Extensible() bool { return o.fields.FieldByIndex(o.layout.extensible).Bool() }

// HasPrivateFields reports whether the object has #private fields or methods.
func (o Object) HasPrivateFields() bool {
	return o.layout.private != nil && o.fields.FieldByIndex(o.layout.private).Len() > 0
}

// HasSymbols reports whether the object has ever had a property with a symbol as its key.
func (o Object) HasSymbols() bool { return !o.fields.FieldByIndex(o.layout.symbols).IsNil() }

// Names is the list of an object's properties, without symbols and without the indices of an array.
type Names struct{ list reflect.Value }

// Names returns the list. Names that are numbers may not have been sorted to the front yet.
func (o Object) Names() Names { return Names{o.fields.FieldByIndex(o.layout.names)} }

// Len returns the number of names.
func (n Names) Len() int { return n.list.Len() }

// At returns a name.
func (n Names) At(i int) string { return unistring.String(n.list.Index(i).String()).String() }

// HasOnlyPlainProperties reports whether each of Names is a value that is writable,
// enumerable and configurable, as assignment makes it.
func (o Object) HasOnlyPlainProperties() bool {
	for values := o.fields.FieldByIndex(o.layout.values).MapRange(); values.Next(); {
		if values.Value().Elem().Type() == special.goType {
			return false
		}
	}
	return true
}

// Flags are the attributes of a property that holds a value.
type Flags struct{ Writable, Enumerable, Configurable bool }

// Flags returns the attributes of one of Names. It returns false for a property with
// a getter or a setter, and for one that goja has not made yet.
func (o Object) Flags(name string) (Flags, bool) {
	property := o.fields.FieldByIndex(o.layout.values).MapIndex(reflect.ValueOf(unistring.NewFromString(name)))
	if !property.IsValid() || property.IsNil() {
		return Flags{}, false
	}
	if property.Elem().Type() != special.goType {
		return Flags{true, true, true}, true
	}
	is := func(field int) bool { return property.Elem().Elem().Field(field).Bool() }
	return Flags{is(special.writable), is(special.enumerable), is(special.configurable)}, !is(special.accessor)
}

// A propertyLayout describes the type in which goja keeps a property that is not plain.
type propertyLayout struct {
	goType                                       reflect.Type
	writable, enumerable, configurable, accessor int
}

// special takes the length of an array as its sample.
var special, hasSpecial = func() (l propertyLayout, ok bool) {
	if !hasSelf {
		return l, false
	}
	array := reflect.ValueOf(goja.New().NewArray()).Elem().Field(selfField.Index[0]).Elem().Elem()
	length, ok := array.Type().FieldByName("lengthProp")
	if !ok {
		return l, false
	}
	find := func(name string) int {
		field, found := length.Type.FieldByName(name)
		if !found {
			ok = false
			return 0
		}
		return field.Index[0]
	}
	l = propertyLayout{reflect.PointerTo(length.Type), find("writable"), find("enumerable"), find("configurable"), find("accessor")}
	return l, ok
}()

// Elements returns the number of an Array's elements up to the last that may be set,
// and whether all of them are plain.
func (o Object) Elements() (count int, plain bool) {
	return o.fields.FieldByIndex(o.layout.elements).Len(), o.fields.FieldByIndex(o.layout.specialElements).Int() == 0
}
