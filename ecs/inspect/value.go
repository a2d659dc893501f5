package inspect

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A Value is data without a Go type, much like JSON. It is immutable, and the zero
// Value is null. Its methods are:
//
//	Kind() Kind
//	Bool() bool; Number() float64; Text() string; Entity() ecs.Entity
//	Len() int; Item(i int) (string, Value); All() iter.Seq2[string, Value]
//	Field(name string) (Value, bool); Index(i int) Value
//	Equal(Value) bool
//	Name() string; WithName(string) Value    // a Go String() or an enum's name, only for people
//	String() string    // for people: short, with numbers rounded
//	Contrast(Value) (string, string)    // String of both, with the digits that tell them apart
//	MarshalJSON, UnmarshalJSON    // exact; NaN is {"$number":"NaN"}
//
// A [Host] has these too, for what its language has and plain data lacks:
//
//	Origin() Origin; WithOrigin(Origin) Value; Class() string; WithClass(string) Value
//	Identical(Value) bool    // Equal, but it tells apart origins, classes, and 0 from -0
//	HashedAs(cut Value) Value; AsHashed() Value    // the part of a large value that Hash covers
type Value = value.Value

// A Kind says what a [Value] holds.
type Kind = value.Kind

// The kinds of value.
const (
	Null   Kind = value.Null
	Bool   Kind = value.Bool
	Number Kind = value.Number
	Text   Kind = value.Text
	Entity Kind = value.Entity
	List   Kind = value.List
	Object Kind = value.Object
)

// An Origin says what a script had where a [Value] has null or text.
type Origin = value.Origin

// The origins. A Placeholder is text in brackets that stands for what cannot be shown.
const (
	Plain       Origin = value.Plain
	Undefined   Origin = value.Undefined
	Date        Origin = value.Date
	BigInt      Origin = value.BigInt
	Placeholder Origin = value.Placeholder
)

// OfBool returns true or false.
func OfBool(b bool) Value { return value.OfBool(b) }

// OfNumber returns a number.
func OfNumber(n float64) Value { return value.OfNumber(n) }

// OfText returns text.
func OfText(s string) Value { return value.OfText(s) }

// OfEntity returns a reference to an entity.
func OfEntity(e ecs.Entity) Value { return value.OfEntity(e) }

// OfList returns a list, which takes over the slice.
func OfList(items []Value) Value { return value.OfList(items) }

// OfObject returns an object with a field for each name, and takes over both slices.
func OfObject(names []string, items []Value) Value { return value.OfObject(names, items) }
