package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A FieldError says which part of a value is wrong, and how.
type FieldError struct {
	Fields  []string
	Problem string
	// Unknown is set when the last of Fields does not exist.
	Unknown bool
}

func (e *FieldError) Error() string {
	if len(e.Fields) == 0 {
		return e.Problem
	}
	return strings.Join(e.Fields, ".") + " " + e.Problem
}

// Under returns the error with one more name at the start of its path.
func (e *FieldError) Under(name string) *FieldError {
	return &FieldError{append([]string{name}, e.Fields...), e.Problem, e.Unknown}
}

func unknownField(name string, known []string) *FieldError {
	return &FieldError{[]string{name}, "does not exist." + english.Suggest(name, known), true}
}

func mismatch(want fmt.Stringer, got Value) *FieldError {
	return &FieldError{Problem: fmt.Sprintf("must be %s, not %.40s.", want, got)}
}

func (v Value) missing(name string) *FieldError {
	if hidden, ok := Hidden(v, name); ok {
		return &FieldError{[]string{name}, fmt.Sprintf("is past the limit of what the debugger reads, which ends at %s.", hidden), true}
	}
	if _, isMap := v.mapEntries(); isMap {
		return &FieldError{[]string{name}, "is no key of the Map." + english.Suggest(name, v.keyNames()), true}
	}
	switch v.kind {
	case Object:
		return unknownField(name, v.parts.names)
	case List:
		return &FieldError{[]string{name}, fmt.Sprintf("does not exist: the list has %d items, counted from 0.", v.Len()), true}
	}
	return &FieldError{[]string{name}, fmt.Sprintf("does not exist: %s has no fields.", v.kind), true}
}

// At follows fields into v.
func At(v Value, fields []string) (Value, *FieldError) {
	found, _, err := Locate(v, fields)
	return found, err
}

// Locate is At, and also returns the fields as [Value.SpellOut] gives them.
func Locate(v Value, fields []string) (found Value, spelt []string, _ *FieldError) {
	way := trail{v}
	for i, name := range fields {
		steps, ok := way.end().SpellOut(name)
		if _, isCutOff := Hidden(way.end(), name); !ok || isCutOff {
			wrong := way.end().missing(name)
			wrong.Fields = slices.Clone(fields[:i+1])
			return Value{}, nil, wrong
		}
		way, spelt = way.down(steps), append(spelt, steps...)
	}
	return way.end(), spelt, nil
}

// A trail lists the values from the outermost to one within it.
type trail []Value

func (t trail) end() Value { return t[len(t)-1] }

// down follows exact fields, and each reference that it meets. It stops at a placeholder that hides the rest.
func (t trail) down(fields []string) trail {
	for _, name := range fields {
		i := t.end().find(name)
		if i < 0 {
			return t
		}
		item := t.end().Index(i)
		if up, down := item.route(); item.origin == Reference && up < len(t) {
			t = t[:len(t)-up].down(down)
		} else {
			t = append(t, item)
		}
	}
	return t
}

// Replace returns v with the part at fields changed to next, which must be of
// the same kind. An object is changed field by field.
func Replace(v Value, fields []string, next Value) (Value, *FieldError) {
	if len(fields) > 0 {
		steps, ok := v.SpellOut(fields[0])
		if !ok {
			return Value{}, v.missing(fields[0])
		}
		replaced, err := v.replaceAt(steps, fields[1:], next)
		if err != nil {
			return Value{}, err.Under(fields[0])
		}
		return replaced, nil
	}
	if next.IsLabelOf(v) {
		return v, nil
	}
	if v.IsPlaceholder() {
		return Value{}, &FieldError{Problem: fmt.Sprintf("is %s, and an edit can change only data.", v)}
	}
	if !fits(v, next) {
		return Value{}, mismatch(v.kind, next)
	}
	if v.kind != Object || v.Len() == 0 {
		return next, nil
	}
	for name, item := range next.All() {
		replaced, err := Replace(v, []string{name}, item)
		if err != nil {
			return Value{}, err
		}
		v = replaced
	}
	return v, nil
}

// replaceAt takes exact steps into v, and calls Replace there.
func (v Value) replaceAt(steps, fields []string, next Value) (Value, *FieldError) {
	if len(steps) == 0 {
		return Replace(v, fields, next)
	}
	i := v.find(steps[0])
	inner, err := v.Index(i).replaceAt(steps[1:], fields, next)
	return v.withItem(i, inner), err
}

// fits reports whether next can stand in for old. Null stands for "not chosen yet".
func fits(old, next Value) bool {
	return old.kind == next.kind || old.kind == Null || old.numeric() && next.numeric() ||
		old.kind == Entity && next.kind == Null
}

func (v Value) withItem(i int, item Value) Value {
	items := slices.Clone(v.parts.items)
	items[i] = item
	return Value{kind: v.kind, parts: &parts{names: v.parts.names, items: items, class: v.parts.class}}
}

// Merge lays data over defaults: objects field by field, anything else whole.
func Merge(defaults, data Value) Value {
	if defaults.kind != Object || data.kind != Object {
		return data
	}
	names, items := slices.Clone(defaults.parts.names), slices.Clone(defaults.parts.items)
	for name, item := range data.All() {
		if i := english.Index(defaults.parts.names, name); i >= 0 {
			items[i] = Merge(items[i], item)
		} else {
			names, items = append(names, name), append(items, item)
		}
	}
	return OfObject(names, items)
}

// Differences calls found for each innermost part in which a and b differ, until
// it returns false. A list that changed its length counts as one part.
func Differences(a, b Value, fields []string, found func(fields []string, a, b Value) bool) bool {
	if a.Equal(b) {
		return true
	}
	if a.parts == nil || a.kind != b.kind || a.Len() != b.Len() || !slices.Equal(a.parts.names, b.parts.names) {
		return found(slices.Clone(fields), a, b)
	}
	if keys, ok := sharedKeys(a, b); ok {
		for i, key := range keys {
			if !Differences(a.entryValue(i), b.entryValue(i), append(fields, key), found) {
				return false
			}
		}
		return true
	}
	for i := range a.Len() {
		if a.Index(i).Equal(b.Index(i)) { // Item would make a name for each item of a long list.
			continue
		}
		name, item := a.Item(i)
		if !Differences(item, b.parts.items[i], append(fields, name), found) {
			return false
		}
	}
	return true
}

// Rewrite changes or drops the items of a list or an object, and leaves anything else
// as it is. It copies only if an item changes, so an unchanged value stays shared.
func (v Value) Rewrite(change func(name string, item Value) (_ Value, keep bool)) Value {
	var rewritten *parts
	for i := range v.Len() {
		name, item := v.Item(i)
		changed, keep := change(name, item)
		if rewritten == nil && (changed != item || !keep) {
			rewritten = &parts{items: append(make([]Value, 0, v.Len()), v.parts.items[:i]...), class: v.parts.class}
			rewritten.names = slices.Clone(v.parts.names[:min(i, len(v.parts.names))])
		}
		if rewritten != nil && keep {
			rewritten.items = append(rewritten.items, changed)
			if v.kind == Object {
				rewritten.names = append(rewritten.names, name)
			}
		}
	}
	v.parts = cmp.Or(rewritten, v.parts)
	return v
}

// Map is Rewrite for a change that needs no names, and keeps every item. That makes it quick on a long list.
func (v Value) Map(change func(item Value) Value) Value {
	original := v.parts
	for i := range v.Len() {
		item := change(original.items[i])
		if item != original.items[i] && v.parts == original {
			v.parts = &parts{names: original.names, items: slices.Clone(original.items), class: original.class}
		}
		if v.parts != original {
			v.parts.items[i] = item
		}
	}
	return v
}
