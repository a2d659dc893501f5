// Package menu is the screen on which a sim is chosen, beside a live preview.
package menu

import (
	"context"
	"image"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// An Item is one thing to choose.
type Item struct {
	// Group is the heading that it comes under. Items at the top may have none.
	Group             string
	Name, Description string
	// Nested puts it under the item before, as an exercise is under its lesson.
	Nested bool
	// Load returns its sim. It is called off the interface's goroutine. With an error may come a
	// stand-in for a script that does not load, which opens in the editor.
	Load func() (*launch.Run, error)
	// Guide, for a lesson, returns its guide, and Done reports whether it has been finished.
	Guide func() sandbox.Guide
	Done  func() bool
	// Introduction stands above the preview.
	Introduction string
	// Note stands in place of a preview. An earlier run has one, since it may be a run that crashed.
	Note string
}

// BackMsg asks for the sim that was running before.
type BackMsg struct{}

// A Menu is the model of the screen.
type Menu struct {
	// Running names the sim that waits behind the menu, if any.
	Running string
	// AtRisk is set if leaving that sim would lose edits.
	AtRisk bool
	// Problem says why the chosen item did not open.
	Problem string

	ctx         context.Context
	items       []Item
	keys        keymap.Bindings
	theme       *theme.Theme
	cursor      int
	chosen      bool
	showingHelp bool
	preview     *preview
	// rows holds the item of each row of area, or -1.
	rows []int
	area image.Rectangle
	bars panel.Bars
}

// New returns a menu with the cursor on its first item.
func New(ctx context.Context, items []Item, keys keymap.Bindings, th *theme.Theme) *Menu {
	return &Menu{ctx: ctx, items: items, keys: keys, theme: th, bars: panel.Bars{Keys: keys}}
}

// SetItems changes what there is to choose. The cursor stays in its row.
func (m *Menu) SetItems(items []Item) {
	m.items = items
	m.moveTo(m.cursor)
}

// SetTheme changes the colours.
func (m *Menu) SetTheme(th *theme.Theme) { m.theme = th }

// Update takes a message, and returns a command or nil. Call [Menu.Work] after it.
func (m *Menu) Update(msg tea.Msg, now time.Time) tea.Cmd {
	switch msg := msg.(type) {
	case keymap.Stroke:
		return m.act(m.keys.Action(msg, "menu"))
	case keymap.Gesture:
		return m.act(m.gesture(msg))
	default:
		m.preview.update(msg, now)
	}
	return nil
}

func (m *Menu) gesture(g keymap.Gesture) (action string) {
	at := image.Pt(g.X, g.Y)
	switch {
	case g.WheelY != 0:
		return g.ListAction()
	case g.Kind != ecs.Press:
		return ""
	case m.showingHelp && m.bars.ActionAt(at) == "":
		return "close"
	case !at.In(m.area):
		return m.bars.ActionAt(at)
	case g.Y-m.area.Min.Y >= len(m.rows) || m.rows[g.Y-m.area.Min.Y] < 0:
		return ""
	case m.rows[g.Y-m.area.Min.Y] == m.cursor:
		return "list.choose"
	}
	m.moveTo(m.rows[g.Y-m.area.Min.Y])
	return ""
}

func (m *Menu) act(action string) tea.Cmd {
	const page = 8
	wasShowingHelp := m.showingHelp
	if action != "" {
		m.showingHelp = false
	}
	if wasShowingHelp && (action == "help" || action == "close") {
		return nil
	}
	switch action {
	case "help":
		m.showingHelp = true
	case "list.up", "previous-panel":
		m.moveTo(m.cursor - 1)
	case "list.down", "next-panel":
		m.moveTo(m.cursor + 1)
	case "list.page-up":
		m.moveTo(m.cursor - page)
	case "list.page-down":
		m.moveTo(m.cursor + page)
	case "list.top":
		m.moveTo(0)
	case "list.bottom":
		m.moveTo(len(m.items))
	case "list.choose", "list.expand", "play":
		m.chosen = len(m.items) > 0
	case "close", "menu":
		return func() tea.Msg { return BackMsg{} }
	case "suspend":
		return terminal.Suspend
	case "quit", "quit-now":
		return tea.Quit
	}
	return nil
}

func (m *Menu) moveTo(index int) {
	index = max(0, min(index, len(m.items)-1))
	if index != m.cursor {
		m.cursor, m.Problem = index, ""
		m.StopPreview()
	}
}

// TakeChoice returns the item that the last key or click has chosen, if it has.
func (m *Menu) TakeChoice() (Item, bool) {
	if !m.chosen {
		return Item{}, false
	}
	m.chosen = false
	return m.items[m.cursor], true
}

// StopPreview ends the preview, which starts again when it is next needed.
func (m *Menu) StopPreview() {
	if m.preview != nil {
		m.preview.cancel()
		m.preview = nil
	}
}

// Work returns the preview's next job, or nil.
func (m *Menu) Work(now time.Time) tea.Cmd {
	if m.preview != nil {
		return m.preview.work(now)
	}
	if !m.Animated() {
		return nil
	}
	var open tea.Cmd
	m.preview, open = newPreview(m.ctx, m.items[m.cursor])
	return open
}

// Animated reports whether the screen changes without the user doing anything.
func (m *Menu) Animated() bool { return len(m.items) > 0 && m.items[m.cursor].Note == "" }

// Ready reports whether Draw would show the preview as it is now, or should not wait for it.
func (m *Menu) Ready(now time.Time) bool {
	if m.preview == nil || m.preview.session == nil {
		return true
	}
	_, slow := m.preview.session.Busy(now)
	return slow || m.preview.session.Idle()
}
