package value

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// notFinite is the one field of the object that stands for NaN or an infinity,
// which JSON has no way to write.
const notFinite = "$number"

// MarshalJSON writes v on one line, with its fields in order.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

// AppendJSON is MarshalJSON for a caller that has a buffer.
func AppendJSON(out []byte, v Value) []byte { return v.appendJSON(out) }

func (v Value) appendJSON(out []byte) []byte {
	switch v.kind {
	case Null:
		return append(out, "null"...)
	case Bool:
		return strconv.AppendBool(out, v.Bool())
	case Text:
		return appendQuoted(out, v.label())
	case List, Object:
		return v.appendParts(out, ",", Value.appendJSON, func(out []byte, name string) []byte {
			return append(appendQuoted(out, name), ':')
		})
	}
	n := v.Number()
	switch size := math.Abs(n); {
	case v.digits() != "":
		return append(out, v.digits()...)
	case math.IsNaN(n) || math.IsInf(n, 0):
		return fmt.Appendf(out, `{%q:"%v"}`, notFinite, n)
	case size != 0 && (size < 1e-6 || size >= exactIntegers):
		return strconv.AppendFloat(out, n, 'e', -1, 64)
	}
	return strconv.AppendFloat(out, n, 'f', -1, 64)
}

// appendQuoted escapes every control code, also those that JSON would let through.
func appendQuoted(out []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // a string always marshals
	for _, r := range string(quoted) {
		if unicode.IsControl(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = append(out, string(r)...)
		}
	}
	return out
}

func (v Value) appendParts(out []byte, comma string, item func(Value, []byte) []byte, name func([]byte, string) []byte) []byte {
	brackets := "[]"
	if v.kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, part := range v.parts.items {
		if i > 0 {
			out = append(out, comma...)
		}
		if v.kind == Object {
			out = name(out, v.parts.names[i])
		}
		out = item(part, out)
	}
	return append(out, brackets[1])
}

// String writes v for people, with numbers rounded: {target: 9v1, amount: 0.3333}.
func (v Value) String() string { return string(v.appendBrief(nil, 0)) }

// Contrast is String for v and other, with more digits if it takes those to tell them apart.
func (v Value) Contrast(other Value) (one, another string) {
	for digits := 0; digits <= 14; digits += 2 {
		one, another = string(v.appendBrief(nil, digits)), string(other.appendBrief(nil, digits))
		if one != another {
			return one, another
		}
	}
	return v.String(), other.String()
}

func (v Value) appendBrief(out []byte, moreDigits int) []byte {
	switch n := v.Number(); {
	case v.kind == Entity && v.named:
		return fmt.Appendf(out, "%s (%s)", v.Entity(), escape(v.text))
	case v.parts == nil && v.named:
		return fmt.Appendf(out, "%s (%s)", escape(v.text), v.WithName("").appendBrief(nil, moreDigits))
	case v.kind == Entity:
		return append(out, v.Entity().String()...)
	case v.IsPlaceholder():
		return append(out, escape(v.text)...)
	case v.kind == Text:
		return strconv.AppendQuote(out, v.text)
	case v.parts != nil:
		item := func(item Value, out []byte) []byte { return item.appendBrief(out, moreDigits) }
		return v.appendParts(out, ", ", item, func(out []byte, name string) []byte {
			return append(append(out, escape(name)...), ": "...)
		})
	case v.kind != Number || v.text != "" || n == math.Trunc(n) && math.Abs(n) < exactIntegers:
		return v.appendJSON(out)
	case math.Abs(n) < 1 || math.Abs(n) >= 1e9:
		return strconv.AppendFloat(out, n, 'g', 4+moreDigits, 64)
	default:
		return bytes.TrimSuffix(bytes.TrimRight(strconv.AppendFloat(out, n, 'f', 3+moreDigits, 64), "0"), []byte("."))
	}
}

// escape keeps control codes in a name from reaching the terminal.
func escape(name string) string {
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}

// UnmarshalJSON reads what MarshalJSON wrote, and any other JSON.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	// Reading token by token would neither limit the nesting nor mind what follows the value.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	*v, err = decode(decoder)
	return err
}

func decode(decoder *json.Decoder) (Value, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case bool:
		return OfBool(token), nil
	case string:
		return OfText(token), nil
	case json.Number:
		return ParseNumber(string(token)), nil
	case json.Delim:
		return decodeParts(decoder, token == '{')
	}
	return Value{}, err
}

// ParseNumber reads a JSON number, keeping every digit of a large integer.
func ParseNumber(digits string) Value {
	n, _ := strconv.ParseFloat(digits, 64) // out of range gives an infinity, as in JavaScript
	v := OfNumber(n)
	if math.Abs(n) >= exactIntegers && !strings.ContainsAny(digits, ".eE") {
		v.text = digits
	}
	return v
}

func decodeParts(decoder *json.Decoder, object bool) (Value, error) {
	var names []string
	var items []Value
	for decoder.More() {
		if object {
			name, err := decode(decoder)
			if err != nil {
				return Value{}, err
			}
			names = append(names, name.text)
		}
		item, err := decode(decoder)
		if err != nil {
			return Value{}, err
		}
		items = append(items, item)
	}
	_, err := decoder.Token()
	if !object {
		return OfList(items), err
	}
	return FromJSONObject(names, items), err
}

// FromJSONObject is OfObject for an object read from JSON, which may stand for
// NaN or an infinity.
func FromJSONObject(names []string, items []Value) Value {
	if len(names) == 1 && names[0] == notFinite {
		if n, err := strconv.ParseFloat(items[0].Text(), 64); err == nil {
			return OfNumber(n)
		}
	}
	return OfObject(names, items)
}
