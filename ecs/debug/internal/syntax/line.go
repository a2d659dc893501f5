package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A line is read from left to right. It keeps its first error, so a parser can read
// all of a command's parts and look for an error once.
type line struct {
	text string
	at   int
	// forms are those of its command, to show when a part is missing.
	forms []form
	err   *Error
}

// A span is a part of a line.
type span struct {
	text string
	from int
}

// plain returns the text without the quotes around it.
func (s span) plain() string {
	text, _ := expression.Unquote(s.text)
	return text
}

func newLine(text string) *line {
	// Tabs, line ends and a file's byte order mark all count as spaces.
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\ufeff' {
			return ' '
		}
		return r
	}, text)
	return &line{text: strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), ":"))}
}

// ended skips spaces, and reports whether nothing is left. After an error nothing is.
func (l *line) ended() bool {
	for l.at < len(l.text) && (l.text[l.at] == ' ' || l.err != nil) {
		l.at++
	}
	return l.at == len(l.text)
}

// until reads up to the first place, outside quotes and brackets, where what is left satisfies stop.
func (l *line) until(stop func(left string) bool) span {
	l.ended()
	from, depth, quote := l.at, 0, byte(0)
	for ; l.at < len(l.text) && (depth > 0 || quote != 0 || !stop(l.text[l.at:])); l.at++ {
		switch char := l.text[l.at]; {
		case quote != 0 && char == '\\' && l.at+1 < len(l.text):
			l.at++
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '"' || char == '\'':
			quote = char
		case char == '(' || char == '[' || char == '{':
			depth++
		case char == ')' || char == ']' || char == '}':
			depth--
		}
	}
	return span{strings.TrimRight(l.text[from:l.at], " "), from}
}

// untilAny reads up to one of some signs.
func (l *line) untilAny(signs string) span {
	return l.until(func(left string) bool { return strings.IndexByte(signs, left[0]) >= 0 })
}

func (l *line) word() span { return l.untilAny(" ,") }

func (l *line) rest() span { return l.untilAny("") }

// upTo reads what may have spaces in it, up to one of some keywords.
func (l *line) upTo(keywords ...string) span {
	return l.until(func(left string) bool {
		if left[0] != ' ' {
			return false
		}
		next, _, _ := strings.Cut(left[1:], " ")
		_, found := expression.Match(next, keywords)
		return found
	})
}

// accept reads one of some keywords, and returns it. If none comes next, it reads nothing.
func (l *line) accept(keywords ...string) string {
	before := l.at
	if keyword, found := expression.Match(l.word().text, keywords); found {
		return keyword
	}
	l.at = before
	return ""
}

// expect reads one of two or more keywords.
func (l *line) expect(keywords ...string) string {
	quoted, last := english.Words(keywords, strconv.Quote), len(keywords)-1
	keyword, wanted := l.accept(keywords...), strings.Join(quoted[:last], ", ")+" or "+quoted[last]
	switch {
	case keyword != "":
	case l.ended():
		l.lacks(wanted)
	default:
		word := l.word()
		l.fail(word, "%s belongs here.%s", wanted, english.SuggestOne(word.text, keywords))
	}
	return keyword
}

// nextIs reports whether a sign comes next.
func (l *line) nextIs(sign byte) bool { return !l.ended() && l.text[l.at] == sign }

// skip reads a sign, if it comes next.
func (l *line) skip(sign byte) bool {
	found := l.nextIs(sign)
	if found {
		l.at++
	}
	return found
}

// maxNumber bounds every number in a line. As frames it is 46 hours at 60 a second.
const maxNumber = 10_000_000

func (l *line) number(what string, least int) int { return l.numberBetween(what, least, maxNumber) }

func (l *line) numberBetween(what string, least, most int) int {
	word := l.untilAny(" ")
	n, err := strconv.Atoi(l.required(word, what))
	if err != nil || n < least || n > most {
		l.fail(word, "%s must be a whole number from %d to %d", what, least, most)
	}
	return n
}

// optionalNumber reads a number that may be left out at the end of the line.
func (l *line) optionalNumber(what string, least, otherwise int) int {
	if l.ended() {
		return otherwise
	}
	return l.number(what, least)
}

// required returns the text of a part that must not be empty.
func (l *line) required(part span, what string) string {
	if part.text == "" {
		l.lacks(what)
	}
	return part.text
}

// name returns a part that must not be empty, without its quotes.
func (l *line) name(part span, what string) string {
	name := part.plain()
	if name == "" {
		l.lacks(what)
	}
	return name
}

// expression returns a part that must be an expression.
func (l *line) expression(part span, what string) string {
	if _, err := expression.Compile(l.required(part, what)); err != nil {
		l.fail(part.narrowTo(err), "%v", err)
	}
	return part.text
}

func (l *line) end() {
	if !l.ended() {
		l.fail(l.rest(), "the line should end before this. %s", l.usage())
	}
}

func (l *line) lacks(what string) {
	l.ended()
	l.fail(span{from: l.at}, "%s is missing. %s", what, l.usage())
}

func (l *line) fail(at span, format string, args ...any) {
	if l.err == nil {
		l.err = &Error{english.Safe(fmt.Sprintf(format, args...)), at.pointerIn(l.text)}
	}
}

func (l *line) usage() string {
	usages := english.Words(l.forms, func(f form) string { return "`" + f.usage + "`" })
	return "Write " + strings.Join(usages, " or ")
}
