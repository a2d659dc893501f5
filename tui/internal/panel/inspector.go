package panel

import (
	"fmt"
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// Inspector shows the entity tree and the resources, or one of them in full.
type Inspector struct {
	list
	// opened is the entity or resource shown in full, and zero for the overview.
	opened   inspect.Path
	selected ecs.Entity
	// current is the row under the cursor.
	current item
	filter  string
	// grouping is the relation by which the tree is arranged, or "" for parents and children.
	grouping string
	// allLinks is set once the user has asked for more of the opened entity's links.
	allLinks bool
	// allEntities is set once the user has asked for more than the first few, or has come from one.
	allEntities bool
	from        int
	folded      map[ecs.Entity]bool
	unfolded    map[string]bool
	items       []item
	visible     []inspect.Path
	// large holds the resources that are slow to read, as they were in one period of play.
	large       map[string]value.Value
	largePeriod int
	// plain says of each constant of a script whether it holds just a number or text.
	plain map[string]bool
	// hasRelations is for the hints.
	hasRelations bool
	// wasAtLine is set if the latest picture showed a line's variables.
	wasAtLine bool

	throttle throttle
}

// NewInspector returns an Inspector that shows the overview.
func NewInspector() *Inspector {
	return &Inspector{folded: map[ecs.Entity]bool{}, unfolded: map[string]bool{}, large: map[string]value.Value{}, plain: map[string]bool{}}
}

// Selected returns the entity that the user has picked, or zero.
func (p *Inspector) Selected() ecs.Entity { return p.selected }

// Opened returns the entity that is shown in full, or zero.
func (p *Inspector) Opened() ecs.Entity { return p.opened.Entity }

// Follow gives the selected and the opened entity the ids that they have after a
// reload. One that has no counterpart is let go.
func (p *Inspector) Follow(counterparts map[ecs.Entity]ecs.Entity) {
	p.selected, p.opened.Entity = counterparts[p.selected], counterparts[p.opened.Entity]
	p.current.path.Entity = counterparts[p.current.path.Entity]
	clear(p.folded)
	clear(p.plain)
}

// Visible returns the values that the last Draw showed, so that their writers can be looked up.
func (p *Inspector) Visible() []inspect.Path { return p.visible }

// Reveal opens a path's entity or resource, with the cursor on its value. The zero
// path goes back to the overview.
func (p *Inspector) Reveal(path inspect.Path) {
	p.selected, p.opened, p.allLinks = path.Entity, inspect.Path{Entity: path.Entity}, false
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
	p.throttle.draw(c, v, focused, p.drawAfresh)
}

func (p *Inspector) drawAfresh(c canvas.Canvas, v *View, focused bool) {
	isAtLine := v.Point.Line != nil
	if isAtLine && !p.wasAtLine {
		p.cursor, p.current = 1, item{role: localRow}
	}
	p.wasAtLine = isAtLine
	if v.InSystem() && !focused && (isAtLine || !v.inHand(p.opened.Entity)) {
		p.drawPoint(c, v)
		return
	}
	th, items := v.Theme, p.listRows(v)
	p.hasRelations = len(v.World.Relations()) > 0
	title, note := "Inspector", ""
	switch {
	case p.opened.Entity != 0:
		title += ": " + v.World.Label(p.opened.Entity)
	case p.inDetail():
		title += ": " + nameOf(p.opened)
	case p.filter != "":
		note = th.Accent.Render("/" + english.Safe(p.filter))
	case p.grouping != "":
		note = th.Accent.Render("by " + english.Safe(p.grouping))
	}
	inside := th.Frame(c, english.Safe(title), note, focused)
	if _, height := inside.Size(); height == 1 && !focused && !p.inDetail() {
		p.visible, p.area = nil, image.Rectangle{}
		penAt(padded(inside), 0).put(th.Faint, "click an entity, or press "+v.Keys.Key("world.select"))
		return
	}
	if _, height := inside.Size(); len(items) > height {
		drawComponentNames(c, p.opened.Entity, v)
	}
	if focused && p.inDetail() && items[p.cursor].role != localRow {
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

// drawPoint shows a line's variables, and what the latest row or line has changed, whichever entity is open.
func (p *Inspector) drawPoint(c canvas.Canvas, v *View) {
	inside := padded(v.Theme.Frame(c, "Inspector", "", false))
	p.visible, p.area = nil, image.Rectangle{}
	items := p.appendLocals(nil, v)
	if v.Turn != nil && (v.Point.Line == nil || len(v.Turn.Changes) > 0) {
		items = appendChanges(items, v)
	}
	_, height := inside.Size()
	for y, it := range items[:min(len(items), height)] {
		p.drawItem(penAt(inside, y), it, v)
	}
	if hidden := len(items) - height; hidden > 0 && height > 2 && v.Point.Line != nil {
		last := inside.Sub(0, height-1, inside.Bounds().Dx(), 1)
		last.Fill(" ", canvas.Style{})
		penAt(last, 0).skip(2).put(v.Theme.Faint, fmt.Sprintf("… and %d more", hidden+1))
	}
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
