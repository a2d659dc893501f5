package panel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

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
		pen.skip(3).change(v, it.change.Old, it.change.New)
	case entityRow:
		p.drawEntity(pen, it, v)
	case pageRow:
		pen.skip(2).put(th.Accent, "… "+it.label)
	case resourceRow:
		pen.skip(2+it.depth).put(th.Resource, nameOf(it.path)).skip(1).value(v, p.preview(it.path, v))
	case constantsRow:
		pen.put(th.Faint, foldMark(it.open, true)+it.label)
	case backRow:
		if p.opened.Entity != 0 && !v.World.Valid(p.opened.Entity) {
			pen.put(th.Warning, "◂ not alive at this position")
		} else {
			pen.put(th.Faint, "◂ entities and resources")
		}
	case valueRow:
		p.drawValue(pen, it, v)
	case linkRow:
		p.drawLink(pen, it, v)
	case localRow:
		drawLocal(pen, it, v)
	}
}

// drawComponentNames writes in the bottom of a frame what an entity is made of, for a panel that is too low to show it all.
func drawComponentNames(frame canvas.Canvas, e ecs.Entity, v *View) {
	if !v.World.Valid(e) {
		return
	}
	width, height := frame.Size()
	names := text.Truncate(english.Safe(strings.Join(ranked(v.World.Components(e)), " ")), width-8)
	penAt(frame.Sub(1, 0, width-2, height), height-1).put(v.Theme.Muted, " has ").put(v.Theme.Component, names+" ")
}

// preview reads a resource. While playing, a large one is read only once a second.
func (p *Inspector) preview(path inspect.Path, v *View) value.Value {
	const frames = 60
	if period := v.World.Position().Frame / frames; !v.PlayingFrames || period != p.largePeriod {
		clear(p.large)
		p.largePeriod = period
	}
	if shown, known := p.large[path.Name]; known {
		return shown
	}
	whole, _ := v.World.Read(path)
	shown := beginning(whole)
	if shown != whole {
		p.large[path.Name] = shown
	}
	return shown
}

// beginning drops the items of long lists that are too far along for any row to show.
func beginning(whole value.Value) value.Value {
	room := 200
	return whole.Rewrite(func(_ string, item value.Value) (value.Value, bool) {
		if room--; room < 0 {
			return item, false
		}
		return beginning(item), true
	})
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
	field, ink := fieldKey(inspect.Path{Name: nameOf(change.Path), Fields: change.Path.Fields}), th.Resource
	if e := change.Path.Entity; e != 0 {
		// The end of a path says more than its beginning.
		label := world.Label(e)
		if name := world.Name(e); name != "" && len(label)+len(field) >= pen.room() {
			label = name
		}
		pen.put(th.Entity, text.Truncate(english.Safe(label), max(6, pen.room()-len(field)-1))).skip(1)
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
	pen.skip(min(2*it.depth, pen.room()/2)).put(th.Faint, foldMark(it.open, it.foldable))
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
		pen.skip(1).put(th.Faint, it.value.Class())
		return
	}
	if it.depth == 0 && it.path.Entity != 0 && it.value.Kind() == value.Object && it.value.Len() == 0 {
		pen.skip(1).put(th.Faint, "tag")
		return
	}
	p.visible = append(p.visible, it.path)
	write, written := v.WriteOf(it.path)
	change := changeOf(it, v)
	if change == nil && written && v.Turn == nil && write.At.Frame == v.World.Position().Frame && write.Old.Kind() != value.Null {
		change = &inspect.Change{Old: write.Old, New: write.New}
	}
	pen.tab(min(13, pen.end/4))
	switch {
	case change == nil:
		if written && it.value.Len() == 0 {
			pen.right(th.Faint, v.title(write.By), len(v.World.Show(it.value)))
		}
		pen.value(v, it.value)
	case it.value.Len() > 0:
		pen.put(th.Changed, "* "+v.World.Show(it.value))
	default:
		pen.change(v, change.Old, change.New).right(th.Faint, v.title(write.By), 0)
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

func drawWrite(pen *pen, write search.Write, v *View) {
	th := v.Theme
	pen.put(th.Muted, "written by ").put(th.System, v.title(write.By)).put(th.Muted, ", frame "+number(write.At.Frame))
	if write.SetOffBy != "" {
		pen.putWhole(th.Muted, ", for "+v.title(write.SetOffBy))
	}
	if write.Old.Kind() != value.Null {
		pen.putWhole(th.Faint, ", was "+write.Old.String())
	}
}
