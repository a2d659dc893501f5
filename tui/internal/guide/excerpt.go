package guide

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// An excerpt is some code, with its colours once it has been shown.
type excerpt struct {
	code string

	theme *theme.Theme
	lines []string
}

func (e *excerpt) highlighted(th *theme.Theme) []string {
	if e.theme != th {
		e.theme, e.lines = th, source.Highlight("lesson.ts", e.code, th)
	}
	return e.lines
}

// excerptsOf cuts the systems that a page shows out of the running sim's files.
func excerptsOf(page format.Page, sim sims.Sim, world *inspect.World) []excerpt {
	var excerpts []excerpt
	for _, name := range page.Sources {
		system, err := world.System(name.Value)
		if err != nil || system.Builtin {
			continue
		}
		if code, err := source.Read(sim.Files, system.Source.File); err == nil {
			excerpts = append(excerpts, excerpt{code: statementAt(code, system.Source.Line)})
		}
	}
	return excerpts
}

// statementAt returns the statement that begins in a line, counted from 1. It goes by
// indentation: what is indented further belongs to it, and so do closing brackets.
func statementAt(code string, line int) string {
	lines := strings.Split(code, "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	lines = lines[line-1:]
	depth := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	end := 1
	for i := 1; i < len(lines); i++ {
		words := strings.TrimSpace(lines[i])
		if words == "" {
			continue
		}
		if by := depth(lines[i]) - depth(lines[0]); by < 0 || by == 0 && !strings.ContainsAny(words[:1], ")]}") {
			break
		}
		end = i + 1
	}
	return strings.Join(lines[:end], "\n")
}
