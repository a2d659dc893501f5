package value

import (
	"math"
	"slices"
	"strconv"
)

// This file has what a Value needs in order to stand for a script's data.

// An Origin says what a script had where a Value has null or text. Equal and JSON ignore it.
type Origin uint8

// The origins.
const (
	// Plain is for a value that the script had in the same form.
	Plain Origin = iota
	Undefined
	Date
	BigInt
	// The rest are placeholders: see [OfPlaceholder], [OfUnseen] and [OfReference].
	Placeholder
	Unseen
	Reference
)

// Origin says what a script had in v's place.
func (v Value) Origin() Origin { return v.origin }

// WithOrigin returns v with another origin.
func (v Value) WithOrigin(origin Origin) Value {
	v.origin = origin
	return v
}

// Class names the class of a script's object or list, or is "" for what a literal makes.
// Equal and JSON ignore it.
func (v Value) Class() string {
	if v.parts == nil {
		return ""
	}
	return v.parts.class
}

// WithClass returns an object or a list with the name of its class.
func (v Value) WithClass(class string) Value {
	if class == v.Class() || v.parts == nil {
		return v
	}
	v.parts = &parts{names: v.parts.names, items: v.parts.items, class: class}
	return v
}

// Identical is Equal, but also tells apart origins, classes, and 0 from -0.
func (v Value) Identical(other Value) bool {
	switch {
	case v.parts == nil || other.parts == nil:
		return v.origin == other.origin && v.Equal(other) && (v.Number() != 0 || math.Signbit(v.Number()) == math.Signbit(other.Number()))
	case v.parts == other.parts:
		return true
	}
	return v.kind == other.kind && v.Class() == other.Class() &&
		slices.Equal(v.parts.names, other.parts.names) && slices.EqualFunc(v.parts.items, other.parts.items, Value.Identical)
}

// AsWritten returns v as it comes back from JSON: without origins and classes.
func AsWritten(v Value) Value {
	if v.IsPlaceholder() {
		return OfText(v.label())
	}
	return v.Map(AsWritten).WithOrigin(Plain).WithClass("")
}

// A script's Map is an object with this one field, which lists pairs of key and value.
// A path can name a value by its key, if that is text or a number.
const mapField = "$map"

// mapEntries returns the list of a Map's pairs.
func (v Value) mapEntries() (Value, bool) {
	if v.kind != Object || v.Len() != 1 || v.parts.names[0] != mapField {
		return Value{}, false
	}
	return v.parts.items[0], v.parts.items[0].kind == List
}

// keyName returns how a path names an entry's key, if it can.
func (v Value) keyName() (string, bool) {
	if v.kind != List || v.Len() != 2 {
		return "", false
	}
	key := v.parts.items[0]
	if key.numeric() {
		return string(key.appendJSON(nil)), true
	}
	return key.Text(), key.kind == Text && !key.IsPlaceholder()
}

// findEntry returns the index of the first entry with that key in a Map, or -1. An entity may be written as 9v1.
func (v Value) findEntry(key string) int {
	entries, ok := v.mapEntries()
	if !ok || key == mapField {
		return -1
	}
	return slices.IndexFunc(entries.parts.items, func(entry Value) bool {
		name, ok := entry.keyName()
		return ok && (name == key || entry.Index(0).kind == Entity && entry.Index(0).Entity().String() == key)
	})
}

// SpellOut returns the fields that lead from v to what [Value.Field] gives for a name.
// For a key of a Map they are like $map, 4, 1. Otherwise there is one: the name in its exact spelling.
func (v Value) SpellOut(name string) ([]string, bool) {
	if i := v.findEntry(name); i >= 0 {
		return []string{mapField, strconv.Itoa(i), "1"}, true
	}
	i := v.find(name)
	if i < 0 {
		return nil, false
	}
	exact, _ := v.Item(i)
	return []string{exact}, true
}

// keyNames lists the keys of a Map that a path can name.
func (v Value) keyNames() (names []string) {
	entries, _ := v.mapEntries()
	for i := range entries.Len() {
		if name, ok := entries.Index(i).keyName(); ok {
			names = append(names, name)
		}
	}
	return names
}

// sharedKeys returns the keys of two Maps, if both have the same and a path can name each.
func sharedKeys(a, b Value) ([]string, bool) {
	entriesA, aIsMap := a.mapEntries()
	entriesB, bIsMap := b.mapEntries()
	if !aIsMap || !bIsMap || entriesA.Len() != entriesB.Len() {
		return nil, false
	}
	keys := a.keyNames()
	distinct := slices.Compact(slices.Sorted(slices.Values(keys)))
	sameKeys := slices.EqualFunc(entriesA.parts.items, entriesB.parts.items, func(x, y Value) bool {
		return x.Len() == 2 && y.Len() == 2 && x.Index(0).Equal(y.Index(0))
	})
	return keys, sameKeys && len(distinct) == entriesA.Len() && !slices.Contains(keys, mapField)
}

// entryValue returns the value of a Map's i'th entry.
func (v Value) entryValue(i int) Value { return v.Index(0).Index(i).Index(1) }

// Dynamic is the cell of a type that was defined at run time, and so has no fixed
// schema. It holds a plain Value until a script wants an object of its own to
// write to. From then on, only that object counts.
type Dynamic struct {
	Plain Value
	Live  Live
}

// Live is data that a script's runtime owns and may change at any time.
type Live interface {
	// Value returns a copy of the data as it is now.
	Value() Value
	// Part reads one part of the data without copying the rest. If it returns false, use Value and [At].
	Part(fields []string) (Value, bool)
	// UnchangedSince returns a frame after which the value at fields has surely not been written, if it knows one.
	UnchangedSince(fields []string) (frame int, known bool)
	// Set does what [Replace] does, as an assignment would: the place at fields gets a
	// new value, and the object that was there stays as it is for all who share it.
	Set(fields []string, to Value) *FieldError
}

// Value returns what the cell holds now.
func (d *Dynamic) Value() Value {
	if d.Live != nil {
		return d.Live.Value()
	}
	return d.Plain
}
