package editor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// The functions in this file lead from one place in a text to another.

func lineStart(code string, at int) int { return strings.LastIndexByte(code[:at], '\n') + 1 }

// lineEnd is before the line's "\n" or "\r\n".
func lineEnd(code string, at int) int {
	line, _, isEnded := strings.Cut(code[at:], "\n")
	if isEnded {
		line = strings.TrimSuffix(line, "\r")
	}
	return at + len(line)
}

// indentAt returns the white space that a place's line begins with.
func indentAt(code string, at int) string {
	line := code[lineStart(code, at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// home is the first word of the line, or from there the start of the line.
func home(code string, at int) int {
	if first := lineStart(code, at) + len(indentAt(code, at)); first != at {
		return first
	}
	return lineStart(code, at)
}

func textStart(string, int) int      { return 0 }
func textEnd(code string, _ int) int { return len(code) }

// firstChar returns what a reader takes for one character, such as a letter with its accents.
func firstChar(code string) string {
	switch {
	case strings.HasPrefix(code, "\r\n"):
		return code[:2]
	case code == "":
		return ""
	case code[0] < ' ' || code[0] < utf8.RuneSelf && (len(code) == 1 || code[1] < utf8.RuneSelf):
		return code[:1]
	}
	char, _ := text.FirstChar(code)
	return char
}

func nextChar(code string, at int) int { return at + len(firstChar(code[at:])) }

func previousChar(code string, at int) int {
	// Characters can only be read forwards, so this begins between two plain ones, where one surely starts.
	place := max(0, at-1)
	for place > 0 && (code[place] >= utf8.RuneSelf || code[place-1] >= utf8.RuneSelf || code[place-1] == '\r') {
		place--
	}
	for next := nextChar(code, place); next < at; next = nextChar(code, place) {
		place = next
	}
	return place
}

// A sort is what the characters of one word have in common.
type sort uint8

const (
	spaces sort = iota
	letters
	signs
)

func sortAt(code string, at int) sort {
	switch char, _ := utf8.DecodeRuneInString(code[at:]); {
	case unicode.IsSpace(char):
		return spaces
	case tokens.IsNameChar(char):
		return letters
	}
	return signs
}

func skipRight(code string, at int, skipped sort) int {
	for at < len(code) && sortAt(code, at) == skipped {
		at = nextChar(code, at)
	}
	return at
}

func skipLeft(code string, at int, skipped sort) int {
	for at > 0 && sortAt(code, previousChar(code, at)) == skipped {
		at = previousChar(code, at)
	}
	return at
}

// nextWord is the end of the word at or after a place.
func nextWord(code string, at int) int {
	at = skipRight(code, at, spaces)
	return skipRight(code, at, sortAt(code, at))
}

// previousWord is the start of the word before a place.
func previousWord(code string, at int) int {
	at = skipLeft(code, at, spaces)
	return skipLeft(code, at, sortAt(code, previousChar(code, at)))
}

func wordAround(code string, at int) selection {
	return selection{skipLeft(code, at, sortAt(code, at)), skipRight(code, at, sortAt(code, at))}
}

// placeOf returns the place nearest to a line and a column. Without a column, that is the line's first word.
func placeOf(code string, source trace.Source) int {
	at := 0
	for line := 1; line < source.Line && strings.Contains(code[at:], "\n"); line++ {
		at += strings.IndexByte(code[at:], '\n') + 1
	}
	if source.Column == 0 {
		return at + len(indentAt(code, at))
	}
	for end, column := lineEnd(code, at), 1; column < source.Column && at < end; {
		char := firstChar(code[at:])
		at, column = at+len(char), column+utf8.RuneCountInString(char)
	}
	return at
}
