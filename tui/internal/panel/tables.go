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
	// followed is where the followed entity was at the last Draw.
	followed string
}

// A grid lays the tables out as lines, without listing them.
type grid struct {
	tables []inspect.Table
	// starts holds each table's first line, and then the number of lines.
	starts []int
	// shown is how many rows of each table have a line.
	shown []int
	// followed is the entity in a system's hand, or else the selected one. home is its
	// table, or -1, and homeRow its row.
	followed      ecs.Entity
	home, homeRow int
}

const (
	headLines   = 2
	previewRows = 3
)

func signature(components []string) string { return strings.Join(components, " ") }

func (p *Tables) gridOf(v *View) grid {
	g := grid{tables: v.World.Tables(), starts: []int{0}, followed: v.Selected, home: -1}
	if len(v.Point.Entities) > 0 {
		g.followed = v.Point.Entities[0]
	}
	components := v.World.Components(g.followed)
	for i, table := range g.tables {
		rows := min(len(table.Entities), previewRows)
		if len(table.Entities) > rows && p.opened != "" && signature(table.Components) == p.opened {
			rows = len(table.Entities)
		}
		if v.World.Valid(g.followed) && slices.Equal(table.Components, components) {
			g.home, g.homeRow = i, slices.Index(table.Entities, g.followed)
		}
		if g.home == i && v.InSystem() {
			rows = len(table.Entities)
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
		row = max(row, g.homeRow) // The followed entity always has a line.
	}
	return table, row
}

// Draw implements [Panel].
func (p *Tables) Draw(c canvas.Canvas, v *View, focused bool) {
	th, g := v.Theme, p.gridOf(v)
	inside := th.Frame(c, "Tables", th.Muted.Render(text.Count(len(g.tables), "archetype")), focused)
	if move := cmp.Or(describeQueue(v), lastMove(v)); move != "" {
		var below canvas.Canvas
		inside, below = splitBottom(inside, th, 1)
		penAt(padded(below), 0).put(th.Changed, move)
	}
	if len(g.tables) == 0 {
		drawEmpty(inside, th, "No entities, and so no tables.")
	}
	if g.home >= 0 {
		if home := g.followed.String() + signature(g.tables[g.home].Components); home != p.followed {
			p.followed, p.top = home, g.starts[g.home]
			p.cursor = p.top + headLines + min(g.homeRow, g.shown[g.home]-1)
		}
	}
	used := componentsInUse(v)
	drawLine := func(pen *pen, line int) {
		at, row := g.locate(line)
		if table := g.tables[at]; row == -headLines {
			drawTableHead(pen, table, g.shown[at], v)
		} else {
			p.drawCells(pen, table, row, used, v)
		}
	}
	p.draw(inside, th, g.lines(), focused || v.InSystem(), drawLine)

	// The names of the columns stay in view while a system goes down a long table.
	if _, height := inside.Size(); v.InSystem() && g.home >= 0 && p.top > g.starts[g.home] && height > 2*headLines {
		for y := range headLines {
			pen := penAt(padded(inside), y)
			pen.row.Clear()
			drawLine(pen, g.starts[g.home]+y)
		}
	}
}

// componentsInUse names those that the system being stepped by rows writes, and then those that it reads.
func componentsInUse(v *View) []string {
	system, err := v.World.System(v.Point.System)
	if !v.InSystem() || err != nil {
		return nil
	}
	access := system.Access()
	return slices.Concat(access.Writes.Components, access.Reads.Components)
}

// columnsOf puts the components that are in use first.
func columnsOf(table inspect.Table, used []string) []string {
	rank := func(name string) int { return slices.Index(append(slices.Clip(used), name), name) }
	return slices.SortedStableFunc(slices.Values(ranked(table.Components)), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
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
