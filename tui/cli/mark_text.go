package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func (p *program) mentionIncluded(papers []*marking.Paper) {
	for _, paper := range papers {
		if len(paper.Includes) > 0 {
			p.stderr.printStyled(p.stderr.muted(fmt.Sprintf("The mark for %s includes the tests of %s, which it continues.", paper.Name, english.List(paper.Includes))))
		}
	}
}

func (p *program) warnOfMisnamed(marks []marking.Mark) {
	for _, mark := range marks {
		for _, part := range mark.Parts {
			if part.IsMisnamed {
				warning := fmt.Sprintf("%s is named after another exercise, but is marked as %s. Check that it is the right answer", mark.Answer, part.Name)
				p.stderr.printStyled(p.stderr.warning("warning:"), " ", p.stderr.plain(warning))
			}
		}
	}
}

// printMarks gives each learner a line for each exercise, and then each test a line with its count.
func (p *program) printMarks(marks []marking.Mark) {
	out := p.stdout
	nameWidth, partWidth := 0, 0
	for _, mark := range marks {
		nameWidth = max(nameWidth, text.Width(english.Safe(mark.Answer)))
	}
	for _, part := range marks[0].Parts {
		partWidth = max(partWidth, text.Width(english.Safe(part.Name)))
	}
	for _, mark := range marks {
		name := english.Safe(mark.Answer)
		for _, part := range mark.Parts {
			line := []string{out.name(text.Fit(name, nameWidth))}
			if len(mark.Parts) > 1 {
				line = append(line, "  ", out.plain(text.Fit(english.Safe(part.Name), partWidth)))
			}
			out.printStyled(append(line, p.wordsForPart(part)...)...)
			name = ""
		}
	}
	out.printStyled()
	p.printTestCounts(marks)
}

// wordsForPart gives a mark with its first failure. A problem has no mark, so that it never looks like a wrong answer.
func (p *program) wordsForPart(part marking.Part) []string {
	const maxReason = 100
	out := p.stdout
	if part.Problem != "" {
		return []string{"  ", out.warning("not marked"), "  ", out.plain(part.Problem)}
	}
	words := []string{fmt.Sprintf("  %*d/%d  ", len(fmt.Sprint(part.Total)), part.Passed, part.Total)}
	for _, verdict := range part.Tests {
		if verdict.Passed {
			words = append(words, out.good("✓"))
		} else {
			words = append(words, out.failure("✗"))
		}
	}
	if part.Late {
		words = append(words, "  ", out.warning("late"))
	}
	if part.Choice != "" {
		words = append(words, "  ", out.plain(part.Choice))
	}
	if at := slices.IndexFunc(part.Tests, func(v marking.Verdict) bool { return !v.Passed }); at >= 0 {
		reason, _, _ := strings.Cut(part.Tests[at].Message, "\n")
		words = append(words, "  ", out.muted(text.Truncate(english.Safe(reason), maxReason)))
	}
	return words
}

// printTestCounts counts only the answers that were marked.
func (p *program) printTestCounts(marks []marking.Mark) {
	out := p.stdout
	passes, runs, unmarked := make([]int, marks[0].Total), make([]int, marks[0].Total), 0
	for _, mark := range marks {
		test := 0
		for _, part := range mark.Parts {
			if part.Problem != "" {
				unmarked, test = unmarked+1, test+part.Total
				continue
			}
			for _, verdict := range part.Tests {
				if verdict.Passed {
					passes[test]++
				}
				runs[test]++
				test++
			}
		}
	}
	for i, verdict := range marks[0].Tests {
		count := fmt.Sprintf("%*d of %d pass  ", len(fmt.Sprint(len(marks))), passes[i], runs[i])
		out.printStyled(count, out.plain(verdict.Name))
	}
	if unmarked > 0 {
		out.printStyled(out.warning(english.Count(unmarked, "answer") + " could not be marked"))
	}
}
