package jsontext

import (
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// MaxValues limits what one Decoder reads at once, since a value takes twenty
// times as much memory as its shortest text.
const MaxValues = 1_000_000

// A Decoder turns Nodes into Values. Its zero value is ready.
type Decoder struct {
	// Count is the number of values in the latest Node.
	Count int
	// The parts of the lists and objects that are still open.
	names []string
	items []value.Value
}

// Decode returns all that n holds.
func (d *Decoder) Decode(n Node) (value.Value, error) {
	d.Count, d.names, d.items = 0, d.names[:0], d.items[:0]
	if !n.Exists() {
		return value.Value{}, nil
	}
	v, _, err := d.decode(n)
	return v, err
}

func (d *Decoder) decode(n Node) (v value.Value, end int, err error) {
	d.Count++
	if d.Count > MaxValues {
		return v, 0, n.Errorf("one component holds more than the limit of %d values. Split it", MaxValues)
	}
	f, kind := n.file, n.Kind()
	if kind != value.Object && kind != value.List {
		return n.Scalar(), f.skip(n.at), nil
	}
	firstName, firstItem := len(d.names), len(d.items)
	at := f.next(n.at + 1)
	for ; f.text[at] != '}' && f.text[at] != ']'; at = f.next(end) {
		if kind == value.Object {
			d.names = append(d.names, Node{f, at}.Text())
			at = f.next(f.skip(at))
		}
		if v, end, err = d.decode(Node{f, at}); err != nil {
			return v, 0, err
		}
		d.items = append(d.items, v)
	}
	names, items := slices.Clone(d.names[firstName:]), slices.Clone(d.items[firstItem:])
	d.names, d.items = d.names[:firstName], d.items[:firstItem]
	if kind == value.List {
		return value.OfList(items), at + 1, nil
	}
	if mayRepeat(names) {
		err = n.repetition()
	}
	return value.FromJSONObject(names, items), at + 1, err
}

// mayRepeat spares the many small objects a map.
func mayRepeat(names []string) bool {
	for i, name := range names {
		if i == 16 || slices.Contains(names[:i], name) {
			return true
		}
	}
	return false
}

func (n Node) repetition() error {
	seen := map[string]bool{}
	for name := range n.Members() {
		if seen[name.Text()] {
			return name.Repeated()
		}
		seen[name.Text()] = true
	}
	return nil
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
