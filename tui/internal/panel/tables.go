package panel

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Tables shows how the world is stored: a table for each set of components, with a
// column for each component and a row for each entity.
type Tables struct {
	list
	// opened is the components of the table that lists all its rows, joined.
	opened string
	// column is the first one shown.
	column int
	// followed is where the selected entity was at the last Draw.
	followed string
}

// A grid lays the tables out as lines, without listing them.
type grid struct {
	tables []inspect.Table
	// starts holds each table's first line, and then the number of lines.
	starts []int
	// shown is how many rows of each table have a line.
	shown []int
	// home is the table of the selected entity, or -1, and homeRow its row.
	home, homeRow int
}

const (
	headLines   = 2
	previewRows = 3
)

func signature(components []string) string { return strings.Join(components, " ") }

func (p *Tables) gridOf(v *View) grid {
	g := grid{tables: v.World.Tables(), starts: []int{0}, home: -1}
	selected := v.World.Components(v.Selected)
	for i, table := range g.tables {
		rows := min(len(table.Entities), previewRows)
		if len(table.Entities) > rows && p.opened != "" && signature(table.Components) == p.opened {
			rows = len(table.Entities)
		}
		if v.World.Valid(v.Selected) && slices.Equal(table.Components, selected) {
			g.home, g.homeRow = i, slices.Index(table.Entities, v.Selected)
		}
		g.shown, g.starts = append(g.shown, rows), append(g.starts, g.starts[i]+headLines+rows)
	}
	return g
}

func (g grid) lines() int { return g.starts[len(g.tables)] }

// locate returns a line's table, and its row there, which is negative in the head.
func (g grid) locate(line int) (table, row int) {
	table, _ = slices.BinarySearch(g.starts, line+1)
	table--
	row = line - g.starts[table] - headLines
	if table == g.home && row == g.shown[table]-1 {
		row = max(row, g.homeRow) // the selected entity always has a line
	}
	return table, row
}

// Draw implements [Panel].
func (p *Tables) Draw(c canvas.Canvas, v *View, focused bool) {
	th, g := v.Theme, p.gridOf(v)
	inside := th.Frame(c, "Tables", th.Muted.Render(text.Count(len(g.tables), "archetype", "archetypes")), focused)
	if move := lastMove(v); move != "" {
		var below canvas.Canvas
		inside, below = splitBottom(inside, th, 1)
		penAt(padded(below), 0).put(th.Changed, move)
	}
	if len(g.tables) == 0 {
		drawEmpty(inside, th, "No entities, and so no tables.")
	}
	if g.home >= 0 {
		if home := v.Selected.String() + signature(g.tables[g.home].Components); home != p.followed {
			p.followed, p.top = home, g.starts[g.home]
			p.cursor = p.top + headLines + min(g.homeRow, g.shown[g.home]-1)
		}
	}
	p.draw(inside, th, g.lines(), focused, func(pen *pen, line int) {
		at, row := g.locate(line)
		if table := g.tables[at]; row == -headLines {
			drawTableHead(pen, table, g.shown[at], v)
		} else {
			p.drawCells(pen, table, row, v)
		}
	})
}

func drawTableHead(pen *pen, table inspect.Table, shown int, v *View) {
	th, rows := v.Theme, len(table.Entities)
	pen.right(th.Muted, text.Count(rows, "row", "rows")+" × "+byteSize(table.RowBytes), 12)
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
func (p *Tables) drawCells(pen *pen, table inspect.Table, row int, v *View) {
	const cellWidth = 14
	th, ink := v.Theme, v.Theme.Entity
	if row < 0 {
		pen.skip(2).put(th.Faint, "entity")
	} else {
		e := table.Entities[row]
		if v.Turn != nil && v.Turn.Touched(e) {
			ink = th.Changed
		}
		if e == v.Selected {
			pen.put(th.Accent, "▶")
		}
		pen.x = 2
		pen.put(ink, text.Truncate(text.Safe(v.World.Label(e)), cellWidth))
	}
	columns := ranked(table.Components)
	for i, name := range columns[min(p.column, len(columns)):] {
		if pen.tab(2+cellWidth+i*(cellWidth+2)).room() < 6 {
			return
		}
		pen.put(th.Border, "│")
		if row < 0 {
			pen.put(th.Component, text.Truncate(text.Safe(name), cellWidth))
		} else {
			value, _ := v.World.Get(table.Entities[row], name)
			pen.put(th.Muted, text.Truncate(text.Safe(cellText(value, 2)), cellWidth))
		}
	}
}

// cellText writes a value without the names of its fields, and only as much as a cell could hold.
func cellText(value inspect.Value, depth int) string {
	if value.Kind() != inspect.Object && value.Kind() != inspect.List {
		return value.String()
	}
	if value.Len() == 0 || depth == 0 {
		return "·"
	}
	var parts []string
	for i := range min(value.Len(), 4) {
		_, field := value.Item(i)
		parts = append(parts, cellText(field, depth-1))
		if field.Len() > 0 && i < value.Len()-1 {
			return strings.Join(parts, " ") + " …"
		}
	}
	return strings.Join(parts, " ")
}

// lastMove tells of the latest entity to change tables in this frame.
func lastMove(v *View) string {
	for _, note := range slices.Backward(v.Notes) {
		switch {
		case note.At.Frame < v.World.Position().Frame || v.PlayingFrames:
			return ""
		case note.More > 0:
		case note.Kind == inspect.Inserted:
			return note.Text + " moved to the table with " + note.Subject + ", by " + note.System
		case note.Kind == inspect.Removed:
			return note.Text + " moved to the table without " + note.Subject + ", by " + note.System
		}
	}
	return ""
}

// Act implements [Panel].
func (p *Tables) Act(action string, v *View) Request {
	g := p.gridOf(v)
	if p.move(action, g.lines()) || len(g.tables) == 0 {
		return Request{}
	}
	at, row := g.locate(p.cursor)
	switch table := g.tables[at]; {
	case action == "list.expand":
		p.column = min(p.column+1, max(0, len(table.Components)-1))
	case action == "list.collapse":
		p.column = max(0, p.column-1)
	case action != "list.choose":
	case row >= 0:
		return reveal(table.Entities[row])
	case p.opened == signature(table.Components):
		p.opened = ""
	default:
		p.opened = signature(table.Components)
		p.cursor = p.gridOf(v).starts[at]
	}
	return Request{}
}

func reveal(e ecs.Entity) Request { return Request{Reveal: &inspect.Path{Entity: e}} }

// Click implements [Panel].
func (p *Tables) Click(at image.Point, v *View) Request {
	if hit, _ := p.click(at, p.gridOf(v).lines()); hit {
		return p.Act("list.choose", v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Tables) Hints() []Hint {
	return []Hint{{"list.choose", "all rows, or select"}, {"list.expand", "more columns"}, {"maximise", "fill screen"}}
}
