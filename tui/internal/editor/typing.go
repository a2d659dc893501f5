package editor

import (
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// This file has the changes that keep the indents and the line ends of a text in order.

var endsOpen, beginsClosed = regexp.MustCompile(`[([{] *$`), regexp.MustCompile(`^[)\]}]`)

// lineBreak returns what most lines of the text end with.
func (b *buffer) lineBreak() string {
	if 2*strings.Count(b.text, "\r\n") > strings.Count(b.text, "\n") {
		return "\r\n"
	}
	return "\n"
}

// level returns one level of indent, as the text's first block has it.
func (b *buffer) level() string {
	for line := range strings.Lines(b.text) {
		// The stars of a comment stand one space in.
		if indent := indentAt(line, 0); indent != "" && indent != " " && strings.TrimSpace(line) != "" {
			return indent[:min(len(indent), 4)]
		}
	}
	return "    "
}

// beforeCursor returns the line up to the selection.
func (b *buffer) beforeCursor() string {
	from, _ := b.bounds()
	return b.text[lineStart(b.text, from):from]
}

func (b *buffer) isInIndent() bool { return strings.Trim(b.beforeCursor(), " \t") == "" }

// newLine keeps the indent, and goes one level in after an opening bracket.
func (b *buffer) newLine() {
	before := b.beforeCursor()
	outer := b.lineBreak() + indentAt(before, 0)
	if !endsOpen.MatchString(before) {
		b.replace(outer)
		return
	}
	from, to := b.bounds()
	inner := outer + b.level()
	if beginsClosed.MatchString(b.text[to:]) {
		b.replace(inner + outer) // The closing bracket gets a line of its own.
		b.choose(cursorAt(from + len(inner)))
		return
	}
	b.replace(inner)
}

// typeChar goes one level out for a closing bracket that begins its line.
func (b *buffer) typeChar(char string) {
	if beginsClosed.MatchString(char) && b.isEmpty() && b.isInIndent() && b.beforeCursor() != "" {
		if indent, ok := b.indentOfOpenBracket(); ok {
			b.choose(selection{lineStart(b.text, b.cursor), b.cursor})
			char = indent + char
		}
	}
	b.typeIn(char)
}

// indentOfOpenBracket returns that of the line with the bracket that is open at the cursor.
func (b *buffer) indentOfOpenBracket() (string, bool) {
	open := tokens.OpenBrackets(b.text[:b.cursor])
	if len(open) == 0 {
		return "", false
	}
	return indentAt(b.text, open[len(open)-1].Offset), true
}

// erase deletes the selection, or else from the cursor to some other place.
func (b *buffer) erase(to func(code string, at int) int) {
	if b.isEmpty() {
		other := to(b.text, b.cursor)
		from := min(other, b.cursor)
		b.isOpen = false
		b.change(edit{from, b.text[from:max(other, b.cursor)], ""})
		return
	}
	b.replace("")
}

// paste gives a text the line ends of this one.
func (b *buffer) paste(text string) {
	b.replace(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", b.lineBreak()))
}

// shiftLines moves the lines of the selection one level in or out.
func (b *buffer) shiftLines(inwards bool) {
	from, to := b.bounds()
	level := b.level()
	var edits []edit
	// From the last line up, so that no edit moves the place of another.
	for at := lineStart(b.text, max(from, to-1)); ; at = lineStart(b.text, at-1) {
		switch indent := indentAt(b.text, at); {
		case !inwards:
			edits = append(edits, edit{at, indent[:min(len(indent), len(level))], ""})
		case at < lineEnd(b.text, at) || from == to:
			edits = append(edits, edit{at, "", level})
		}
		if at <= from {
			break
		}
	}
	b.isOpen = false
	b.change(edits...)
}
