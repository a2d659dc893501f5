package mirror

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// Part exports only what some fields lead to, so that following one item of a huge array costs no
// more than that item. It gives up on any but the exact names of ordinary objects and the indices
// of arrays, and on a part with a cycle, which looks different when it is exported alone.
func (m *Mirror) Part(v goja.Value, fields []string) (value.Value, bool) {
	for _, name := range fields {
		holder := Bare(v)
		if holder == nil || !m.hasPlainItem(holder, name) {
			return value.Value{}, false
		}
		v = holder.Get(name)
	}
	x := &m.exporter
	defer x.end()
	part, _ := x.export(v, value.Value{})
	return part, !x.tangled
}

func (m *Mirror) hasPlainItem(holder *goja.Object, name string) bool {
	inside := peek.Into(holder)
	if slices.Contains([]peek.Kind{peek.Ordinary, peek.Function}, inside.Kind()) {
		flags, isData := inside.Flags(name)
		return isData && flags.Enumerable
	}
	index, err := strconv.Atoi(name)
	if err != nil || strconv.Itoa(index) != name || !hasNoGetters(holder) {
		return false
	}
	length := m.lengthOf(holder)
	return index >= 0 && index < min(length, maxListParts) && !isMostlyHoles(holder, length)
}
