// Package value serves the sandbox, and can change in any release.
// It handles data whose Go type is not known at compile time. A Value
// is such data in the abstract, like JSON; a Shape describes how one Go type lies
// in memory, and copies, compares, hashes, reads and writes it.
package value

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// A Kind says what a Value holds.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	Text
	Entity
	List
	Object
)

// String names the kind as an error message would: "a number".
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "text", "an entity", "a list", "an object"}[k]
}

// A Value is immutable. The zero Value is null.
type Value struct {
	kind Kind
	// named is set when text holds the value's name. See [Value.WithName].
	named  bool
	origin Origin
	bits   uint64
	// text also holds the digits of an integer that a float64 would round.
	text  string
	parts *parts
}

type parts struct {
	names []string // nil for a list
	items []Value
	class string
	// sum is the hash of the fields above, or zero until it is needed. Values share their unchanged
	// parts, so hashing a value again costs only as much as has changed.
	sum atomic.Uint64
}

// OfBool returns true or false.
func OfBool(b bool) Value {
	if b {
		return Value{kind: Bool, bits: 1}
	}
	return Value{kind: Bool}
}

// OfNumber returns a number.
func OfNumber(f float64) Value { return Value{kind: Number, bits: math.Float64bits(f)} }

// OfText returns text.
func OfText(s string) Value { return Value{kind: Text, text: s} }

// OfEntity returns a reference to an entity.
func OfEntity(e entity.Entity) Value {
	return Value{kind: Entity, bits: math.Float64bits(float64(e))}
}

// OfList returns a list, which takes over the slice.
func OfList(items []Value) Value { return Value{kind: List, parts: &parts{items: items}} }

// OfEntities returns a list of references.
func OfEntities(entities []entity.Entity) Value {
	items := make([]Value, len(entities))
	for i, e := range entities {
		items[i] = OfEntity(e)
	}
	return OfList(items)
}

// OfObject returns an object with a field for each name, and takes over both slices.
func OfObject(names []string, items []Value) Value {
	return Value{kind: Object, parts: &parts{names: names, items: items}}
}

const exactIntegers = 1 << 53

func ofInteger[T int64 | uint64](n T, format func(T, int) string) Value {
	v := OfNumber(float64(n))
	if math.Abs(float64(n)) >= exactIntegers {
		v.text = format(n, 10)
	}
	return v
}

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// Bool reports whether v is true.
func (v Value) Bool() bool { return v.kind == Bool && v.bits != 0 }

// Number returns a number or an entity's id, and 0 for anything else.
func (v Value) Number() float64 {
	if !v.numeric() {
		return 0
	}
	return math.Float64frombits(v.bits)
}

func (v Value) numeric() bool { return v.kind == Number || v.kind == Entity }

// digits returns the digits of an integer that a float64 would round, and "" for any other number.
func (v Value) digits() string {
	if v.named {
		return ""
	}
	return v.text
}

// Text returns text, and "" for anything else.
func (v Value) Text() string {
	if v.kind != Text {
		return ""
	}
	return v.text
}

// Entity returns the entity that v refers to, or zero. Scripts keep entities as
// numbers, so a whole number counts too.
func (v Value) Entity() entity.Entity {
	if n := v.Number(); n > 0 && n < exactIntegers && n == math.Trunc(n) {
		return entity.Entity(n)
	}
	return 0
}

// Len returns the number of items in a list or of fields in an object.
func (v Value) Len() int {
	if v.parts == nil {
		return 0
	}
	return len(v.parts.items)
}

// Names returns the names of an object's fields, and nil for any other value. Do not change them.
func (v Value) Names() []string {
	if v.kind != Object {
		return nil
	}
	return slices.Clip(v.parts.names)
}

// Item returns the i'th field of an object with its name, or the i'th item of a
// list with its index as the name.
func (v Value) Item(i int) (string, Value) {
	if v.kind == List {
		return strconv.Itoa(i), v.parts.items[i]
	}
	return v.parts.names[i], v.parts.items[i]
}

// Index returns the i'th item of a list or field of an object, without its name.
func (v Value) Index(i int) Value { return v.parts.items[i] }

// All yields every [Value.Item] in order.
func (v Value) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := range v.Len() {
			if !yield(v.Item(i)) {
				return
			}
		}
	}
}

// Field returns an object's field by name, a list's item by index, or the value for a key
// of a script's Map. An exact name wins over one in other letter case.
func (v Value) Field(name string) (Value, bool) {
	if i := v.findEntry(name); i >= 0 {
		return v.entryValue(i), true
	}
	if i := v.find(name); i >= 0 {
		return v.parts.items[i], true
	}
	return Value{}, false
}

func (v Value) find(name string) int {
	if v.kind == Object {
		return english.Index(v.parts.names, name)
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < v.Len() {
		return i
	}
	return -1
}

// Equal compares by content. NaN equals NaN, and an entity equals its number.
func (v Value) Equal(other Value) bool {
	switch {
	case v.numeric() && other.numeric():
		a, b := v.Number(), other.Number()
		return math.IsNaN(a) && math.IsNaN(b) || a == b && (v.digits() == other.digits() || v.digits() == "" || other.digits() == "")
	case v.kind != other.kind:
		return false
	case v.parts == other.parts:
		return v.bits == other.bits && v.Text() == other.Text()
	}
	return slices.Equal(v.parts.names, other.parts.names) && slices.EqualFunc(v.parts.items, other.parts.items, Value.Equal)
}
