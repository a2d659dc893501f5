package panel

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Inspector shows the entity tree and the resources, or one of them in full.
type Inspector struct {
	list
	// opened is the entity or resource shown in full, and zero for the overview.
	opened   inspect.Path
	selected ecs.Entity
	// current is the row under the cursor.
	current  item
	filter   string
	from     int
	folded   map[ecs.Entity]bool
	unfolded map[string]bool
	items    []item
	visible  []inspect.Path
	// large holds the resources that are slow to read, as they were in one period of play.
	large       map[string]inspect.Value
	largePeriod int
}

// NewInspector returns an Inspector that shows the overview.
func NewInspector() *Inspector {
	return &Inspector{folded: map[ecs.Entity]bool{}, unfolded: map[string]bool{}, large: map[string]inspect.Value{}}
}

// Selected returns the entity that the user has picked, or zero.
func (p *Inspector) Selected() ecs.Entity { return p.selected }

// Visible returns the values that the last Draw showed, so that their writers can be looked up.
func (p *Inspector) Visible() []inspect.Path { return p.visible }

// Reveal opens a path's entity or resource, with the cursor on its value. The zero
// path goes back to the overview.
func (p *Inspector) Reveal(path inspect.Path) {
	p.selected, p.opened = path.Entity, inspect.Path{Entity: path.Entity}
	if path.Entity == 0 {
		p.opened.Name = path.Name
	}
	for depth := range path.Fields {
		p.unfolded[fieldKey(inspect.Path{Name: path.Name, Fields: path.Fields[:depth]})] = true
	}
	p.current, p.list = item{role: valueRow, path: path}, list{cursor: 1, area: p.area}
}

func (p *Inspector) inDetail() bool { return p.opened.Entity != 0 || p.opened.Name != "" }

// listRows lists the rows, and puts the cursor back on the one that it was on.
func (p *Inspector) listRows(v *View) []item {
	if p.inDetail() {
		p.items = p.details(v)
	} else {
		p.items = p.overview(v)
	}
	if at := slices.IndexFunc(p.items, p.current.sameAs); at >= 0 {
		p.cursor = at
	}
	p.cursor = min(p.cursor, len(p.items)-1)
	return p.items
}

// Draw implements [Panel].
func (p *Inspector) Draw(c canvas.Canvas, v *View, focused bool) {
	th, items := v.Theme, p.listRows(v)
	title, note := "Inspector", ""
	switch {
	case p.opened.Entity != 0:
		title += ": " + v.World.Label(p.opened.Entity)
	case p.inDetail():
		title += ": " + p.opened.Name
	case p.filter != "":
		note = th.Accent.Render("/" + text.Safe(p.filter))
	}
	inside := th.Frame(c, text.Safe(title), note, focused)
	if _, height := inside.Size(); height == 1 && !focused && !p.inDetail() {
		p.visible, p.area = nil, image.Rectangle{}
		penAt(padded(inside), 0).put(th.Faint, "click an entity, or press "+v.Keys.Key("world.select"))
		return
	}
	if focused && p.inDetail() {
		var below canvas.Canvas
		inside, below = splitBottom(inside, th, 1)
		drawWriter(penAt(padded(below), 0), items[p.cursor], v)
	}
	if !focused {
		p.followChanges(items, v)
	}
	p.visible = nil
	drawRow := func(pen *pen, i int) { p.drawItem(pen, items[i], v) }
	if first := slices.IndexFunc(items, item.isLeaf); !focused && p.inDetail() && p.cursor <= 1 && first > 0 {
		// Until the cursor has been moved, a low panel spends its rows on values and not on their headings.
		_, height := inside.Size()
		p.top = min(first, max(0, first+2-height))
		p.window(inside, th, len(items), drawRow)
		return
	}
	p.draw(inside, th, len(items), focused, drawRow)
}

// followChanges takes the cursor to what the system just stepped over has changed,
// unless it is on such a value already.
func (p *Inspector) followChanges(items []item, v *View) {
	changed := func(it item) bool { return changeOf(it, v) != nil && (it.role != valueRow || it.path.Name != derived) }
	if v.Turn == nil || p.inDetail() && changed(items[p.cursor]) {
		return
	}
	if at := slices.IndexFunc(items, changed); at >= 0 {
		p.cursor, p.current = at, items[at]
	} else if !p.inDetail() {
		p.cursor, p.current = 0, item{}
	}
}

// changeOf returns how the system just stepped over changed a row's value, if it did.
func changeOf(it item, v *View) *inspect.Change {
	if it.change != nil || it.role != valueRow || it.open || v.Turn == nil {
		return it.change
	}
	if old, err := v.Turn.Before.Read(it.path); err == nil {
		if now, err := v.Turn.After.Read(it.path); err == nil && !old.Equal(now) && now.Equal(it.value) {
			return &inspect.Change{Path: it.path, Old: old, New: now}
		}
	}
	return nil
}

func (p *Inspector) drawItem(pen *pen, it item, v *View) {
	th := v.Theme
	switch it.role {
	case headingRow:
		if it.label == "Entities" {
			pen.right(th.Faint, text.Grouped(v.World.Count()), 8)
		}
		pen.put(th.Strong, it.label)
	case changeRow:
		drawChange(pen.skip(1), *it.change, v)
	case changeValueRow:
		pen.skip(3).change(th, it.change.Old, it.change.New)
	case entityRow:
		p.drawEntity(pen, it, v)
	case pageRow:
		pen.skip(2).put(th.Accent, "… "+it.label)
	case resourceRow:
		pen.skip(2).put(th.Resource, it.path.Name).skip(1).value(th, p.preview(it.path, v))
	case backRow:
		if p.opened.Entity != 0 && !v.World.Valid(p.opened.Entity) {
			pen.put(th.Warning, "◂ not alive at this position")
		} else {
			pen.put(th.Faint, "◂ entities and resources")
		}
	case valueRow:
		p.drawValue(pen, it, v)
	}
}

// preview reads a resource. While playing, a large one is read only once a second.
func (p *Inspector) preview(path inspect.Path, v *View) inspect.Value {
	const frames, manyItems = 60, 100
	if period := v.World.Position().Frame / frames; !v.PlayingFrames || period != p.largePeriod {
		clear(p.large)
		p.largePeriod = period
	}
	value, known := p.large[path.Name]
	if !known {
		value, _ = v.World.Read(path)
	}
	for _, field := range value.All() {
		if max(value.Len(), field.Len()) > manyItems {
			p.large[path.Name] = value
			break
		}
	}
	return value
}

func drawChange(pen *pen, change inspect.Change, v *View) {
	th, world := v.Theme, v.Turn.After
	switch change.Kind {
	case inspect.EntitySpawned, inspect.ComponentInserted:
		pen.put(th.Good, "+ ")
	case inspect.EntityDespawned, inspect.ComponentRemoved:
		pen.put(th.Warning, "- ")
		world = v.Turn.Before
	}
	field, ink := fieldKey(change.Path), th.Resource
	if e := change.Path.Entity; e != 0 {
		// The end of a path says more than its beginning.
		label := world.Label(e)
		if name := world.Name(e); name != "" && len(label)+len(field) >= pen.room() {
			label = name
		}
		pen.put(th.Entity, text.Truncate(text.Safe(label), max(6, pen.room()-len(field)-1))).skip(1)
		ink = th.Component
	}
	pen.put(ink, field)
}

func foldMark(open, foldable bool) string {
	switch {
	case !foldable:
		return "  "
	case open:
		return "▾ "
	}
	return "▸ "
}

func (p *Inspector) drawEntity(pen *pen, it item, v *View) {
	th, e := v.Theme, it.path.Entity
	ink := th.Entity
	if v.Turn != nil && v.Turn.Touched(e) {
		ink = th.Changed
	}
	pen.skip(min(2*it.depth, pen.room()/2)).put(th.Faint, foldMark(it.open, len(v.World.Children(e)) > 0))
	if name := v.World.Name(e); name != "" {
		pen.put(ink, name).skip(1).put(th.Muted, e.String())
	} else {
		pen.put(ink, e.String())
	}
	own := slices.DeleteFunc(slices.Clone(v.World.Components(e)), func(name string) bool { return ranks[name] != 0 })
	pen.skip(2).put(th.Faint, strings.Join(own, " "))
}

func (p *Inspector) drawValue(pen *pen, it item, v *View) {
	th, ink := v.Theme, v.Theme.Text
	switch {
	case it.depth > 0:
	case it.path.Entity == 0:
		ink = th.Resource
	default:
		ink = th.Component
	}
	pen.skip(min(it.depth, 8)).put(th.Faint, foldMark(it.open, it.value.Len() > 0)).put(ink, it.label)
	if it.open {
		return
	}
	if it.depth == 0 && it.value.Kind() == inspect.Object && it.value.Len() == 0 {
		pen.skip(1).put(th.Faint, "tag")
		return
	}
	p.visible = append(p.visible, it.path)
	write, written := v.WriteOf(it.path)
	change := changeOf(it, v)
	if change == nil && written && v.Turn == nil && write.At.Frame == v.World.Position().Frame && write.Old.Kind() != inspect.Null {
		change = &inspect.Change{Old: write.Old, New: write.New}
	}
	pen.tab(min(13, pen.end/4))
	switch {
	case change == nil:
		if written && it.value.Len() == 0 {
			pen.right(th.Faint, write.By, len(it.value.String()))
		}
		pen.value(th, it.value)
	case it.value.Len() > 0:
		pen.put(th.Changed, "* "+it.value.String())
	default:
		pen.change(th, change.Old, change.New).right(th.Faint, write.By, 0)
	}
}

func drawWriter(pen *pen, it item, v *View) {
	th := v.Theme
	write, written := v.WriteOf(it.path)
	switch {
	case it.role != valueRow || it.open:
	case v.Playing:
		pen.put(th.Faint, "pause to see who wrote it")
	case written:
		drawWrite(pen, write, v)
	default:
		pen.put(th.Faint, fmt.Sprintf("no recent write; %s looks further", v.Keys.Key("inspector.why")))
	}
}

func drawWrite(pen *pen, write debug.Write, v *View) {
	th := v.Theme
	pen.put(th.Muted, "written by ").put(th.System, write.By).put(th.Muted, ", frame "+number(write.At.Frame))
	if write.Old.Kind() != inspect.Null {
		pen.putWhole(th.Faint, ", was "+write.Old.String())
	}
}
