// Package syntax knows how console lines are written. It parses and completes them, lists
// their forms, and points at the place of a mistake. Package debugger carries them out.
package syntax

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

const (
	// maxLine is in bytes.
	maxLine = 4096
	// MaxRows is the most rows that an answer lists. It counts the rest.
	MaxRows = 1000
	// ContinueLimit is ten minutes at 60 frames a second.
	ContinueLimit = 36_000
)

// Parse reads a line without running it, and needs no world. A line that is empty or
// begins with # gives no command. An error is a *Error.
func Parse(text string) (command.Command, error) {
	if len(text) > maxLine {
		return nil, &Error{Message: fmt.Sprintf("a console line may have at most %d bytes, and this one has %d", maxLine, len(text))}
	}
	in := newLine(text)
	if in.ended() || strings.HasPrefix(in.text, "#") {
		return nil, nil
	}
	grammar := in.commandName(in.word())
	if in.err != nil {
		return nil, in.err
	}
	in.forms = grammar.forms
	parsed := grammar.parse(in)
	in.end()
	if in.err != nil {
		return nil, in.err
	}
	return parsed, nil
}

// An Error says that a line is wrong in any world. Its text is the Message,
// followed by two lines that point at the place.
type Error struct {
	Message string
	pointer string
}

func (e *Error) Error() string { return e.Message + e.pointer }

// PointAt returns two lines that show an argument of a console line, or the part of it that err is about.
func PointAt(text, argument string, err error) string {
	in := newLine(text)
	in.word()
	return in.rest().find(argument).narrowTo(err).pointerIn(in.text)
}

// find returns the first place where a text stands as words of its own, or else the whole span.
func (s span) find(text string) span {
	const separators = ` ,!="'`
	for at := 0; text != "" && at+len(text) <= len(s.text); at++ {
		end := at + len(text)
		begins := at == 0 || strings.ContainsRune(separators, rune(s.text[at-1])) || text[0] == '{'
		ends := end == len(s.text) || strings.ContainsRune(separators+"{", rune(s.text[end]))
		if begins && ends && s.text[at:end] == text {
			return span{text, s.from + at}
		}
	}
	return s
}

// narrowTo returns the part of the span that an expression's error is about, if err is one.
func (s span) narrowTo(err error) span {
	inner, ok := errors.AsType[*expression.Error](err)
	if !ok {
		return s
	}
	runes := []rune(s.text)
	from := max(0, min(inner.From, len(runes)))
	to := max(from, min(inner.To, len(runes)))
	return span{string(runes[from:to]), s.from + len(string(runes[:from]))}
}

// pointerIn gives the line and a mark under the span, each after a line break.
func (s span) pointerIn(line string) string {
	const context = 60
	before := []rune(english.Safe(line[:s.from]))
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context:]...)
	}
	indent := uniseg.StringWidth(string(before))
	if s.from == len(line) {
		indent++
	}
	marks := max(1, uniseg.StringWidth(english.Shorten(english.Safe(s.text), context)))
	return fmt.Sprintf("\n  %s%s\n  %s%s", string(before), english.Shorten(english.Safe(line[s.from:]), context),
		strings.Repeat(" ", indent), strings.Repeat("^", marks))
}
