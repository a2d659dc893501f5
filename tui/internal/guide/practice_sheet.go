package guide

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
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
	if p.answer != nil {
		return height
	}
	if width != p.width {
		p.width, p.minHeight = width, 0
	}
	rows := p.rows(plainTheme, width-frameColumns, height)
	withGaps, withoutGaps := len(rows)+frameRows, len(dropGaps(rows, 0))+frameRows
	p.minHeight = max(p.minHeight, withoutGaps, min(withGaps, height/2), height/3)
	return min(p.minHeight, max(height/2, height-minWorldRows))
}

func (p *practice) sheet(th *theme.Theme, width, height int, _ bool) sheet {
	all := p.workspace.Exercises()
	s := sheet{
		title:  p.Title,
		note:   p.verdict(th) + th.Muted.Render(fmt.Sprintf("  exercise %d/%d", slices.Index(all, p.Exercise)+1, len(all))),
		prompt: p.guide.button(th, "edit", "edit"),
		rows:   p.rows(th, width, height),
	}
	switch {
	case p.onShow == goalRun:
		s.prompt = p.guide.button(th, "show-goal", "that is the goal; back to yours")
	case p.passes():
		s.prompt = p.guide.button(th, "next-page", p.guide.nextWords())
	}
	// The end of the path says most.
	path := english.Safe(shortPath(p.path()))
	if excess := text.Width(path) - (width - text.Width(s.prompt.text) - 3); excess > 0 {
		path = ansi.TruncateLeft(path, excess+1, "…")
	}
	s.status = th.Muted.Render(" " + path + " ")
	return s
}

func (p *practice) verdict(th *theme.Theme) string {
	passed := 0
	for _, result := range p.results {
		if result.Passed() {
			passed++
		}
	}
	switch {
	case p.testing:
		return th.Muted.Render("testing…")
	case p.loadError != nil:
		return th.Alarm.Lipgloss().Padding(0, 1).Render("does not load")
	case p.passes():
		return th.Playing.Lipgloss().Padding(0, 1).Render("✓ solved")
	}
	return th.Warning.Render(fmt.Sprintf("%d of %d pass", passed, len(p.Tests.Tests)))
}

// rows lists every test if there is room, and else only their marks.
func (p *practice) rows(th *theme.Theme, width, height int) []row {
	if p.answer != nil {
		return p.answerRows(th, width)
	}
	if width+frameColumns >= twoColumnWidth {
		taskWidth := min(76, width*6/11)
		task, tests := p.guide.newTypesetter(th, taskWidth), p.guide.newTypesetter(th, width-taskWidth-3)
		p.setTask(task)
		p.setHint(task)
		p.setTests(tests, true)
		return sideBySide(task.finish(), tests.finish(), taskWidth+3)
	}
	column := func(listAll bool) []row {
		t := p.guide.newTypesetter(th, width)
		p.setTask(t)
		p.setTests(t, listAll)
		p.setHint(t)
		return t.finish()
	}
	if p.onShow == testRun && p.explainedTest() == p.chosen {
		// The debugger needs the room more than the task does.
		t := p.guide.newTypesetter(th, width)
		p.setTests(t, false)
		p.setHint(t)
		return t.finish()
	}
	if rows := column(true); len(dropGaps(rows, 0)) <= height {
		return rows
	}
	return column(false)
}

func (p *practice) setTask(t *typesetter) {
	if !p.passes() || p.Then == nil {
		t.paragraphs(p.Text)
	} else {
		t.paragraphs([]format.Prose{p.Then})
	}
	if folder := p.workspace.ProjectFolder(p.Exercise); folder != "" && p.passes() && p.guide.course.Solved(p.Exercise) {
		t.gap()
		t.item("", "It is yours to keep. Open it with "+inked(t.th.Component, "ecs-sandbox "+shortPath(folder)), "")
	}
	t.gap()
}

func (p *practice) setHint(t *typesetter) {
	if p.hintsShown > 0 {
		t.gap()
		t.hint(fmt.Sprintf("Hint %d/%d", p.hintsShown, len(p.Hints)), p.Hints[p.hintsShown-1])
	}
}

func (p *practice) setTests(t *typesetter, listAll bool) {
	if p.loadError != nil {
		t.error(trace.WithLog(p.loadError))
		return
	}
	explained := p.explainedTest()
	if !listAll && explained < 0 {
		var marks []string
		for i := range p.Tests.Tests {
			marks = append(marks, p.mark(t, i))
		}
		t.item("", strings.Join(marks, " "), "")
	}
	for i, test := range p.Tests.Tests {
		if !listAll && i != explained {
			continue
		}
		ink, action := t.th.Text, testAction+strconv.Itoa(i+1)
		if i == explained {
			ink = t.th.Strong
		}
		t.item(p.mark(t, i)+" ", inked(ink, test.Name), action)
		if i == explained {
			p.setFailure(t, p.results[i], action)
		}
	}
}

// mark returns a test's digit, and how it went.
func (p *practice) mark(t *typesetter, index int) string {
	mark := t.th.Muted.Render("○")
	switch {
	case index >= len(p.results):
	case p.results[index].Passed():
		mark = t.th.Good.Render("✓")
	default:
		mark = t.th.Error.Render("✗")
	}
	return t.keycap(strconv.Itoa(index+1)) + "\u00a0" + mark
}

func (p *practice) setFailure(t *typesetter, result estest.Result, action string) {
	const indent = "  "
	for line := range strings.SplitSeq(result.Failure.Summary, "\n") {
		t.item(indent, inked(t.th.Error, line), action)
	}
	for _, detail := range result.Failure.Details {
		t.item(indent, inked(t.th.Text, detail), action)
	}
	// A test's hint guesses at the cause, so it gives way where the engine has named one.
	if result.Test.Hint != "" && !p.isInScript(result.Failure.Source) {
		t.item(indent+t.th.Accent.Render("→ "), inked(t.th.Accent, result.Test.Hint), action)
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

// shortPath writes a path from the current folder or from the home folder, if it lies below one.
func shortPath(path string) string {
	absolute, _ := filepath.Abs(path) // Where one of these fails, the path stays long.
	current, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	if below, err := filepath.Rel(current, absolute); err == nil && filepath.IsLocal(below) {
		return below
	}
	if below, err := filepath.Rel(home, absolute); err == nil && filepath.IsLocal(below) {
		return filepath.Join("~", below)
	}
	return path
}
