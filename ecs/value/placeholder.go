package value

import (
	"net/url"
	"strconv"
	"strings"
)

// A script's data can hold what a Value cannot, such as a function or a cycle. A placeholder
// takes its place. It shows as text in brackets, and carries a checksum or a route for
// comparing and hashing. It is never saved, or given to a script.

// OfPlaceholder returns a placeholder. checksum sums up what it stands for.
func OfPlaceholder(label string, checksum uint64) Value {
	return Value{kind: Text, origin: Placeholder, text: "[" + label + "]", bits: checksum}
}

// OfUnseen returns a placeholder for what cannot be read at all, such as a getter.
func OfUnseen(label string) Value { return Value{kind: Text, origin: Unseen, text: "[" + label + "]"} }

const referencePrefix = "[Same as "

// OfReference returns a placeholder for an object that is written out elsewhere in the same
// value. The way there starts at what holds the reference, goes up some levels, and then down some fields.
func OfReference(up int, down []string) Value {
	reference := Value{kind: Text, origin: Reference, text: "[Circular]", bits: uint64(up)}
	if len(down) > 0 {
		steps := make([]string, len(down))
		for i, field := range down {
			steps[i] = url.PathEscape(field)
		}
		reference.text = referencePrefix + strings.Repeat("../", up) + strings.Join(steps, "/") + "]"
	}
	return reference
}

// route undoes OfReference.
func (v Value) route() (up int, down []string) {
	if v.origin != Reference {
		return 0, nil
	}
	up = int(v.bits)
	if steps, ok := strings.CutPrefix(strings.TrimSuffix(v.text, "]"), referencePrefix); ok {
		for _, step := range strings.Split(steps, "/")[up:] {
			field, _ := url.PathUnescape(step) // PathEscape has written it.
			down = append(down, field)
		}
	}
	return up, down
}

// IsPlaceholder reports whether v stands for something else.
func (v Value) IsPlaceholder() bool { return v.origin >= Placeholder }

// FindPlaceholder returns the first placeholder within v that accept takes.
func FindPlaceholder(v Value, accept func(Value) bool) (Value, bool) {
	for i := range v.Len() {
		if found, ok := FindPlaceholder(v.Index(i), accept); ok {
			return found, true
		}
	}
	return v, v.IsPlaceholder() && accept(v)
}

// label returns the text that stands for v in JSON. A function's name is only for people, as an enum's is.
func (v Value) label() string {
	if v.origin == Placeholder && strings.HasPrefix(v.text, "[Function ") {
		return "[Function]"
	}
	return v.text
}

// IsLabelOf reports whether v is the text that JSON has for a placeholder.
func (v Value) IsLabelOf(placeholder Value) bool {
	return placeholder.IsPlaceholder() && v.kind == Text && v.label() == placeholder.label()
}

// Hidden reports whether a placeholder hides that field or item of v, and returns its text.
func Hidden(v Value, name string) (string, bool) {
	if index, err := strconv.Atoi(name); err == nil && v.kind == List && v.Len() > 0 && index >= v.Len()-1 {
		v = v.Index(v.Len() - 1)
		return v.text, v.origin == Placeholder && strings.HasSuffix(v.text, " more]")
	}
	return v.text, v.IsPlaceholder()
}

// CheckCopy returns an error if an edit cannot write next over old. An edit is stored as
// JSON, so next can have a function or a class only where old has the same one.
func CheckCopy(old, next Value) *FieldError {
	switch class := next.Class(); {
	case next.IsPlaceholder() && !next.Identical(old):
		return &FieldError{Problem: "would be " + next.text + ", and an edit can bring only data. Name the other fields one by one"}
	case class != "" && class != old.Class() && (old.Class() != "" || old.kind != next.kind):
		return &FieldError{Problem: "would be an instance of " + escape(class) + ", and an edit can bring only plain data. Name the fields one by one"}
	case next.kind == List && next.Len() != old.Len():
		old = Value{} // such a list is made anew
	}
	for name, item := range next.All() {
		inner, _ := old.Field(name)
		if err := CheckCopy(inner, item); err != nil {
			return err.Under(name)
		}
	}
	return nil
}
