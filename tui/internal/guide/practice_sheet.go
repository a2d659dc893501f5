package guide

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

const (
	// From twoColumnWidth on, the tests stand beside the task and not below it.
	twoColumnWidth = 120
	// minWorldRows is what the learner's sim keeps, even if the task has to scroll.
	minWorldRows = 7
)

func (p *practice) height(width, height int) int {
	switch {
	case p.answer != nil:
		return height
	case p.guide.isBesideCode:
		// The code has more use for a spare row. While the tests run, nothing moves.
		rows, _ := p.rows(plainTheme, width-frameColumns, 0)
		if least := len(dropGaps(rows, 0)) + frameRows; !p.testing || least > p.heightBesideCode {
			p.heightBesideCode = least
		}
		return p.heightBesideCode
	case width != p.width:
		p.width, p.minHeight = width, 0
	}
	rows, _ := p.rows(plainTheme, width-frameColumns, height)
	withGaps, withoutGaps := len(rows)+frameRows, len(dropGaps(rows, 0))+frameRows
	p.minHeight = max(p.minHeight, withoutGaps, min(withGaps, height/2), height/3)
	return min(p.minHeight, max(height/2, height-minWorldRows))
}

func (p *practice) sheet(th *theme.Theme, width, height int, _ bool) sheet {
	all := p.workspace.Exercises()
	rows, detail := p.rows(th, width, height)
	s := sheet{
		title:  p.Title,
		note:   p.verdict(th) + th.Muted.Render(fmt.Sprintf("  exercise %d/%d", slices.Index(all, p.Exercise)+1, len(all))),
		prompt: p.guide.button(th, "edit", "edit"),
		rows:   rows,
	}
	switch {
	case p.guide.isEditing && p.passes():
		s.prompt = p.guide.button(th, "editor.leave", "then "+p.guide.keyOf("next-page")+" goes on")
		s.prompt.action = "next-page"
	case p.guide.isEditing:
		s.prompt = row{}
	case p.onShow == goalRun:
		s.prompt = p.guide.button(th, "show-goal", "that is the goal; back to yours")
	case p.passes():
		s.prompt = p.guide.button(th, "next-page", p.guide.nextWords())
	}
	switch {
	case !p.guide.isBesideCode: // Beside the code, its own title has the path.
		s.status = th.Muted.Render(" " + text.TruncateLeft(english.Safe(text.ShortPath(p.path())), width-text.Width(s.prompt.text)-3) + " ")
	case detail != everyTest:
		s.status = " " + p.marks(p.guide.newTypesetter(th, width)) + " "
		if at := p.explainedTest(); at >= 0 && p.isSaidInCode(detail) {
			s.status += th.Muted.Render(english.Safe(p.nameOfTest(at))) + " "
		}
	}
	return s
}

// rows tells as much of the tests as there is room for.
func (p *practice) rows(th *theme.Theme, width, height int) (rows []row, told detail) {
	if p.answer != nil {
		return p.answerRows(th, width), everyTest
	}
	if width+frameColumns >= twoColumnWidth {
		taskWidth := min(76, width*6/11)
		task, tests := p.guide.newTypesetter(th, taskWidth), p.guide.newTypesetter(th, width-taskWidth-3)
		p.setTask(task)
		p.setHint(task)
		p.setTests(tests, everyTest)
		return sideBySide(task.finish(), tests.finish(), taskWidth+3), everyTest
	}
	if p.onShow == testRun && p.explainedTest() == p.chosen && !p.guide.isBesideCode {
		// The debugger needs the room more than the task does.
		t := p.guide.newTypesetter(th, width)
		p.setTests(t, failureInFull)
		p.setHint(t)
		return t.finish(), failureInFull
	}
	for _, told = range []detail{everyTest, failureInFull, failureInBrief} {
		t := p.guide.newTypesetter(th, width)
		p.setTask(t)
		p.setTests(t, told)
		p.setHint(t)
		if rows = t.finish(); len(dropGaps(rows, 0)) <= height {
			break
		}
	}
	return rows, told
}

func (p *practice) setTask(t *typesetter) {
	if p.passes() && p.guide.isEditing {
		// What follows may name keys, which would only be typed into the code.
		t.item("", inked(t.th.Good, "Solved. Now press ")+t.keycap(t.keyOf("editor.leave"))+inked(t.th.Good, " to leave the editor, so that the other keys work."), "")
	}
	if !p.passes() || p.Then == nil {
		t.paragraphs(p.Text)
	} else {
		t.paragraphs([]format.Prose{p.Then})
	}
	if folder := p.workspace.ProjectFolder(p.Exercise); folder != "" && p.passes() && p.guide.course.Solved(p.Exercise) {
		t.gap()
		t.item("", "A copy is yours to keep. Open it with "+inked(t.th.Component, "ecs-sandbox "+text.ShortPath(folder)), "")
	}
	t.gap()
}

func (p *practice) setHint(t *typesetter) {
	if p.hintsShown > 0 {
		t.gap()
		t.hint(fmt.Sprintf("Hint %d/%d", p.hintsShown, len(p.Hints)), p.Hints[p.hintsShown-1])
	}
}

// answerRows puts the learner's script beside the model answer.
func (p *practice) answerRows(th *theme.Theme, width int) []row {
	half := width / 2
	above, below := sharedEnds(p.code.highlighted(th), p.answer.highlighted(th))
	column := func(heading string, code *excerpt) []row {
		t, lines := p.guide.newTypesetter(th, half-2), code.highlighted(th)
		folded := func(count int) {
			if count > 0 {
				t.item("", inked(th.Muted, "… "+text.Count(count, "line")+" the same in both"), "")
			}
		}
		t.item("", th.Title.Render(heading), "")
		folded(above)
		t.codeLines(lines[above : len(lines)-below])
		folded(below)
		return t.finish()
	}
	return sideBySide(column("Yours", &p.code), column("The model answer", p.answer), half+1)
}

// sharedEnds counts the lines at the top and at the bottom of two scripts that can be folded
// away: those that are the same in both, apart from a few around the difference.
func sharedEnds(a, b []string) (above, below int) {
	const context = 3
	shortest := min(len(a), len(b))
	for above < shortest && a[above] == b[above] {
		above++
	}
	for above+below < shortest && a[len(a)-1-below] == b[len(b)-1-below] {
		below++
	}
	if above == len(a) && above == len(b) {
		return 0, 0 // With no difference to show, there is nothing to make room for.
	}
	return max(0, above-context), max(0, below-context)
}
