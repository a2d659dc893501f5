package guide

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// The other panels keep minPanelRows even if the page has to scroll, and get
// amplePanelRows before the page gets its gaps.
const minPanelRows, amplePanelRows = 6, 11

// A pageSize is how many rows a page takes at its longest, at one width.
type pageSize struct{ width, withoutGaps, withGaps int }

// height leaves room for every hint and explanation, so that the panels do not jump when one appears.
func (l *lesson) height(width, height int) int {
	if l.size.width != width {
		l.size = pageSize{width: width}
		for _, attempt := range l.possibleAttempts() {
			rows := l.typeset(attempt, plainTheme, width-frameColumns)
			l.size.withGaps = max(l.size.withGaps, len(rows)+frameRows)
			l.size.withoutGaps = max(l.size.withoutGaps, len(dropGaps(rows, 0))+frameRows)
		}
	}
	wanted := max(l.size.withoutGaps, min(l.size.withGaps, height-amplePanelRows))
	return min(wanted, max(height/2, height-minPanelRows))
}

// possibleAttempts returns one for each way in which the page can look.
func (l *lesson) possibleAttempts() []*lessons.Attempt {
	page := l.page()
	all := []*lessons.Attempt{l.attempt}
	another := func() *lessons.Attempt {
		all = append(all, l.Attempt(l.index))
		return all[len(all)-1]
	}
	another().Reached = len(page.Goals)
	for i := range page.Answers {
		another().Pick(i)
	}
	for _, hint := range page.Hints {
		another().Advice = hint
	}
	for _, trap := range page.Traps {
		another().Advice = trap.Text
	}
	return all
}

func (l *lesson) sheet(th *theme.Theme, width, _ int, playing bool) sheet {
	return sheet{
		title:        l.page().Heading,
		note:         th.Muted.Render(fmt.Sprintf("%s  %d/%d", english.Safe(l.Title), l.index+1, len(l.Pages))),
		rows:         l.typeset(l.attempt, th, width),
		status:       l.skipOffer(th),
		statusAction: skipAction,
		prompt:       l.prompt(th, playing),
	}
}

// skipOffer is what the frame says about skipping the lesson, if that is allowed.
func (l *lesson) skipOffer(th *theme.Theme) string {
	if l.Skip == "" {
		return ""
	}
	return th.Key.Render(" "+skipKey) + th.Muted.Render(" skip: "+english.Safe(l.Skip)+" ")
}

// prompt is what the frame says about going on.
func (l *lesson) prompt(th *theme.Theme, playing bool) row {
	page := l.page()
	muted := func(words string) row { return row{text: th.Muted.Render(" " + words + " ")} }
	switch {
	case l.mistaken:
		return row{text: th.Paused.Render(" enter  try again "), action: retryAction}
	case l.canGoOn() && l.isLast():
		return l.guide.button(th, "next-page", l.guide.nextWords())
	case l.canGoOn():
		return l.guide.button(th, "next-page", "go on")
	case len(page.Answers) == 2:
		return muted("predict: press 1 or 2")
	case len(page.Answers) > 0:
		return muted(fmt.Sprint("predict: press 1 to ", len(page.Answers)))
	case !playing && page.Goals[l.attempt.Reached].Frames > 0:
		return muted("this goal takes time: " + english.Safe(l.guide.keyOf("play")) + " plays")
	}
	return row{}
}

// button names a key and what it does. A click does the same.
func (g *Guide) button(th *theme.Theme, action, label string) row {
	return row{text: th.Playing.Lipgloss().Padding(0, 1).Render(english.Safe(g.keyOf(action) + "  " + label)), action: action}
}

// A pageSetter lays a page out in the state of an attempt, which need not be the present one.
type pageSetter struct {
	*typesetter
	page    format.Page
	attempt *lessons.Attempt
}

func (l *lesson) typeset(attempt *lessons.Attempt, th *theme.Theme, width int) []row {
	t := pageSetter{l.guide.newTypesetter(th, width), l.page(), attempt}
	if attempt.Passed() && t.page.Then != nil {
		t.paragraphs([]format.Prose{t.page.Then})
	} else {
		t.paragraphs(t.page.Text)
	}
	for i := range l.excerpts {
		t.gap()
		t.code(&l.excerpts[i])
	}
	t.gap()
	t.error(l.shownError)
	t.answers()
	t.goals()
	t.advice()
	if l.loadError != nil {
		t.error(trace.WithLog(l.loadError))
	}
	return t.finish()
}

// answers lists them until the right one is found, and explains the latest pick.
func (t pageSetter) answers() {
	th, picked := t.th, t.attempt.Picked
	for i, answer := range t.page.Answers {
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
			words += ink.Render(answer.Text.FullStop()) + t.styled(answer.Why, th.Text)
		}
		t.item(mark+" ", words, answerAction+digit)
	}
}

func (t pageSetter) goals() {
	th := t.th
	for i, goal := range t.page.Goals {
		switch words := t.styled(goal.Text, th.Strong); {
		case i < t.attempt.Reached:
			t.item(th.Good.Render("✓ "), t.styled(goal.Text, th.Good), "")
		case i > t.attempt.Reached:
			t.item(th.Muted.Render("○ "), t.styled(goal.Text, th.Muted), "")
		case t.attempt.Held > 0:
			t.item(th.Key.Render("▶ "), words+th.Good.Render(fmt.Sprintf("  %d/%d", t.attempt.Held, goal.Frames)), "")
		default:
			t.item(th.Key.Render("▶ "), words, "")
		}
	}
}

func (t pageSetter) advice() {
	th, a := t.th, t.attempt
	// An entity that has gone is lost to the goal. Any other name may yet be written.
	unknown, unwritten := errors.AsType[*inspect.UnknownNameError](a.Trouble)
	unwritten = unwritten && unknown.Kind != "entity"
	switch {
	case a.Trapped:
		t.item(th.Warning.Render("! "), t.styled(a.Advice, th.Warning), "")
	case a.Trouble != nil && !unwritten:
		cause, _, _ := strings.Cut(a.Trouble.Error(), "\n")
		t.error(fmt.Sprintf("The goal cannot be reached: %s. %s undoes an edit, and %s starts again.",
			strings.TrimRight(cause, "."), t.keyOf("undo"), t.keyOf("restart")))
	case a.Advice != nil:
		t.hint("Hint", a.Advice)
	case unwritten:
		t.item("  ", inked(th.Muted, fmt.Sprintf("There is no %s %s yet.", unknown.Kind, unknown.Name)), "")
	}
}
