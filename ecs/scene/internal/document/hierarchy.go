package document

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Link ties a child to its parent, both by their index in Entities.
type Link struct{ Child, Parent int }

const orphan = -1

// A family is the hierarchy while it is being worked out.
type family struct {
	*Document
	parents  []int
	children map[int][]int
}

func newFamily(d *Document) family {
	return family{d, slices.Repeat([]int{orphan}, len(d.Entities)), map[int][]int{}}
}

// link works out the hierarchy. A file may give a link by "parent", by "children"
// or by both, but the two must not contradict each other.
func (d *Document) link() error {
	f := newFamily(d)
	// The lists come first, because they give the order of siblings.
	for parent, e := range d.Entities {
		for item := range e.children.Items() {
			child, err := d.resolve(item, "the child")
			if err == nil {
				err = f.adopt(child, parent, item)
			}
			if err != nil {
				return err
			}
		}
	}
	for child, e := range d.Entities {
		if e.parent.Kind() == value.Null {
			continue
		}
		parent, err := d.resolve(e.parent, "the parent")
		if err == nil {
			err = f.adopt(child, parent, e.parent)
		}
		if err != nil {
			return err
		}
	}
	return f.descend()
}

func (d *Document) resolve(id jsonfile.Node, role string) (int, error) {
	if !slices.Contains(scalar, id.Kind()) {
		return 0, id.Errorf("%s must be given by its id, which is %s, not %s", role, either(scalar), id.Kind())
	}
	i, ok := d.byID[ID(id.Scalar())]
	if !ok {
		return 0, id.Errorf("%s %.40s is not in this file. Give the id of an entity that is", role, id.Scalar())
	}
	return i, nil
}

// sortLinks puts the links in order again after overrides have added some. Of
// several links of one child, the last counts.
func (d *Document) sortLinks() error {
	f, links := newFamily(d), d.Links
	last := make([]int, len(d.Entities))
	for i, link := range links {
		last[link.Child] = i
	}
	for i, link := range links {
		if last[link.Child] == i {
			f.parents[link.Child] = link.Parent
			f.children[link.Parent] = append(f.children[link.Parent], link.Child)
		}
	}
	d.Links = nil
	return f.descend()
}

func (f family) adopt(child, parent int, at jsonfile.Node) error {
	switch other := f.parents[child]; other {
	case orphan:
		f.parents[child], f.children[parent] = parent, append(f.children[parent], child)
	case parent:
	default:
		return at.Errorf(`this makes %s a child of %s, but %s at line %d has it among its "children". An entity has one parent: change either`,
			&f.Entities[child], &f.Entities[parent], &f.Entities[other], f.Entities[other].Node.Source().Line)
	}
	return nil
}

// descend lists the links from the roots down. An entity that it does not reach has a cycle among its ancestors.
func (f family) descend() error {
	ancestors := slices.Repeat([]int{-1}, len(f.Entities))
	var queue []int
	for i, parent := range f.parents {
		if parent == orphan {
			ancestors[i], queue = 0, append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		for _, child := range f.children[parent] {
			ancestors[child] = ancestors[parent] + 1
			if ancestors[child] > MaxAncestors {
				return f.Entities[child].Node.Errorf("%s has more than the limit of %d ancestors. Flatten the hierarchy", &f.Entities[child], MaxAncestors)
			}
			f.Links, queue = append(f.Links, Link{child, parent}), append(queue, child)
		}
	}
	if unreached := slices.Index(ancestors, -1); unreached >= 0 {
		return f.cycleAbove(unreached)
	}
	return nil
}

func (f family) cycleAbove(start int) error {
	for seen := make([]bool, len(f.parents)); !seen[start]; start = f.parents[start] {
		seen[start] = true
	}
	first := &f.Entities[start]
	chain := []string{first.String()}
	for i := f.parents[start]; i != start; i = f.parents[i] {
		if len(chain) == 8 {
			chain = append(chain, "…")
			break
		}
		chain = append(chain, f.Entities[i].String())
	}
	at := first.Node
	if first.parent.Kind() != value.Null {
		at = first.parent
	}
	return at.Errorf("the parents form a cycle: %s → %s. Remove one of these links", strings.Join(chain, " → "), first)
}

// findRoot returns the index of a prefab's root: the entity that "rootEntityId" names,
// or else the only one without a parent.
func (d *Document) findRoot() (int, error) {
	isChild := make([]bool, len(d.Entities))
	for _, link := range d.Links {
		isChild[link.Child] = true
	}
	if d.rootID.Kind() == value.Null {
		if len(d.Entities)-len(d.Links) != 1 {
			return 0, d.Top.Errorf(`"rootEntityId" is missing. A prefab needs it to say which entity is its root`)
		}
		return slices.Index(isChild, false), nil
	}
	root, err := d.resolve(d.rootID, "the root")
	if err == nil && isChild[root] {
		err = d.rootID.Errorf("the root %s has a parent. Name the entity at the top", &d.Entities[root])
	}
	return root, err
}
