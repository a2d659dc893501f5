package mirror

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An exporter holds the state of one export. Each of its methods takes previous, which
// is what an earlier export gave for the same place, and reports whether it has returned just that.
type exporter struct {
	*Mirror
	// statics is the class whose fields are being exported, if it is one.
	statics   *goja.Object
	ancestors []*goja.Object
	// done holds the objects that have been exported. All places that share one share its copy.
	done     map[*goja.Object]exported
	listings map[*goja.Object]*goja.Object
	// read counts the parts that have been read. written counts a shared object's parts
	// each time that it comes, and repeated does so only for the large objects.
	read, written, repeated int

	// tangled is set when the value has a cycle, or shares so much that a copy in every place would be too large.
	// The export then starts again with a web, which gives each large object one place.
	tangled bool
	web     web
	// summed numbers the objects that checksums have covered.
	summed map[*goja.Object]int
}

type exported struct {
	value value.Value
	parts int
}

// Export returns v as plain data. It shares with previous, an earlier export, all that
// is still the same, so it allocates next to nothing when nothing has changed.
func (m *Mirror) Export(v goja.Value, previous value.Value) value.Value {
	x := &m.exporter
	defer x.end()
	result, _ := x.export(v, previous)
	if x.tangled {
		x.startOver()
		x.web = x.weave(Bare(v))
		result, _ = x.export(v, previous)
	}
	return result
}

// ExportStatics is Export for a class, which it takes for an object with the static fields.
func (m *Mirror) ExportStatics(class goja.Value, previous value.Value) value.Value {
	m.exporter.statics = Bare(class)
	return m.Export(class, previous)
}

func (x *exporter) startOver() {
	x.read, x.written, x.repeated, x.tangled, x.summed = 0, 0, 0, false, nil
	clear(x.done)
}

func (x *exporter) end() {
	x.startOver()
	x.web, x.statics = nil, nil
	clear(x.listings)
}

func (x *exporter) export(v goja.Value, previous value.Value) (value.Value, bool) {
	x.read++
	x.written++
	object := Bare(v)
	if object == nil {
		return reuse(previous, x.primitive(v))
	}
	if known, ok := x.done[object]; ok {
		return reuse(previous, x.repeat(known))
	}
	if x.web == nil && (len(x.ancestors) == maxDepth || slices.Contains(x.ancestors, object)) {
		x.tangled = true
		return value.Value{}, false
	}
	c, single := x.open(object, previous)
	switch {
	case c.source == nil:
		return reuse(previous, single)
	case len(x.ancestors) == maxDepth:
		return reuse(previous, value.OfPlaceholder("Too deep", x.checksum(c, 0)))
	case x.read > maxParts:
		return reuse(previous, value.OfPlaceholder("Too large", x.checksum(c, 0)))
	}
	before := x.written
	x.ancestors = append(x.ancestors, object)
	result, same := x.exportContainer(&c, previous)
	x.ancestors = x.ancestors[:len(x.ancestors)-1]
	if x.read > fewParts { // Most values are small, and reading an object again is quicker than a map.
		x.done[object] = exported{result, x.written - before}
	}
	return result, same
}

// repeat returns the copy of an object that has come before.
func (x *exporter) repeat(known exported) value.Value {
	x.written += known.parts
	if known.parts > fewParts {
		x.repeated += known.parts
		x.tangled = x.tangled || x.web == nil && x.repeated > maxRepeatedParts
	}
	return known.value
}

// reuse returns previous if it is the same as fresh, and else fresh.
func reuse(previous, fresh value.Value) (value.Value, bool) {
	if fresh.Identical(previous) {
		return previous, true
	}
	return fresh, false
}

// exportContainer exports as many items as the limits allow. For as long as they are the
// same as those of previous it collects nothing, and if all are it returns previous.
func (x *exporter) exportContainer(c *container, previous value.Value) (value.Value, bool) {
	var items []value.Value
	start, count := x.read, c.count
	same := c.isShapedLike(previous)
	for i := 0; i < count && !x.tangled; i++ {
		var old, item value.Value
		var kept bool
		if i < previous.Len() {
			old = previous.Index(i)
		}
		if c.isList && (x.read-start >= maxListParts || x.read >= maxParts) {
			item, kept = reuse(old, value.OfPlaceholder(fmt.Sprintf("%d more", c.count-i), x.checksum(*c, i)))
			count = i + 1
		} else {
			item, kept = x.exportItem(c, i, old)
		}
		if same && kept && i < previous.Len() {
			continue
		}
		if items == nil {
			items = firstItems(previous, i, min(count, maxListParts+1))
		}
		items, same = append(items, item), false
	}
	switch {
	case x.tangled:
		return value.Value{}, false
	case same && count == previous.Len():
		return previous, true
	case same:
		items = firstItems(previous, count, count)
	}
	if c.isList {
		return value.OfList(items).WithClass(c.class), false
	}
	return value.OfObject(c.names, items).WithClass(c.class), false
}

func (x *exporter) exportItem(c *container, i int, previous value.Value) (value.Value, bool) {
	item, ok := x.item(c, i)
	if !ok {
		return reuse(previous, c.unreadable(i))
	}
	if x.web != nil {
		if reference, elsewhere := x.web.reference(x.ancestors[len(x.ancestors)-1], i, Bare(item)); elsewhere {
			return reuse(previous, reference)
		}
	}
	return x.export(item, previous)
}

// isShapedLike reports whether v is of the same kind and class, and has the same names.
func (c *container) isShapedLike(v value.Value) bool {
	if c.isList {
		return v.Kind() == value.List && v.Class() == c.class
	}
	return v.Kind() == value.Object && v.Class() == c.class && slices.Equal(c.names, v.Names())
}

func firstItems(v value.Value, count, capacity int) []value.Value {
	items := make([]value.Value, count, max(count, capacity))
	for i := range items {
		items[i] = v.Index(i)
	}
	return items
}
