package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// An item is one row of the Inspector, not yet formatted.
type item struct {
	role  role
	path  inspect.Path
	depth int
	// label is a heading's text, or a field's name.
	label  string
	value  value.Value
	change *inspect.Change
	// open is set for a value whose fields follow it.
	open bool
	// from is the index at which another page of entities begins.
	from int
	// other is the far end of a link or, in the tree, the entity that this one is listed under.
	// For the row that ends the first few entities, it is the next one.
	other ecs.Entity
	// foldable is set for an entity that has others below it.
	foldable bool
}

type role uint8

const (
	headingRow role = iota
	// A change takes two rows: what changed, and how.
	changeRow
	changeValueRow
	entityRow
	pageRow
	// A resourceRow is for a module variable too.
	resourceRow
	constantsRow
	backRow
	valueRow
	// A link leaves the opened entity, or leads to it. Its path is that of its source's relation.
	linkRow
	// A localRow is a variable of a script's function, or a field of one.
	localRow
)

func fieldKey(path inspect.Path) string {
	return strings.Join(append([]string{path.Name}, path.Fields...), ".")
}

func (it item) isLeaf() bool { return it.role == valueRow && !it.open }

// sameAs finds a row again, however many have come and gone around it.
func (it item) sameAs(other item) bool {
	if it.other != 0 && other.other != 0 && it.other != other.other {
		return false
	}
	return it.role == other.role && it.from == other.from && it.path.Equal(other.path) && (it.role != headingRow || it.label == other.label)
}

// within reports whether a path is another, or leads on from it.
func within(inner, outer inspect.Path) bool {
	inner.Fields = inner.Fields[:min(len(inner.Fields), len(outer.Fields))]
	return inner.Equal(outer)
}

const (
	// pageSize bounds the entities, and maxFields the fields of one value, that are listed at a time.
	pageSize  = 200
	maxFields = 500
	// fewEntities is how many are listed at first, if more would hide the sim's resources and variables.
	fewEntities = 8
)

// overview lists what the last system changed, the entity tree, the resources and the variables.
func (p *Inspector) overview(v *View) []item {
	items := p.items[:0]
	if p.filter == "" {
		items = p.appendLocals(items, v)
	}
	if p.grouping != "" && p.filter == "" {
		return p.appendGroups(append(items, item{label: "Under their targets"}), v.World)
	}
	if v.Turn != nil && p.filter == "" {
		items = appendChanges(items, v)
	}
	var own, engine []item
	for _, name := range v.World.Resources() {
		switch row := (item{role: resourceRow, path: inspect.Path{Name: name}}); {
		case !contains(p.filter, name):
		case name == "Time" || name == "Input" || name == "Rand" || strings.HasPrefix(name, "local:"):
			engine = append(engine, row)
		default:
			own = append(own, row)
		}
	}
	if len(own) > 0 {
		own = slices.Insert(own, 0, item{label: "Resources"})
	}
	own = p.appendVariables(own, v)
	items = append(items, item{label: "Entities"})
	switch {
	case p.filter != "":
		if items = appendMatches(items, v.World, p.filter); len(items) == 1 && len(own)+len(engine) > 0 {
			items = items[:0] // No entity matches, so what does comes first.
		}
	case p.allEntities || len(own) == 0:
		items = p.appendTree(items, v.World)
	default:
		items = append(items, firstFew(p.appendTree(nil, v.World), v.World)...)
	}
	items = append(items, own...)
	if len(engine) > 0 {
		items = append(append(items, item{label: "Built-in resources and locals"}), engine...)
	}
	return items
}

// appendChanges adds what the system, or the row, just stepped over has changed.
func appendChanges(items []item, v *View) []item {
	summary := v.title(v.Turn.System) + " changed"
	if v.Point.Line != nil {
		summary = "the line before changed"
	} else if v.InSystem() {
		summary = fmt.Sprintf("row %d of %s", v.Point.Row, summary)
	}
	switch {
	case len(v.Turn.Changes) == 0:
		summary += " nothing"
	case v.Turn.More:
		summary += " these and more"
	}
	items = append(items, item{label: summary})
	for i := range v.Turn.Changes {
		change := &v.Turn.Changes[i]
		items = append(items, item{role: changeRow, path: change.Path, change: change})
		if change.Kind == inspect.ValueChanged {
			items = append(items, item{role: changeValueRow, path: change.Path, change: change})
		}
	}
	return items
}

// appendTree adds one page of root entities, each with its descendants.
func (p *Inspector) appendTree(items []item, w *inspect.World) []item {
	if p.from > 1 {
		items = append(items, item{role: pageRow, label: "earlier entities", from: max(1, p.from-pageSize)})
	}
	end := len(items) + pageSize
	var add func(e ecs.Entity, depth int)
	add = func(e ecs.Entity, depth int) {
		open := !p.folded[e]
		items = append(items, item{role: entityRow, path: inspect.Path{Entity: e}, depth: depth, open: open, foldable: len(w.Children(e)) > 0})
		for _, child := range w.Children(e) {
			if !open || len(items) >= end+pageSize {
				break
			}
			add(child, depth+1)
		}
	}
	for e := range w.Entities(p.from) {
		if w.Parent(e) != 0 {
			continue
		}
		if len(items) >= end {
			return append(items, item{role: pageRow, label: "more entities", from: int(e.Index())})
		}
		add(e, 0)
	}
	return items
}

// firstFew shortens the tree. Entities without a name, such as the tiles of a level, are the first to be left out.
func firstFew(tree []item, w *inspect.World) []item {
	if len(tree) <= fewEntities+1 {
		return tree
	}
	few := slices.DeleteFunc(slices.Clone(tree), func(it item) bool {
		return it.role != entityRow || w.Name(it.path.Entity) == "" && !it.foldable
	})
	if len(few) == 0 {
		few = tree
	}
	few = few[:min(len(few), fewEntities)]
	next := tree[slices.IndexFunc(tree, func(it item) bool { return !slices.ContainsFunc(few, it.sameAs) })]
	return append(few, item{role: pageRow, label: "more entities", other: next.path.Entity})
}

// appendMatches adds a page of the entities whose id, name or components have the filter in them.
func appendMatches(items []item, w *inspect.World, filter string) []item {
	found := map[ecs.Entity]bool{}
	add := func(e ecs.Entity) bool {
		if e != 0 && !found[e] && len(found) < pageSize {
			found[e] = true
			items = append(items, item{role: entityRow, path: inspect.Path{Entity: e}})
		}
		return len(found) < pageSize
	}
	digits, _, _ := strings.Cut(filter, "v")
	if index, err := strconv.Atoi(digits); err == nil && index > 0 {
		add(w.ByIndex(index))
	}
	for e, name := range w.Names() {
		if contains(filter, name) && !add(e) {
			break
		}
	}
	for _, table := range w.Tables() {
		if contains(filter, table.Components...) {
			for _, e := range table.Entities[:min(len(table.Entities), pageSize)] {
				add(e)
			}
		}
	}
	return items
}

// details lists the open entity's components, or the open resource, field by field.
func (p *Inspector) details(v *View) []item {
	items := append(p.appendLocals(nil, v), item{role: backRow})
	if p.opened.Entity == 0 {
		if value, err := v.World.Read(p.opened); err == nil {
			items = p.appendValue(items, item{role: valueRow, path: p.opened, label: nameOf(p.opened), value: value}, v)
		}
		return items
	}
	items = p.appendLinks(items, v.World)
	names := slices.Clone(v.World.Components(p.opened.Entity))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(ranks[a], ranks[b]) })
	for _, name := range names {
		value, _ := v.World.Get(p.opened.Entity, name)
		items = p.appendValue(items, item{role: valueRow, path: inspect.Path{Entity: p.opened.Entity, Name: name}, label: name, value: value}, v)
	}
	return items
}

// ranks puts Transform before a sim's own components, and the other built-ins, folded, after them.
var ranks = map[string]int{"Transform": -1, "Sprite": 1, "Parent": 2, "Children": 2, "Name": 3, derived: 4}

// derived is the component that the engine works out from Transform in every frame. It
// changes whenever Transform does, so its changes neither unfold it nor attract the cursor.
const derived = "WorldTransform"

// appendValue adds the row of a value and, if that is open, those of its fields.
func (p *Inspector) appendValue(items []item, row item, v *View) []item {
	row.depth, row.open = len(row.path.Fields), row.value.Len() > 0 && p.isOpen(row, v)
	items = append(items, row)
	if !row.open {
		return items
	}
	for i := range min(row.value.Len(), maxFields) {
		name, data := row.value.Item(i)
		field := item{role: row.role, path: row.path, label: cmp.Or(name, number(i)), value: data}
		field.path.Fields = append(slices.Clip(row.path.Fields), field.label)
		items = p.appendValue(items, field, v)
	}
	if hidden := row.value.Len() - maxFields; hidden > 0 {
		items = append(items, item{path: row.path, label: "… " + text.Grouped(hidden) + " more, which print can show"})
	}
	return items
}

// isOpen follows the user's choice. Without one, a local is closed, and so is a built-in that has not just changed.
func (p *Inspector) isOpen(row item, v *View) bool {
	path, key := row.path, fieldKey(row.path)
	if open, chosen := p.unfolded[key]; chosen || row.role == localRow {
		return open
	}
	return len(path.Fields) == 0 && ranks[path.Name] <= 0 || key == "Transform.position" ||
		v.Turn != nil && path.Name != derived && slices.ContainsFunc(v.Turn.Changes, func(c inspect.Change) bool { return within(c.Path, path) })
}
