package bundle

import (
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Line returns the line of a place, cut in two at its column.
func (p *Program) Line(at trace.Source) (before, after string) {
	left, right := p.cutLine(at)
	return string(utf16.Decode(left)), string(utf16.Decode(right))
}

// lettersAt returns the first letters of the source at a place, quickly even on a very long line.
func (p *Program) lettersAt(at trace.Source) string {
	const maxLetters = 200
	_, right := p.cutLine(at)
	return string(utf16.Decode(right[:min(len(right), maxLetters)]))
}

func (p *Program) cutLine(at trace.Source) (left, right []uint16) {
	if at.File == "" || at.Line < 1 || at.Line > len(p.linesOf(at.File)) {
		return nil, nil
	}
	line := p.linesOf(at.File)[at.Line-1]
	column := max(0, min(at.Column-1, len(line)))
	return line[:column], line[column:]
}

// linesOf splits each file once. The lines are in UTF-16, which source maps count in.
func (p *Program) linesOf(path string) (lines [][]uint16) {
	if known, ok := p.lines.Load(path); ok {
		return known.([][]uint16)
	}
	text, _ := p.files.Text(path) // It has been read already.
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, utf16.Encode([]rune(line)))
	}
	p.lines.Store(path, lines)
	return lines
}

// Assigns reports whether the program assigns to a field of that name anywhere,
// in a way that would create the field.
func (p *Program) Assigns(field string) bool {
	return regexp.MustCompile(`\.` + regexp.QuoteMeta(field) + ` (\?\?|\|\|)?= `).MatchString(p.text)
}

// Contains reports whether a frame of a call stack lies in this program.
func (p *Program) Contains(frame goja.StackFrame) bool { return frame.SrcName() == p.name }
