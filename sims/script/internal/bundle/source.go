package bundle

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A sourceLine is a line of a source. Our columns count its characters, and those of a source
// map count in UTF-16, where a character such as an emoji takes two units.
type sourceLine struct {
	characters []rune
	// pairs has the offset in UTF-16 of each character that takes two units.
	pairs []int
}

func newSourceLine(text string) sourceLine {
	line := sourceLine{characters: []rune(text)}
	for i, character := range line.characters {
		if utf16.RuneLen(character) == 2 {
			line.pairs = append(line.pairs, i+len(line.pairs))
		}
	}
	return line
}

// placeIn returns the place that a source map means by a line and an offset in it.
func (p *Program) placeIn(path string, line, units int) trace.Source {
	pairsBefore, _ := slices.BinarySearch(p.lineOf(path, line).pairs, units)
	return trace.Source{File: path, Line: line, Column: units - pairsBefore + 1}
}

// Line returns the line of a place, cut in two at its column.
func (p *Program) Line(at trace.Source) (before, after string) {
	left, right := p.cutLine(at)
	return string(left), string(right)
}

// Quote returns the beginning of the line of a place, without the indent.
func (p *Program) Quote(at trace.Source) string {
	if at.File == p.options.Withheld {
		return ""
	}
	return strings.TrimSpace(p.lettersAt(trace.Source{File: at.File, Line: at.Line}))
}

// lettersAt returns the first letters of the source at a place, quickly even on a very long line.
func (p *Program) lettersAt(at trace.Source) string {
	const maxLetters = 200
	_, right := p.cutLine(at)
	return string(right[:min(len(right), maxLetters)])
}

func (p *Program) cutLine(at trace.Source) (left, right []rune) {
	line := p.lineOf(at.File, at.Line).characters
	column := max(0, min(at.Column-1, len(line)))
	return line[:column], line[column:]
}

// lineOf returns an empty line if there is no such line.
func (p *Program) lineOf(path string, number int) sourceLine {
	if path == "" || number < 1 || number > len(p.linesOf(path)) {
		return sourceLine{}
	}
	return p.linesOf(path)[number-1]
}

// lineEnds has the other characters at which JavaScript ends a line. The source map counts those too.
var lineEnds = strings.NewReplacer("\r", "\n", "\u2028", "\n", "\u2029", "\n")

// linesOf splits each file once.
func (p *Program) linesOf(path string) (lines []sourceLine) {
	if known, ok := p.lines.Load(path); ok {
		return known.([]sourceLine)
	}
	text, _ := p.files.Text(path) // It has been read already.
	for line := range strings.SplitSeq(lineEnds.Replace(text), "\n") {
		lines = append(lines, newSourceLine(line))
	}
	p.lines.Store(path, lines)
	return lines
}

// linesBeyondASCII returns those lines of the bundle, by their numbers. esbuild escapes all
// other characters, but not in a regular expression or a tagged template.
func linesBeyondASCII(text string) map[int]string {
	lines := map[int]string{}
	for i, line := range strings.Split(text, "\n") {
		if utf8.RuneCountInString(line) < len(line) {
			lines[i+1] = line
		}
	}
	return lines
}

// unitsBefore turns a position in the bundle, which goja counts in bytes, into an offset in UTF-16.
func (p *Program) unitsBefore(line, column int) int {
	text, ok := p.beyondASCII[line]
	if !ok {
		return column - 1
	}
	return len(utf16.Encode([]rune(text[:min(column-1, len(text))])))
}

// Assigns reports whether the program assigns to a field of that name anywhere,
// in a way that would create the field.
func (p *Program) Assigns(field string) bool {
	return regexp.MustCompile(`\.` + regexp.QuoteMeta(field) + ` (\?\?|\|\|)?= `).MatchString(p.text)
}

// Contains reports whether a frame of a call stack lies in this program.
func (p *Program) Contains(frame goja.StackFrame) bool { return frame.SrcName() == p.name }
