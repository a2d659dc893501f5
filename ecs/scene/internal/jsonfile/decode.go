package jsonfile

import (
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// MaxValues limits what one Decoder reads at once, since a value takes twenty
// times as much memory as its shortest text.
const MaxValues = 1_000_000

// A Decoder turns Nodes into Values. Its zero value is ready.
type Decoder struct {
	// Count is the number of values in the latest Node.
	Count int
}

// Decode returns all that n holds.
func (d *Decoder) Decode(n Node) (value.Value, error) {
	d.Count = 0
	if !n.Exists() {
		return value.Value{}, nil
	}
	r := n.open()
	defer readers.Put(r)
	return d.decode(r)
}

func (d *Decoder) decode(r *reader) (value.Value, error) {
	d.Count++
	if d.Count > MaxValues {
		return value.Value{}, r.next().Errorf("one component holds more than the limit of %d values. Split it", MaxValues)
	}
	if kind := r.PeekKind(); kind != '{' && kind != '[' {
		return r.next().Scalar(), nil
	}
	var names []string
	var items []value.Value
	seen := map[string]bool{}
	isObject := r.passBracket() == '{'
	for r.more() {
		if isObject {
			name := r.next()
			text := name.Text()
			if seen[text] {
				return value.Value{}, name.Repeated()
			}
			names, seen[text] = append(names, text), true
		}
		item, err := d.decode(r)
		if err != nil {
			return value.Value{}, err
		}
		items = append(items, item)
	}
	r.passBracket()
	if isObject {
		return value.FromJSONObject(names, items), nil
	}
	return value.OfList(items), nil
}

// Repeated returns the error for a name that its object has already.
func (n Node) Repeated() error { return n.Errorf("%.40q is given twice. Remove one", n.Text()) }

// Follow goes into n by names and indexes as far as they lead. It returns the value
// that it has come to and, in an object, that value's name.
func (n Node) Follow(fields []string) (name, item Node) {
	name, item = n, n
	for _, field := range fields {
		outer := item
		for key, inner := range outer.Members() {
			if key.Text() == field {
				name, item = key, inner
			}
		}
		index := 0
		for inner := range outer.Items() {
			if strconv.Itoa(index) == field {
				name, item = inner, inner
			}
			index++
		}
		if item == outer {
			break
		}
	}
	return name, item
}
