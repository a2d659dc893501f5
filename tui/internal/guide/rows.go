package guide

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A row is one styled line of a page, with the action of a click on it. The zero
// row is a gap, which is left out where room is short.
type row struct{ text, action string }

// A typesetter lays a page out in rows.
type typesetter struct {
	*Guide
	th    *theme.Theme
	width int
	// attempt is the state to show, which need not be the present one.
	attempt *lessons.Attempt
	rows    []row
}

// widest is the length of line beyond which prose is hard to read.
const widest = 100

func (g *Guide) typeset(attempt *lessons.Attempt, th *theme.Theme, width int) []row {
	t := typesetter{Guide: g, th: th, width: min(width, widest), attempt: attempt}
	if g.broken != nil {
		t.error(g.broken.Error())
		return t.rows
	}
	paragraphs := g.page().Text
	if attempt.Passed() && g.page().Then != nil {
		paragraphs = []lessons.Prose{g.page().Then}
	}
	for _, paragraph := range paragraphs {
		if t.gap(); paragraph[0].Style == lessons.Listing {
			t.code(&excerpt{code: paragraph[0].Text})
		} else {
			t.add("", t.styled(paragraph, th.Text), "")
		}
	}
	for i := range g.excerpts {
		t.gap()
		t.code(&g.excerpts[i])
	}
	if t.gap(); g.shownError != "" {
		t.error(g.shownError)
	}
	t.answers()
	t.goals()
	t.advice()
	if last := len(t.rows) - 1; t.rows[last] == (row{}) {
		return t.rows[:last]
	}
	return t.rows
}

func (t *typesetter) gap() {
	if len(t.rows) > 0 && t.rows[len(t.rows)-1] != (row{}) {
		t.rows = append(t.rows, row{})
	}
}

// add wraps styled words, which hang from a mark.
func (t *typesetter) add(mark, words, action string) {
	for _, line := range text.Wrap(words, t.width-text.Width(mark)) {
		t.rows = append(t.rows, row{" " + mark + line, action})
		mark = strings.Repeat(" ", text.Width(mark))
	}
}

// code adds an excerpt. A line that is too long goes on in the next row.
func (t *typesetter) code(e *excerpt) {
	room := max(1, t.width+1) // code may use the right margin
	for _, line := range e.in(t.th) {
		for from := 0; from == 0 || from < text.Width(line); from += room {
			t.rows = append(t.rows, row{text: t.th.Border.Render("▎") + ansi.Cut(line, from, from+room)})
		}
	}
}

func (t *typesetter) error(message string) {
	t.add(t.th.Error.Render("✗ "), inked(t.th.Error, text.Safe(message)), "")
}

// answers lists them until the right one is found, and explains the latest pick.
func (t *typesetter) answers() {
	th, picked := t.th, t.attempt.Picked
	for i, answer := range t.page().Answers {
		latest := len(picked) > 0 && picked[len(picked)-1] == i
		if t.attempt.Passed() && !latest && !answer.Right {
			continue
		}
		digit := strconv.Itoa(i + 1)
		mark, ink := t.keycap(digit), th.Text
		if slices.Contains(picked, i) && answer.Right {
			mark, ink = th.Good.Render(" ✓ "), th.Good
		} else if slices.Contains(picked, i) {
			mark, ink = th.Error.Render(" ✗ "), th.Muted
		}
		words := t.styled(answer.Text, ink)
		if latest {
			words += ink.Render(".") + " " + t.styled(answer.Why, th.Text)
		}
		t.add(mark+" ", words, answerAction+digit)
	}
}

func (t *typesetter) goals() {
	th := t.th
	for i, goal := range t.page().Goals {
		switch words := t.styled(goal.Text, th.Strong); {
		case i < t.attempt.Reached:
			t.add(th.Good.Render("✓ "), t.styled(goal.Text, th.Good), "")
		case i > t.attempt.Reached:
			t.add(th.Muted.Render("○ "), t.styled(goal.Text, th.Muted), "")
		case t.attempt.Held > 0:
			t.add(th.Key.Render("▶ "), words+th.Good.Render(fmt.Sprintf("  %d/%d", t.attempt.Held, goal.Frames)), "")
		default:
			t.add(th.Key.Render("▶ "), words, "")
		}
	}
}

func (t *typesetter) advice() {
	th := t.th
	switch a := t.attempt; {
	case a.Trapped:
		t.add(th.Warning.Render("! "), t.styled(a.Advice, th.Warning), "")
	case a.Trouble != nil:
		cause, _, _ := strings.Cut(a.Trouble.Error(), "\n")
		t.error(fmt.Sprintf("The goal is out of reach: %s. %s undoes an edit, and %s starts again.",
			strings.TrimRight(cause, "."), t.keyOf("undo"), t.keyOf("restart")))
	case a.Advice != nil:
		t.add(th.Accent.Render("Hint: "), t.styled(a.Advice, th.Text), "hint")
	}
}

func (t *typesetter) styled(prose lessons.Prose, plain theme.Ink) string {
	var line strings.Builder
	for _, span := range prose {
		switch words := text.Safe(strings.ReplaceAll(span.Text, "\t", " ")); span.Style {
		case lessons.Strong:
			line.WriteString(inked(t.th.Title, words))
		case lessons.Code:
			line.WriteString(inked(t.th.Component, words))
		case lessons.Key:
			line.WriteString(t.keycap(t.keyOf(words)))
		default:
			line.WriteString(inked(plain, words))
		}
	}
	return line.String()
}

// keycap sets a key apart, since many are punctuation. Its spaces do not break.
func (t *typesetter) keycap(key string) string {
	ink := theme.NewInk(t.th.Selected.Over(t.th.Key.Style))
	return ink.Render("\u00a0" + strings.ReplaceAll(text.Safe(key), " ", "\u00a0") + "\u00a0")
}

// keyOf names the user's key for an action.
func (g *Guide) keyOf(action string) string {
	if key := g.course.launcher.Settings.Keys.Key(action); key != "" {
		return panel.KeyLabel(key)
	}
	return "(no key for " + action + ")"
}

// inked styles each word by itself, so that a style survives the end of a line.
func inked(ink theme.Ink, s string) string {
	words := strings.Split(s, " ")
	for i, word := range words {
		words[i] = ink.Render(word)
	}
	return strings.Join(words, " ")
}
