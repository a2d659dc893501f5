package mirror

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Objects that lead to each other, such as rooms with their neighbours, have endless paths.
// So each is written out in one place, its home, and all other places refer to that.

// A web has a node for each container within one value.
type web map[*goja.Object]*node

type node struct {
	// The home is the first of the shortest paths: item index of parent, which has that name.
	parent *node
	index  int
	name   string
	depth  int

	children []*node
	// parts counts its own items. Once measured, it counts those of its children too.
	parts    int
	measured bool
}

// weave finds the homes, level by level.
func (x *exporter) weave(root *goja.Object) web {
	w := web{root: {}}
	for pending := []*goja.Object{root}; len(pending) > 0; pending = pending[1:] {
		holder := w[pending[0]]
		c, _ := x.open(pending[0], value.Value{})
		holder.parts = c.count
		for i := range min(c.count, maxListParts) {
			item, _ := x.item(&c, i)
			object := Bare(item)
			if object == nil {
				continue
			}
			if w[object] == nil {
				w[object] = &node{parent: holder, index: i, name: c.nameOf(i), depth: holder.depth + 1}
				pending = append(pending, object)
			}
			holder.children = append(holder.children, w[object])
		}
	}
	return w
}

func (c *container) nameOf(i int) string {
	if c.isList {
		return strconv.Itoa(i)
	}
	return c.names[i]
}

// measure returns the number of parts that a node has when it is written out, or at least more than fewParts.
func (n *node) measure() int {
	if n.measured {
		return n.parts
	}
	parts := n.parts
	n.measured, n.parts = true, math.MaxInt32 // A child that leads back here has no end.
	for _, child := range n.children {
		if parts <= fewParts {
			parts += child.measure()
		}
	}
	n.parts = min(parts, math.MaxInt32)
	return n.parts
}

// reference returns the way to an object's home, if it is not to be written out as item i of holder.
// A small object without a cycle is written out everywhere.
func (w web) reference(holder *goja.Object, i int, object *goja.Object) (_ value.Value, elsewhere bool) {
	from, to := w[holder], w[object]
	if to == nil || to.parent == from && to.index == i || to.measure() <= fewParts {
		return value.Value{}, false
	}
	up, down := 0, []string{}
	for from != to {
		if from.depth > to.depth {
			from, up = from.parent, up+1
		} else {
			to, down = to.parent, append(down, to.name)
		}
	}
	slices.Reverse(down)
	return value.OfReference(up, down), true
}
