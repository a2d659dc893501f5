package text

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// Width returns how many cells a line takes. Styles take none.
func Width(line string) (width int) {
	if !hasMarks(line) {
		return ansi.StringWidth(line)
	}
	for line = ansi.Strip(line); line != ""; {
		char, cells := FirstChar(line)
		line, width = line[len(char):], width+cells
	}
	return width
}

// FirstChar returns a line's first character with its marks, and how many cells it takes.
//
// That is what lipgloss finds, except in the scripts of South and Southeast Asia. There
// lipgloss gives a whole syllable one cell, and terminals give one to each of its
// consonants and to each vowel sign that stands beside them.
func FirstChar(line string) (char string, width int) {
	char, width = ansi.FirstGraphemeCluster(line, ansi.GraphemeWidth)
	if !hasMarks(char) {
		return char, width
	}
	char, _, _, _ = uniseg.FirstGraphemeClusterInString(char, -1)
	width = 0
	for _, r := range char {
		if unicode.Is(unicode.Mc, r) {
			width++
		} else {
			width += ansi.StringWidth(string(r))
		}
	}
	return char, width
}

// hasMarks reports whether text has a vowel sign or another mark of those scripts.
func hasMarks(s string) bool {
	const thaiAm, laoAm = 0x0E33, 0x0EB3 // they are letters, but join the one before
	return strings.ContainsFunc(s, func(r rune) bool {
		inScripts := 0x0900 <= r && r < 0x1D00 || 0xA800 <= r && r < 0xAC00 || 0x11000 <= r && r < 0x12000
		return inScripts && (unicode.IsMark(r) || r == thaiAm || r == laoAm)
	})
}
