package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// joinLines returns text[from:to] on one line.
func joinLines(text string, from, to int) string {
	var joined strings.Builder
	for at := from; at < to; at++ {
		if text[at] == '\n' {
			joined.WriteString(SpaceBetween(text[:at], text[at+1:]))
		} else {
			joined.WriteByte(text[at])
		}
	}
	return joined.String()
}

// SpaceBetween returns what joins two lines of prose: a space, or nothing in Chinese and Japanese.
func SpaceBetween(before, after string) string {
	// Markup and these marks occur in every language, so the characters beyond them decide.
	const neutral = "*`“”‘’…—"
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, neutral))
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, neutral))
	isMark := func(r rune) bool { return isUnspaced(r) && unicode.IsPunct(r) }
	if isUnspaced(last) && isUnspaced(first) || isMark(last) || isMark(first) {
		return ""
	}
	return " "
}

// FullStop returns what ends the prose as a sentence, when another follows it on the same line.
func (p Prose) FullStop() string {
	var last rune
	if len(p) > 0 && p[len(p)-1].Style != Key && p[len(p)-1].Style != Code {
		last, _ = utf8.DecodeLastRuneInString(p[len(p)-1].Text)
	}
	switch {
	case strings.ContainsRune("。！？", last):
		return ""
	case strings.ContainsRune(".!?", last):
		return " "
	case isUnspaced(last):
		return "。"
	}
	return ". "
}

// isUnspaced is true of East Asian characters, apart from Korean, which has spaces, and from emoji.
func isUnspaced(r rune) bool {
	kind := width.LookupRune(r).Kind()
	eastAsian := kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
	return eastAsian && !unicode.In(r, unicode.Hangul, unicode.So)
}
