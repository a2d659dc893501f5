package panel

import (
	"math"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A pen writes one row, from both ends towards the middle. All text is made safe on the way.
type pen struct {
	row canvas.Canvas
	// The cells from x up to end are still free.
	x, end int
}

func penAt(c canvas.Canvas, y int) *pen {
	width, _ := c.Size()
	return &pen{row: c.Sub(0, y, width, 1), end: width}
}

func (p *pen) room() int { return p.end - p.x }

// put writes at the left, and ends in an ellipsis what does not fit.
func (p *pen) put(ink theme.Ink, s string) *pen {
	if p.room() <= 0 {
		return p
	}
	s = english.Safe(s)
	if len(s) > p.room() {
		s = text.Truncate(s, p.room())
	}
	p.x = p.row.Print(p.x, 0, s, ink.Style)
	return p
}

// putWhole is put for what is better left out than cut short.
func (p *pen) putWhole(ink theme.Ink, s string) {
	if text.Width(s) <= p.room() {
		p.put(ink, s)
	}
}

// right writes at the right if that leaves some cells free, and keeps a gap before it.
func (p *pen) right(ink theme.Ink, s string, free int) *pen {
	s = english.Safe(s)
	if start := p.end - text.Width(s); s != "" && start > p.x+free {
		p.row.Print(start, 0, s, ink.Style)
		p.end = start - 1
	}
	return p
}

// bar fills a share of the free cells, to an eighth of a cell. Any share above nothing shows.
func (p *pen) bar(ink theme.Ink, share float64) {
	eighths := int(math.Ceil(8 * float64(max(0, p.room())) * min(1, share)))
	p.put(ink, strings.Repeat("█", eighths/8)+[...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8])
}

func (p *pen) skip(cells int) *pen {
	p.x += cells
	return p
}

// tab goes on to a column, or by one cell if it is there already.
func (p *pen) tab(column int) *pen {
	p.x = max(p.x+1, column)
	return p
}

// value writes a value in the colour of its kind, or as a warning if it is the id of a despawned entity.
func (p *pen) value(v *View, data value.Value) {
	th := v.Theme
	if v.World.Despawned(data.Entity()) {
		p.put(th.Warning, v.World.Show(data))
		return
	}
	ink := th.Muted
	switch data.Kind() {
	case value.Number:
		ink = th.Number
	case value.Text:
		ink = th.String
	case value.Bool:
		ink = th.Keyword
	case value.Entity:
		ink = th.Entity
	}
	p.put(ink, v.World.Show(data))
}

// change writes "old → new".
func (p *pen) change(v *View, before, after value.Value) *pen {
	th := v.Theme
	was, is := before.Contrast(after)
	if v.World.Despawned(before.Entity()) {
		was = before.Entity().String()
	}
	if v.World.Despawned(after.Entity()) {
		is = v.World.Show(after)
	}
	return p.put(th.Old, was).put(th.Muted, " → ").put(th.Changed, is)
}

// padded leaves a column free at each side.
func padded(c canvas.Canvas) canvas.Canvas {
	width, height := c.Size()
	return c.Sub(1, 0, width-2, height)
}

// splitBottom takes some rows off the bottom of c, with a rule above them.
func splitBottom(c canvas.Canvas, th *theme.Theme, rows int) (top, bottom canvas.Canvas) {
	width, height := c.Size()
	if rows <= 0 || height-rows-1 < 3 {
		return c, canvas.Canvas{}
	}
	c.Sub(0, height-rows-1, width, 1).Fill("┄", th.Border.Style)
	return c.Sub(0, 0, width, height-rows-1), c.Sub(0, height-rows, width, rows)
}

// drawEmpty says why a panel is empty.
func drawEmpty(c canvas.Canvas, th *theme.Theme, words string) {
	width, _ := c.Size()
	for y, line := range text.Wrap(words, max(1, width-2)) {
		penAt(c, y).skip(1).put(th.Faint, line)
	}
}
