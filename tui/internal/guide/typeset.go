package guide

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// maxProseWidth is the length of line beyond which prose is hard to read.
const maxProseWidth = 100

// A typesetter lays text out in a column of rows.
type typesetter struct {
	th    *theme.Theme
	width int
	keyOf func(action string) string
	rows  []row
}

func (g *Guide) newTypesetter(th *theme.Theme, width int) *typesetter {
	return &typesetter{th: th, width: min(width, maxProseWidth), keyOf: g.keyOf}
}

// finish returns the rows, without a gap at their end.
func (t *typesetter) finish() []row {
	if last := len(t.rows) - 1; last >= 0 && t.rows[last] == gap {
		return t.rows[:last]
	}
	return t.rows
}

func (t *typesetter) gap() {
	if len(t.rows) > 0 && t.rows[len(t.rows)-1] != gap {
		t.rows = append(t.rows, gap)
	}
}

// block adds the lines of something that lipgloss has rendered.
func (t *typesetter) block(rendered, action string) {
	for line := range strings.SplitSeq(rendered, "\n") {
		t.rows = append(t.rows, row{text: line, action: action})
	}
}

// item adds styled words, which hang from a mark.
func (t *typesetter) item(mark, words, action string) {
	wrapped := text.Paragraph(words, t.width-text.Width(mark))
	t.block(lipgloss.JoinHorizontal(lipgloss.Top, " ", mark, wrapped), action)
}

func (t *typesetter) paragraphs(paragraphs []format.Prose) {
	for _, paragraph := range paragraphs {
		t.gap()
		if paragraph[0].Style == format.Listing {
			t.code(&excerpt{code: paragraph[0].Text})
		} else {
			t.item("", t.styled(paragraph, t.th.Text), "")
		}
	}
}

func (t *typesetter) code(e *excerpt) { t.codeLines(e.highlighted(t.th)) }

// codeLines adds highlighted lines beside a rule. One that is too long goes on in the next row.
func (t *typesetter) codeLines(highlighted []string) {
	rows := source.Wrap(highlighted, max(1, t.width+1)) // Code may use the right margin.
	lines := english.Words(rows, func(r source.Row) string { return r.Text })
	ruled := t.th.Text.Lipgloss().UnsetForeground().
		Border(lipgloss.Border{Left: "▎"}, false, false, false, true).BorderForeground(theme.Lipgloss(t.th.Border.FG))
	t.block(ruled.Render(strings.Join(lines, "\n")), "")
}

// error adds nothing for an empty message.
func (t *typesetter) error(message string) {
	if message != "" {
		t.message(t.th.Error.Lipgloss().PaddingRight(1).Render("✗"), t.th.Error, message, "")
	}
}

// message adds plain text of any number of lines, which hang from a mark. It may quote code.
func (t *typesetter) message(mark string, ink theme.Ink, message, action string) {
	lines := text.WrapMessage(strings.TrimRight(message, "\r\n"), max(1, t.width-text.Width(mark)))
	t.block(lipgloss.JoinHorizontal(lipgloss.Top, " ", mark, strings.Join(english.Words(lines, ink.Render), "\n")), action)
}

func (t *typesetter) hint(label string, hint format.Prose) {
	t.item(t.th.Accent.Lipgloss().PaddingRight(1).Render(label+":"), t.styled(hint, t.th.Text), "hint")
}

func (t *typesetter) styled(prose format.Prose, plain theme.Ink) string {
	var line strings.Builder
	for _, span := range prose {
		switch span.Style {
		case format.Strong:
			line.WriteString(inked(t.th.Title, span.Text))
		case format.Code:
			line.WriteString(inked(t.th.Component, span.Text))
		case format.Key:
			line.WriteString(t.keycap(t.keyOf(span.Text)))
		default:
			line.WriteString(inked(plain, span.Text))
		}
	}
	return line.String()
}

// keycap sets a key apart, since many are punctuation. Its spaces do not break.
func (t *typesetter) keycap(key string) string {
	const space = "\u00a0"
	style := theme.NewInk(t.th.Selected.Over(t.th.Key.Style)).Lipgloss()
	return style.Render(space + strings.ReplaceAll(english.Safe(key), " ", space) + space)
}

// inked makes a user's text safe, and styles it.
func inked(ink theme.Ink, s string) string {
	return ink.Render(english.Safe(strings.ReplaceAll(s, "\t", " ")))
}

// sideBySide joins two columns, of which the left is that wide. Clicks go to the right one.
func sideBySide(left, right []row, leftWidth int) []row {
	column := func(rows []row, width int) string {
		return strings.Join(english.Words(rows, func(r row) string { return text.Truncate(r.text, width) }), "\n")
	}
	padded := lipgloss.PlaceHorizontal(leftWidth, lipgloss.Left, column(left, leftWidth))
	var joined []row
	for i, line := range strings.Split(lipgloss.JoinHorizontal(lipgloss.Top, padded, column(right, maxProseWidth+frameColumns)), "\n") {
		joined = append(joined, row{text: line, actionFrom: leftWidth})
		if i < len(right) {
			joined[i].action = right[i].action
		}
	}
	return joined
}
