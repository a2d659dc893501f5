package sandbox

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A prompt is a layer that takes a line of text in the bottom row: a console line, or a panel's question.
type prompt struct {
	sandbox *Sandbox
	panel.Question
	field textinput.Model
	// untouched is set while the field holds the suggested answer, which typing replaces.
	untouched bool
	console   bool
	// recalled counts how far back in the console's history the line is from, and draft is what was being typed.
	recalled int
	draft    string
	// offers are the completions that Tab goes round, and offered the one in the field, or -1.
	offers  []string
	offered int
}

func newPrompt(m *Sandbox, question panel.Question) *prompt {
	const maxLength = 4096
	p := &prompt{sandbox: m, Question: question, field: textinput.New(), untouched: question.Text != ""}
	p.field.CharLimit = maxLength
	p.field.Cursor.SetMode(cursor.CursorStatic)
	p.field.Focus()
	p.set(question.Text)
	return p
}

func openConsole(m *Sandbox) {
	p := newPrompt(m, panel.Question{Answer: func(lines string) panel.Request {
		for line := range strings.SplitSeq(lines, lineBreak) {
			line = strings.TrimSpace(line)
			if line != "" {
				m.history = append(slices.DeleteFunc(m.history, func(old string) bool { return old == line }), line)
				m.session.Exec(line, m.now)
			}
		}
		return panel.Request{}
	}})
	p.console = true
	m.layers.push(p)
}

func (p *prompt) set(line string) {
	p.field.SetValue(line)
	p.field.CursorEnd()
}

// lineBreak stands in the field for the end of a pasted line. Nothing runs before Enter.
const lineBreak = "↵"

// paste puts text in the editor or the prompt that has the keys, or else in the console's.
func paste(m *Sandbox, pasted string) {
	if _, isEditing := m.layers.top().(editingLayer); isEditing {
		m.code.editor.Paste(pasted)
		m.tellEditorsNews()
		return
	}
	if _, open := m.layers.top().(*prompt); !open {
		m.layers.closeAll()
		openConsole(m)
	}
	p, between := m.layers.top().(*prompt), " "
	if p.console {
		between = lineBreak
	}
	p.edit(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.ReplaceAll(strings.Trim(pasted, "\n"), "\n", between)), Paste: true})
}

func (p *prompt) action(stroke keymap.Stroke) string { return p.sandbox.keys.Action(stroke, "prompt") }

func (p *prompt) press(stroke keymap.Stroke, action string) bool {
	m := p.sandbox
	if action == "suspend" {
		return m.layers.panels().act(action)
	}
	switch stroke.Name {
	case "esc":
		m.layers.pop()
	case "enter":
		m.layers.pop()
		m.carryOut(p.Answer(p.field.Value()))
	case "up":
		p.recall(m.history, 1)
	case "down":
		p.recall(m.history, -1)
	case "tab", "shift+tab":
		if p.console && !m.session.CaughtUp() {
			return false
		}
		p.complete(m.session.Complete, stroke.Name == "tab")
	default:
		if key, ok := terminal.TeaKey(stroke); ok {
			p.edit(key)
		}
	}
	return true
}

// click closes the prompt and goes on to the panels. The wheel leaves it open.
func (p *prompt) click(g keymap.Gesture) bool {
	if g.Kind != ecs.Scroll {
		p.sandbox.layers.pop()
	}
	if p.sandbox.code.isEditing {
		return editingLayer{p.sandbox}.click(g)
	}
	return p.sandbox.layers.panels().click(g)
}

func (p *prompt) edit(key tea.KeyMsg) {
	if p.untouched && key.Type == tea.KeyRunes {
		p.set("")
	}
	p.untouched, p.offers = false, nil
	p.field, _ = p.field.Update(key)
}

func (p *prompt) recall(history []string, by int) {
	if !p.console {
		return
	}
	if p.recalled == 0 {
		p.draft = p.field.Value()
	}
	p.recalled, p.offers = max(0, min(p.recalled+by, len(history))), nil
	p.set(p.draft)
	if p.recalled > 0 {
		p.set(history[len(history)-p.recalled])
	}
}

func (p *prompt) hints() []panel.Hint { return nil }

// draw takes the bottom row even in a window that is too low for hints.
func (p *prompt) draw(whole canvas.Canvas, screen regions) {
	th := p.sandbox.workspace.theme
	width, height := whole.Size()
	if len(p.offers) > 1 {
		p.drawOffers(screen.status, th)
	}
	p.drawField(whole.Sub(0, height-1, width, 1), th)
}

func (p *prompt) drawField(c canvas.Canvas, th *theme.Theme) {
	c.Clear()
	width, _ := c.Size()
	label := ":"
	if !p.console {
		label = text.Truncate(english.Safe(p.Label), width*2/3) + " "
	}
	x := c.Print(1, 0, label, th.Title.Style)
	ink := th.Text
	if p.untouched {
		ink = th.Selected
	}
	line, at := []rune(p.field.Value()), p.field.Position()
	start := max(0, at-width)
	for start < at && text.Width(string(line[start:at])) > width-x-2 {
		start++
	}
	caret := c.Print(x, 0, string(line[start:at]), ink.Style)
	end := c.Print(caret, 0, string(line[at:]), ink.Style)
	c.Sub(caret, 0, 1, 1).Restyle(func(style canvas.Style) canvas.Style { return style.With(canvas.Reverse) })
	switch {
	case len(line) > 0:
	case p.console:
		c.Print(end+2, 0, "help lists the commands · tab completes · ↑ recalls", th.Faint.Style)
	case len(p.Choices) > 0:
		c.Print(end+2, 0, english.Safe("tab completes: "+strings.Join(p.Choices, " ")), th.Faint.Style)
	}
}

// drawOffers lists the last words of the completions in one row.
func (p *prompt) drawOffers(c canvas.Canvas, th *theme.Theme) {
	c.Clear()
	cut, x := strings.LastIndexAny(sharedStart(p.offers), " .,(")+1, 1
	for i := max(0, p.offered-2); i < len(p.offers); i++ {
		ink := th.Muted
		if i == p.offered {
			ink = th.Selected
		}
		x = c.Print(x, 0, english.Safe(strings.TrimSpace(p.offers[i][cut:])), ink.Style) + 2
	}
}
