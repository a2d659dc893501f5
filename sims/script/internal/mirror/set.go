package mirror

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// An Assignment is an edit of one place within a script's value.
type Assignment struct {
	// Shown is the export of the whole value, and Fields lead from there to the place.
	Shown  value.Value
	Fields []string
	To     value.Value
	// Wrap, if set, is given the new value and the old one. The place gets what it returns.
	Wrap func(next, was goja.Value) goja.Value
}

// Set makes an assignment within root. It changes only the object that holds the place, and
// returns root, or what is to replace that. After an error, nothing has changed.
func (m *Mirror) Set(root goja.Value, a Assignment) (goja.Value, *value.FieldError) {
	old, steps, wrong := value.Locate(a.Shown, a.Fields)
	if wrong != nil {
		return nil, wrong
	}
	root, wrong = m.rebind(root, steps, func(was goja.Value) (goja.Value, *value.FieldError) {
		next, wrong := value.Replace(old, nil, a.To)
		if wrong != nil {
			return nil, wrong
		}
		revised, wrong := m.Revise(was, old, next)
		if wrong == nil && a.Wrap != nil {
			revised = a.Wrap(revised, was)
		}
		return revised, wrong
	})
	for _, name := range slices.Backward(a.Fields) {
		if wrong != nil {
			wrong = wrong.Under(name)
		}
	}
	return root, wrong
}

// rebind follows steps into v, and gives the last place what change makes of its value.
func (m *Mirror) rebind(v goja.Value, steps []string, change func(goja.Value) (goja.Value, *value.FieldError)) (goja.Value, *value.FieldError) {
	if len(steps) == 0 {
		return change(v)
	}
	object := Bare(v)
	holder := object
	if isMapOrSet(object) {
		holder = m.listing(object)
	}
	was := m.Field(holder, steps[0])
	next, wrong := m.rebind(was, steps[1:], change)
	if wrong == nil && (was == nil || !next.SameAs(was)) {
		wrong = m.assign(holder, steps[0], next)
	}
	// Three steps, as in $map[0][1], stay within the listing. A longer path has changed one of the script's objects.
	if wrong == nil && holder != object && len(steps) <= 3 {
		m.fill(object, holder)
	}
	return v, wrong
}

// assign sets a field, or says why the field does not take the value.
func (m *Mirror) assign(holder *goja.Object, name string, v goja.Value) *value.FieldError {
	was := m.Field(holder, name)
	var refusal error
	if !m.withoutScript(func() { refusal = holder.Set(name, v) }) || refusal != nil {
		if kind := peek.Into(holder).Kind(); kind == peek.Dynamic || kind == peek.BufferView {
			return &value.FieldError{Problem: fmt.Sprintf("cannot be %s.", m.primitive(v))}
		}
		return &value.FieldError{Problem: fmt.Sprintf("is frozen. Set the object that holds it instead, to {%s: VALUE}, which makes a copy", english.Safe(name))}
	}
	// A typed array of integers accepts any number, but may store a different one.
	if kept := m.Field(holder, name); peek.Into(holder).Kind() == peek.BufferView && !isRounded(m.primitive(kept), m.primitive(v)) {
		_ = holder.Set(name, was)
		return &value.FieldError{Problem: fmt.Sprintf("cannot be %s, which does not fit in a %s.", m.primitive(v), m.ClassOf(holder))}
	}
	return nil
}

// isRounded reports whether kept is given, at least as far as a Float32Array can hold that.
func isRounded(kept, given value.Value) bool {
	return kept.Equal(given) || given.Kind() == value.Number && kept.Number() == float64(float32(given.Number()))
}
