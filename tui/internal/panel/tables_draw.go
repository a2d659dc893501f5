package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func drawTableHead(pen *pen, table inspect.Table, shown int, v *View) {
	th, rows := v.Theme, len(table.Entities)
	pen.right(th.Muted, text.Count(rows, "row")+" × "+text.Bytes(table.RowBytes), 12)
	pen.put(th.Faint, foldMark(shown == rows, true)).put(th.Strong, cmp.Or(strings.Join(ranked(table.Components), " + "), "no components"))
}

// ranked puts a sim's own components first, since they tell tables apart.
func ranked(components []string) []string {
	return slices.SortedStableFunc(slices.Values(components), func(a, b string) int {
		rank := func(name string) int { return max(2*ranks[name], -ranks[name]) }
		return cmp.Compare(rank(a), rank(b))
	})
}

// drawCells draws a row of a table, or the names of its columns for row -1.
func (p *Tables) drawCells(pen *pen, table inspect.Table, row int, used []string, v *View) {
	const slim, narrow, wide = 9, 14, 20
	usual := narrow
	if pen.room() < 3*(narrow+2) {
		usual = slim // One column alone would not look like a table.
	}
	th, ink := v.Theme, v.Theme.Entity
	if row < 0 {
		pen.skip(2).put(th.Faint, "entity")
	} else {
		e := table.Entities[row]
		if v.Turn != nil && v.Turn.Touched(e) {
			ink = th.Changed
		}
		if v.inHand(e) {
			pen.put(th.Key, "»")
		} else if e == v.Selected {
			pen.put(th.Accent, "▶")
		}
		pen.x = 2
		pen.put(ink, labelWithin(narrow-1, e, v.World))
	}
	columns, x := columnsOf(table, used), 2+narrow
	for _, name := range columns[min(p.column, len(columns)):] {
		width, nameInk, valueInk := usual, th.Component, th.Muted
		if slices.Contains(used, name) {
			width, valueInk = wide, th.Text
		} else if v.InSystem() {
			nameInk, valueInk = th.Faint, th.Faint
		}
		if pen.tab(x).room() < 6 {
			return
		}
		x += width + 2
		pen.put(th.Border, "│")
		if row < 0 {
			pen.put(nameInk, text.Truncate(english.Safe(name), width))
			continue
		}
		e := table.Entities[row]
		value, _ := v.World.Get(e, name)
		cell := cellText(value, 2)
		if v.inHand(e) && v.Turn != nil {
			if old, had := v.Turn.Before.Get(e, name); had && !old.Equal(value) {
				cell, valueInk = "*"+cell, th.Changed
			}
		}
		pen.put(valueInk, text.Truncate(english.Safe(cell), width))
	}
}

// labelWithin shortens an entity's name and never its id, which tells the rows apart.
func labelWithin(width int, e ecs.Entity, w *inspect.World) string {
	label, id := english.Safe(w.Label(e)), e.String()
	room := width - len(id) - 1
	switch {
	case text.Width(label) <= width:
		return label
	case w.Name(e) == "" || room < 2:
		return text.Truncate(id, width)
	}
	return text.Truncate(english.Safe(w.Name(e)), room) + " " + id
}

// cellText writes a value without the names of its fields, and only as much as a cell could hold.
func cellText(data value.Value, depth int) string {
	if data.Kind() != value.Object && data.Kind() != value.List {
		return data.String()
	}
	if data.Len() == 0 || depth == 0 {
		return "·"
	}
	const mostFields = 8
	var parts []string
	for i := range data.Len() {
		_, field := data.Item(i)
		parts = append(parts, cellText(field, depth-1))
		if (field.Len() > 0 || len(parts) == mostFields) && i < data.Len()-1 {
			return strings.Join(parts, " ") + " …"
		}
	}
	return strings.Join(parts, " ")
}

// describeQueue tells of the commands that wait for the system being stepped by rows.
func describeQueue(v *View) string {
	if len(v.Point.Queued) == 0 {
		return ""
	}
	return fmt.Sprintf("%s %s until %s returns: %s", text.Count(v.Point.QueuedCount, "command"), waitOrWaits(v.Point.QueuedCount),
		v.title(v.Point.System), v.Point.Queued[len(v.Point.Queued)-1].Text)
}

// lastMove tells of the latest entity to change tables in this frame.
func lastMove(v *View) string {
	for _, note := range slices.Backward(v.Notes) {
		switch {
		case note.At.Frame < v.World.Position().Frame || v.PlayingFrames || v.InSystem():
			return ""
		case note.More > 0:
		case note.Kind == trace.Inserted:
			return note.Text + " moved to the table with " + note.Subject + ", by " + v.title(actorOf(&note))
		case note.Kind == trace.Removed:
			return note.Text + " moved to the table without " + note.Subject + ", by " + v.title(actorOf(&note))
		}
	}
	return ""
}
