package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Help lists every action with its keys. Choosing a row does it, so the mouse alone reaches everything.
type Help struct {
	list
	rows []keymap.Binding
}

// NewHelp returns the help, opened at the group of a panel's keys. It leaves out
// actions that the settings have unbound.
func NewHelp(keys keymap.Bindings, focus Name) *Help {
	keys = slices.DeleteFunc(slices.Clone(keys), func(b keymap.Binding) bool { return len(b.Keys) == 0 })
	p := &Help{list: list{cursor: 1}}
	for i, binding := range keys {
		if i == 0 || binding.Group != keys[i-1].Group {
			if focus != WorldName && strings.HasPrefix(binding.Action, string(focus)+".") {
				p.top, p.cursor = len(p.rows), len(p.rows)+1
			}
			p.rows = append(p.rows, keymap.Binding{Group: binding.Group})
		}
		p.rows = append(p.rows, binding)
	}
	return p
}

// Draw lays the help over the middle of c, with some remarks below the keys.
func (p *Help) Draw(c canvas.Canvas, th *theme.Theme, remarks string) {
	c.Restyle(func(canvas.Style) canvas.Style { return th.Border.Style })
	width, height := c.Size()
	boxWidth := min(width, 72)
	inside := th.Frame(c.Sub((width-boxWidth)/2, 0, boxWidth, height), "Help", "", true)
	lines := text.Wrap(remarks, max(1, boxWidth-4))
	inside, below := splitBottom(inside, th, len(lines))
	for y, line := range lines {
		penAt(padded(below), y).put(th.Muted, line)
	}
	p.draw(inside, th, len(p.rows), true, func(pen *pen, i int) {
		row := p.rows[i]
		if row.Action == "" {
			pen.put(th.Title, row.Group)
			return
		}
		pen.skip(1)
		for _, key := range row.Keys {
			pen.skip(1).put(th.Key, KeyLabel(key))
		}
		pen.tab(16).put(th.Text, row.Help)
	})
}

// Act moves the cursor, and returns the action that was chosen, if any.
func (p *Help) Act(action string) string {
	if p.move(action, len(p.rows)); action == "list.choose" {
		return p.rows[p.cursor].Action
	}
	return ""
}

// Click returns the action at a cell. Outside the list, that is "close".
func (p *Help) Click(at image.Point) string {
	if hit, _ := p.click(at, len(p.rows)); hit {
		return p.rows[p.cursor].Action
	}
	return "close"
}
