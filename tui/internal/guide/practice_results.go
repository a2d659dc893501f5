package guide

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// This file says on the sheet how the tests went.

// A detail says how much is told of the tests.
type detail uint8

const (
	everyTest detail = iota
	failureInFull
	failureInBrief
)

// listedTests returns the indices of those that have a digit: the exercise's own, and the first of an earlier step that fails.
func (p *practice) listedTests() (listed []int) {
	for i := range p.Tests.Tests {
		if i < p.OwnTests {
			listed = append(listed, i)
		} else if i < len(p.results) && !p.results[i].Passed() {
			return append(listed, i)
		}
	}
	return listed
}

// explainedTest returns the index of the test whose failure or warning is shown in full, or -1.
func (p *practice) explainedTest() int {
	switch {
	case p.onShow == testRun && p.chosen < len(p.results) && !p.results[p.chosen].Passed():
		return p.chosen
	case !p.isEdited():
		return -1 // The learner knows that the stub fails.
	case p.passes():
		return slices.IndexFunc(p.results, func(r estest.Result) bool { return r.Warning != nil && r.Warning.NamesCause })
	}
	return study.FirstFailure(p.results)
}

// diagnosis returns the first error or warning that the learner's script has led to, at its place there.
func (p *practice) diagnosis() trace.Diagnosis {
	all := []trace.Diagnosis{trace.DiagnosisOf(p.loadError)}
	if at := p.explainedTest(); at >= 0 {
		for _, part := range p.results[at].Parts() {
			all = append(all, part.Diagnosis)
		}
	}
	for _, d := range all {
		if own := d.In(p.files.Entry); own.Text != "" {
			return own
		}
	}
	return trace.Diagnosis{}
}

func (p *practice) verdict(th *theme.Theme) string {
	passed, listed := 0, p.listedTests()
	for _, i := range listed {
		if i < len(p.results) && p.results[i].Passed() {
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
	return th.Warning.Render(fmt.Sprintf("%d of %d pass", passed, len(listed)))
}

func (p *practice) setTests(t *typesetter, detail detail) {
	if p.loadError != nil {
		if !p.isShownInCode(trace.DiagnosisOf(p.loadError)) {
			t.error(trace.WithLog(p.loadError))
		} else if detail == everyTest {
			t.error("The script does not load. The marked line shows why.")
		}
		return
	}
	explained := p.explainedTest()
	if detail != everyTest && explained < 0 && !p.guide.isBesideCode {
		t.item("", p.marks(t), "")
	}
	for digit, i := range p.listedTests() {
		ink, action := t.th.Text, testAction+strconv.Itoa(i+1)
		if i == explained {
			ink = t.th.Strong
		}
		isSaidInCode := i == explained && p.isSaidInCode(detail)
		if detail == everyTest || i == explained && !isSaidInCode {
			t.item(p.mark(t, digit+1, i)+" ", inked(ink, p.nameOfTest(i)), action)
		}
		if i == explained && !isSaidInCode {
			p.setFailure(t, p.results[i], detail, action)
		}
	}
	if earlier := len(p.Tests.Tests) - p.OwnTests; earlier > 0 && detail == everyTest && len(p.listedTests()) == p.OwnTests {
		t.item("    "+p.sign(t, p.OwnTests)+" ", inked(t.th.Muted, "and "+text.Count(earlier, "test")+" of the earlier steps"), "")
	}
}

func (p *practice) nameOfTest(index int) string {
	if index >= p.OwnTests {
		return "from an earlier step: " + p.Tests.Tests[index].Name
	}
	return p.Tests.Tests[index].Name
}

// isSaidInCode reports whether the sheet leaves a failure to the code, to give that its rows.
func (p *practice) isSaidInCode(detail detail) bool {
	return detail == failureInBrief && p.isShownInCode(p.diagnosis())
}

func (p *practice) isShownInCode(d trace.Diagnosis) bool {
	return p.guide.isBesideCode && p.diagnosis().Text != "" && d.In(p.files.Entry) == p.diagnosis()
}

// marks returns those of all listed tests, in one row.
func (p *practice) marks(t *typesetter) string {
	marks := []string{t.th.Muted.Render("tests")}
	for digit, i := range p.listedTests() {
		marks = append(marks, p.mark(t, digit+1, i))
	}
	return strings.Join(marks, " ")
}

// mark returns a test's digit, and how it went.
func (p *practice) mark(t *typesetter, digit, index int) string {
	return t.keycap(strconv.Itoa(digit)) + "\u00a0" + p.sign(t, index)
}

func (p *practice) sign(t *typesetter, index int) string {
	switch {
	case index >= len(p.results):
		return t.th.Muted.Render("○")
	case p.results[index].Passed():
		return t.th.Good.Render("✓")
	}
	return t.th.Error.Render("✗")
}

func (p *practice) setFailure(t *typesetter, result estest.Result, detail detail, action string) {
	inks := map[estest.Role]theme.Ink{estest.Detail: t.th.Text, estest.Warned: t.th.Warning, estest.Failed: t.th.Error, estest.Hinted: t.th.Accent}
	for _, part := range result.Parts() {
		switch {
		case p.isShownInCode(part.Diagnosis):
			t.message("  ", inks[part.Role], "The marked line of your code shows what is wrong.", action)
		case part.Role != estest.Detail || detail != failureInBrief:
			t.message("  ", inks[part.Role], part.Text, action)
		}
	}
}
