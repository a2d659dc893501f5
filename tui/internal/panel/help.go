package panel

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Help lists every action with its keys, a page for each group. Choosing a row does
// its action, so the mouse alone reaches everything. The last page is the [ScriptAPI].
type Help struct {
	pages []helpPage
	page  int
	api   ScriptAPI
	// cursor is a row of the page, and top the first row that was drawn.
	cursor, top int
	// box is where the help was drawn, with the pages' names in index and the page's rows in rows.
	box, index, rows image.Rectangle
}

type helpPage struct {
	name     string
	bindings []keymap.Binding
}

// NewHelp returns the help, opened at the page of a panel's keys or, for World, at the
// first. It leaves out actions that the settings have unbound.
func NewHelp(keys keymap.Bindings, focus Name) *Help {
	keys = slices.DeleteFunc(slices.Clone(keys), func(b keymap.Binding) bool { return len(b.Keys) == 0 })
	p := &Help{pages: []helpPage{{name: "Start here"}}}
	for _, action := range keymap.Essentials() {
		if i := slices.IndexFunc(keys, func(b keymap.Binding) bool { return b.Action == action }); i >= 0 {
			p.pages[0].bindings = append(p.pages[0].bindings, keys[i])
		}
	}
	for i, binding := range keys {
		if i == 0 || binding.Group != keys[i-1].Group {
			p.pages = append(p.pages, helpPage{name: binding.Group})
		}
		last := len(p.pages) - 1
		p.pages[last].bindings = append(p.pages[last].bindings, binding)
		if focus != WorldName && strings.HasPrefix(binding.Action, string(focus)+".") {
			p.page = last
		}
	}
	p.pages = append(p.pages, helpPage{name: "Script API"})
	p.api = ScriptAPI{all: script.Reference(), found: script.Reference(), searchKey: KeyLabel(keys.Key("list.filter"))}
	return p
}

// API returns the page of the script API if it is the one on show, or else nil.
func (p *Help) API() *ScriptAPI {
	if p.page == len(p.pages)-1 {
		return &p.api
	}
	return nil
}

// Draw lays the help over the middle of c. The remarks go at the foot of the first page.
func (p *Help) Draw(c canvas.Canvas, th *theme.Theme, remarks string) {
	const maxWidth, maxHeight, minWidthForIndex = 80, 21, 56
	width, height := c.Size()
	style := th.Box()
	inner := image.Pt(max(1, min(width, maxWidth)-style.GetHorizontalFrameSize()), max(1, min(height, maxHeight)-style.GetVerticalFrameSize()))

	var index string
	if width >= minWidthForIndex {
		index = p.renderIndex(th, inner.Y)
	}
	indexWidth := lipgloss.Width(index)
	page := p.renderPage(th, inner.X-indexWidth, inner.Y, remarks)
	box := style.Render(lipgloss.JoinHorizontal(lipgloss.Top, index, page))

	x, y := th.Overlay(c, " Help ", box)

	p.box = c.Sub(x, y, lipgloss.Width(box), lipgloss.Height(box)).Bounds()
	x, y = x+style.GetBorderLeftSize()+style.GetPaddingLeft(), y+style.GetBorderTopSize()
	p.index = c.Sub(x, y, indexWidth, len(p.pages)).Bounds()
	rows := c.Sub(x+indexWidth, y+1, inner.X-indexWidth, inner.Y-1)
	p.rows = rows.Bounds()
	if api := p.API(); api != nil {
		api.draw(rows, th)
	}
}

// renderIndex lists the pages' names in a column.
func (p *Help) renderIndex(th *theme.Theme, height int) string {
	names := make([]string, min(len(p.pages), height))
	for i := range names {
		names[i] = th.Muted.Lipgloss().PaddingLeft(2).Render(p.pages[i].name)
		if i == p.page {
			names[i] = th.Title.Lipgloss().Render("▸ " + p.pages[i].name)
		}
	}
	return th.Text.Lipgloss().Height(height).PaddingRight(1).MarginRight(1).
		Border(lipgloss.NormalBorder(), false, true, false, false).BorderForeground(theme.Lipgloss(th.Border.FG)).
		Render(lipgloss.JoinVertical(lipgloss.Left, names...))
}

// renderPage lists the page's keys under its name, as many as fit around the cursor.
func (p *Help) renderPage(th *theme.Theme, width, height int, remarks string) string {
	const keysWidth = 14
	page := p.pages[p.page]
	lines := []string{text.Spread(th.Strong.Render(page.name), th.Faint.Render(fmt.Sprintf("%d/%d", p.page+1, len(p.pages))), width)}
	p.top = max(0, p.cursor-max(0, height-2))
	for i := p.top; i < len(page.bindings); i++ {
		keyInk, helpInk := th.Key, th.Text
		if i == p.cursor {
			keyInk, helpInk = theme.NewInk(th.Selected.Over(th.Key.Style)), th.Selected
		}
		row := lipgloss.JoinHorizontal(lipgloss.Top,
			keyInk.Lipgloss().PaddingLeft(1).Render(text.Fit(KeyLabels(page.bindings[i].Keys), keysWidth)),
			helpInk.Lipgloss().Render(text.Fit(page.bindings[i].Help, width-keysWidth-1)))
		lines = append(lines, row)
	}
	if p.page == 0 {
		lines = append(lines, th.Muted.Lipgloss().Width(width).MarginTop(1).Render(text.Paragraph(remarks, width)))
	}
	return th.Text.Lipgloss().Height(height).MaxHeight(height).MaxWidth(width).Render(lipgloss.JoinVertical(lipgloss.Left, lines...))
}

// Act moves the cursor, and returns the action that was chosen, if any.
func (p *Help) Act(action string) string {
	if api := p.API(); api != nil && api.move(action, len(api.found)) {
		return ""
	}
	bindings := p.pages[p.page].bindings
	switch action {
	case "list.filter":
		p.turnTo(len(p.pages) - 1)
		p.api.find("")
		p.api.typing = true
	case "list.choose":
		if p.cursor < len(bindings) {
			return bindings[p.cursor].Action
		}
	case "list.down":
		p.cursor++
		if p.cursor >= len(bindings) {
			p.turnTo(p.page + 1)
		}
	case "list.up":
		p.cursor--
		if p.cursor < 0 {
			p.turnTo(p.page - 1)
			p.cursor = max(0, len(p.pages[p.page].bindings)-1)
		}
	case "list.expand", "list.page-down":
		p.turnTo(p.page + 1)
	case "list.collapse", "list.page-up":
		p.turnTo(p.page - 1)
	case "list.top":
		p.turnTo(0)
	case "list.bottom":
		p.turnTo(len(p.pages) - 1)
	}
	return ""
}

// turnTo goes to a page, going round at the ends.
func (p *Help) turnTo(page int) {
	p.page, p.cursor, p.api.typing = (page+len(p.pages))%len(p.pages), 0, false
}

// Click returns the action at a cell, or "". Outside the help, that is "close".
func (p *Help) Click(at image.Point) string {
	bindings, row := p.pages[p.page].bindings, p.top+at.Y-p.rows.Min.Y
	switch {
	case !at.In(p.box):
		return "close"
	case at.In(p.index):
		p.turnTo(at.Y - p.index.Min.Y)
	case p.API() != nil:
		p.api.click(at, len(p.api.found))
	case at.In(p.rows) && row < len(bindings):
		return bindings[row].Action
	}
	return ""
}
