package sandbox

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A prompt takes a line of text in the bottom row: a console line, or a panel's question.
type prompt struct {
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

func newPrompt(question panel.Question) *prompt {
	const longest = 4096
	p := &prompt{Question: question, field: textinput.New(), untouched: question.Text != ""}
	p.field.CharLimit = longest
	p.field.Cursor.SetMode(cursor.CursorStatic)
	p.field.Focus()
	p.set(question.Text)
	return p
}

func (m *Sandbox) consolePrompt() *prompt {
	p := newPrompt(panel.Question{Answer: func(lines string) panel.Request {
		for line := range strings.SplitSeq(lines, lineBreak) {
			if line = strings.TrimSpace(line); line != "" {
				m.history = append(slices.DeleteFunc(m.history, func(old string) bool { return old == line }), line)
				m.session.Exec(line, m.now)
			}
		}
		return panel.Request{}
	}})
	p.console = true
	return p
}

func (p *prompt) set(line string) {
	p.field.SetValue(line)
	p.field.CursorEnd()
}

// lineBreak stands in the field for the end of a pasted line. Nothing runs before Enter.
const lineBreak = "↵"

func (m *Sandbox) paste(pasted string) {
	if m.prompt == nil {
		m.help, m.quitting, m.capturing, m.prompt = nil, false, false, m.consolePrompt()
	}
	between := " "
	if m.prompt.console {
		between = lineBreak
	}
	m.prompt.edit(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.ReplaceAll(strings.Trim(pasted, "\n"), "\n", between)), Paste: true})
}

// typeIn gives the prompt a key. It reports false if that has to wait for the world.
func (m *Sandbox) typeIn(stroke keymap.Stroke) bool {
	switch p := m.prompt; stroke.Name {
	case "esc":
		m.prompt = nil
	case "enter":
		m.prompt = nil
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
	if p.set(p.draft); p.recalled > 0 {
		p.set(history[len(history)-p.recalled])
	}
}

// complete first fills in what all the completions share, and then goes round them.
func (p *prompt) complete(console func(string) []string, forwards bool) {
	typed := p.field.Value()
	if p.untouched = false; len(p.offers) > 1 {
		if p.offered++; !forwards {
			p.offered = max(p.offered, 1) - 2 + len(p.offers)
		}
		p.offered %= len(p.offers)
		p.set(p.offers[p.offered])
		return
	}
	p.offered = -1
	if p.console {
		p.offers = console(typed)
	} else {
		p.offers = choicesFor(typed, p.Choices)
	}
	if shared := sharedStart(p.offers); len(shared) >= len(typed) {
		p.set(shared)
	}
}

// choicesFor completes the last word of a line.
func choicesFor(line string, choices []string) (lines []string) {
	start := strings.LastIndexAny(line, " ,") + 1
	for _, choice := range choices {
		if strings.HasPrefix(strings.ToLower(choice), strings.ToLower(line[start:])) {
			lines = append(lines, line[:start]+choice)
		}
	}
	return lines
}

func sharedStart(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	shared := []rune(lines[0])
	for _, line := range lines {
		for !strings.HasPrefix(line, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	return string(shared)
}

func (p *prompt) draw(c canvas.Canvas, th *theme.Theme) {
	c.Clear()
	width, _ := c.Size()
	label := ":"
	if !p.console {
		label = text.Truncate(text.Safe(p.Label), width*2/3) + " "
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
		c.Print(end+2, 0, "tab completes", th.Faint.Style)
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
		x = c.Print(x, 0, text.Safe(strings.TrimSpace(p.offers[i][cut:])), ink.Style) + 2
	}
}
