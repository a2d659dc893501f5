package bundle

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Line returns the line of a place, cut in two at its column.
func (p *Program) Line(at inspect.Source) (before, after string) {
	text, _ := p.files.Text(at.File)
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number == at.Line {
			letters := []rune(strings.TrimRight(line, "\r\n"))
			column := max(0, min(at.Column-1, len(letters)))
			return string(letters[:column]), string(letters[column:])
		}
	}
	return "", ""
}

// Assigns reports whether the program assigns to a field of that name anywhere,
// in a way that would create the field.
func (p *Program) Assigns(field string) bool {
	return regexp.MustCompile(`\.` + regexp.QuoteMeta(field) + ` (\?\?|\|\|)?= `).MatchString(p.text)
}

// Contains reports whether a frame of a call stack lies in this program.
func (p *Program) Contains(frame goja.StackFrame) bool { return frame.SrcName() == p.name }
