package mirror

import (
	"encoding/binary"
	"hash/crc32"
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// checksum sums up what an export leaves out: a container's items from first on, and all
// that they lead to. So a change is noticed even where it cannot be shown.
func (x *exporter) checksum(c container, first int) uint64 {
	if x.summed == nil {
		x.summed = map[*goja.Object]int{}
	}
	var sum value.Hash
	pending := x.sumItems(&sum, &c, first)
	for ; len(pending) > 0; pending = pending[1:] {
		if inner, single := x.open(pending[0], value.Value{}); inner.source == nil {
			sum.Value(single)
		} else {
			pending = append(pending, x.sumItems(&sum, &inner, 0)...)
		}
	}
	return uint64(sum)
}

// sumItems adds a number for each object among the items, and returns those that are new.
func (x *exporter) sumItems(sum *value.Hash, c *container, first int) (met []*goja.Object) {
	sum.Text(c.class)
	sum.Word(uint64(c.count))
	for _, name := range c.names {
		sum.Text(name)
	}
	if peek.Into(c.source).Kind() == peek.BufferView {
		sum.Word(sumNumbers(c.source, first))
		return nil
	}
	for i := first; i < c.count; i++ {
		item, _ := x.item(c, i)
		object := Bare(item)
		if object == nil {
			sum.Value(x.primitive(item))
			continue
		}
		if x.summed[object] == 0 {
			x.summed[object], met = len(x.summed)+1, append(met, object)
		}
		sum.Word(uint64(x.summed[object]))
	}
	return met
}

// sumNumbers is for a typed array, which can have far more items than could be read one by one.
func sumNumbers(array *goja.Object, first int) uint64 {
	const chunk = 1 << 16
	sum, numbers := crc32.NewIEEE(), reflect.ValueOf(array.Export())
	for i := first; i < numbers.Len(); i += chunk {
		_ = binary.Write(sum, binary.LittleEndian, numbers.Slice(i, min(i+chunk, numbers.Len())).Interface()) // Numbers always encode.
	}
	return uint64(sum.Sum32())
}
