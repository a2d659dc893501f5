package text

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// Wrap breaks s into lines of at most width cells, where Unicode's rules allow it. A word that is
// wider than a line is cut. Each line has its own styles, so it can be drawn alone.
func Wrap(s string, width int) (lines []string) {
	text, start := unstyle(strings.ReplaceAll(s, "\t", "    ")), 0
	for paragraph := range strings.SplitSeq(text.plain, "\n") {
		for _, line := range breakLines(paragraph, max(1, width)) {
			lines = append(lines, text.cut(start+line.from, start+line.to))
		}
		start += len(paragraph) + len("\n")
	}
	return lines
}

// Paragraph is [Wrap] with the lines in one string.
func Paragraph(s string, width int) string { return strings.Join(Wrap(s, width), "\n") }

// A byteRange is a part of a string.
type byteRange struct{ from, to int }

// breakLines divides plain text. The spaces at the end of a line are left out.
func breakLines(paragraph string, width int) (lines []byteRange) {
	if Width(paragraph) <= width {
		return []byteRange{{0, len(paragraph)}}
	}
	var line byteRange
	// at is the next byte to place, and used counts the cells of the line before it.
	at, used := 0, 0
	makeRoom := func(cells int) {
		if used+cells <= width {
			return
		}
		if line.to > line.from { // An indent alone makes no line.
			lines = append(lines, line)
		}
		line, used = byteRange{at, at}, 0
	}
	for spaced := range words(paragraph) {
		word := strings.TrimRight(spaced, " ")
		spaces := len(spaced) - len(word)
		if word != "" {
			makeRoom(Width(word))
		}
		for word != "" {
			char, cells := FirstChar(word)
			makeRoom(cells)
			word, at, used = word[len(char):], at+len(char), used+cells
			line.to = at
		}
		at, used = at+spaces, used+spaces
	}
	return append(lines, line)
}

// words yields the pieces between which a line may break, each with the space after it. Prose here
// holds code, so two rules come before Unicode's. A line may always break at a space, even
// before ./world or -240, and never between other ASCII characters, as in --keys or src/main.ts.
func words(plain string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for spaced := range strings.SplitAfterSeq(plain, " ") {
			start, rest, state := 0, spaced, -1
			for rest != "" {
				_, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
				end := len(spaced) - len(rest)
				if rest != "" && isASCII(spaced[end-1]) && isASCII(spaced[end]) {
					continue
				}
				if !yield(spaced[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

func isASCII(b byte) bool { return b < utf8.RuneSelf }

// A styledText is text with its escape sequences set apart.
type styledText struct {
	plain   string
	changes []styleChange
}

// A styleChange is an escape sequence, and the byte of the plain text before which it stands.
type styleChange struct {
	at       int
	sequence string
}

func unstyle(s string) (text styledText) {
	var plain strings.Builder
	for s != "" {
		unstyled, _, _ := strings.Cut(s, "\x1b")
		plain.WriteString(unstyled)
		if s = s[len(unstyled):]; s != "" {
			_, _, size, _ := ansi.DecodeSequence(s, ansi.NormalState, nil)
			size = max(size, 1)
			text.changes, s = append(text.changes, styleChange{plain.Len(), s[:size]}), s[size:]
		}
	}
	text.plain = plain.String()
	return text
}

// cut returns a part of the plain text with its styles. It ends any style that it begins.
func (t styledText) cut(from, to int) string {
	var part strings.Builder
	style := ""
	write := func(upTo int) {
		if upTo > from && style != "" {
			part.WriteString(style + t.plain[from:upTo] + ansi.ResetStyle)
		} else if upTo > from {
			part.WriteString(t.plain[from:upTo])
		}
		from = max(from, upTo)
	}
	for _, change := range t.changes {
		write(min(change.at, to))
		style += change.sequence
		if change.sequence == ansi.ResetStyle || change.sequence == "\x1b[0m" {
			style = ""
		}
	}
	write(to)
	return part.String()
}
