package console

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A line is read from left to right.
type line struct {
	text string
	at   int
	// forms are those of its command, to show when a part is missing.
	forms []form
}

// A span is a part of a line.
type span struct {
	text string
	from int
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

func (l *line) ended() bool {
	for l.at < len(l.text) && l.text[l.at] == ' ' {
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

func (l *line) word() span {
	return l.until(func(left string) bool { return left[0] == ' ' || left[0] == ',' })
}

// name reads a component's name, which may have its data right behind it.
func (l *line) name() span {
	return l.until(func(left string) bool { return strings.ContainsRune(" ,{=", rune(left[0])) })
}

func (l *line) rest() span { return l.until(func(string) bool { return false }) }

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

// expect reads one of some keywords.
func (l *line) expect(keywords ...string) (string, error) {
	if keyword := l.accept(keywords...); keyword != "" {
		return keyword, nil
	}
	wanted := `"` + strings.Join(keywords, `" or "`) + `"`
	if l.ended() {
		return "", l.lacks(wanted)
	}
	word := l.word()
	return "", word.wrong("%s belongs here.%s", wanted, inspect.Suggest(word.text, keywords))
}

// skip reads a sign, if it comes next.
func (l *line) skip(sign byte) bool {
	if l.ended() || l.text[l.at] != sign {
		return false
	}
	l.at++
	return true
}

// mostFrames bounds every number in a line: 46 hours at 60 frames a second.
const mostFrames = 10_000_000

func (l *line) number(what string, least int) (int, error) {
	if l.ended() {
		return 0, l.lacks(what)
	}
	word := l.until(func(left string) bool { return left[0] == ' ' })
	n, err := strconv.Atoi(word.text)
	if err != nil || n < least || n > mostFrames {
		return 0, word.wrong("%s must be a whole number from %d to %d", what, least, mostFrames)
	}
	return n, nil
}

// lastNumber reads a number that may be left out, and ends the line.
func (l *line) lastNumber(what string, otherwise int) (int, error) {
	if l.ended() {
		return otherwise, nil
	}
	n, err := l.number(what, 0)
	if err != nil {
		return 0, err
	}
	return n, l.end()
}

func (l *line) end() error {
	if l.ended() {
		return nil
	}
	return l.rest().wrong("this is too much. %s", l.usage())
}

func (l *line) lacks(what string) error {
	l.ended()
	return span{from: l.at}.wrong("%s is missing. %s", what, l.usage())
}

func (l *line) usage() string {
	usages := make([]string, len(l.forms))
	for i, form := range l.forms {
		usages[i] = "`" + form.usage + "`"
	}
	return "Write " + strings.Join(usages, " or ")
}

// unquoted returns the text without the quotes around it, if it has any.
func (s span) unquoted() (string, bool) {
	if last := len(s.text) - 1; last < 1 || s.text[0] != s.text[last] || s.text[0] != '"' && s.text[0] != '\'' {
		return s.text, false
	}
	if text, err := strconv.Unquote(s.text); err == nil {
		return text, true
	}
	return s.text[1 : len(s.text)-1], true
}

func (s span) plain() string {
	text, _ := s.unquoted()
	return text
}

// A mistake is an error at a place in the line.
type mistake struct {
	place span
	text  string
}

func (m *mistake) Error() string { return m.text }

func (s span) wrong(format string, args ...any) error {
	return &mistake{s, fmt.Sprintf(format, args...)}
}

// blame puts an error at the span or, if an expression knows better, at a part of it.
func (s span) blame(err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*expression.Error](err); ok {
		runes := []rune(s.text)
		from := max(0, min(inner.From, len(runes)))
		to := max(from, min(inner.To, len(runes)))
		s = span{string(runes[from:to]), s.from + len(string(runes[:from]))}
	}
	return &mistake{s, err.Error()}
}

// shownIn gives the message, the line and a mark under the place.
func (m *mistake) shownIn(line string) string {
	const context = 60
	before, place := []rune(Plain(line[:m.place.from])), Plain(m.place.text)
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context:]...)
	}
	indent := uniseg.StringWidth(string(before))
	if m.place.from == len(line) {
		indent++
	}
	return fmt.Sprintf("%s\n  %s%s\n  %s%s", Plain(m.text), string(before), shorten(Plain(line[m.place.from:]), context),
		strings.Repeat(" ", indent), strings.Repeat("^", max(1, uniseg.StringWidth(shorten(place, context)))))
}
