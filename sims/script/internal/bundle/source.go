package bundle

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Line returns the line of a place, cut in two at its column.
func (p *Program) Line(at trace.Source) (before, after string) {
	lines := p.linesOf(at.File)
	if at.Line < 1 || at.Line > len(lines) {
		return "", ""
	}
	line, column := strings.TrimSuffix(lines[at.Line-1], "\r"), 1
	for offset := range line {
		if column >= at.Column {
			return line[:offset], line[offset:]
		}
		column++
	}
	return line, ""
}

func (p *Program) linesOf(path string) []string {
	lines, ok := p.lines.Load(path)
	if !ok {
		text, _ := p.files.Text(path) // It has been read already.
		lines, _ = p.lines.LoadOrStore(path, strings.Split(text, "\n"))
	}
	return lines.([]string)
}

// Assigns reports whether the program assigns to a field of that name anywhere,
// in a way that would create the field.
func (p *Program) Assigns(field string) bool {
	return regexp.MustCompile(`\.` + regexp.QuoteMeta(field) + ` (\?\?|\|\|)?= `).MatchString(p.text)
}

// Contains reports whether a frame of a call stack lies in this program.
func (p *Program) Contains(frame goja.StackFrame) bool { return frame.SrcName() == p.name }
