// Package syntax knows how console lines are written. It parses and completes them, lists
// their forms, and points at the place of a mistake. Package debugger carries them out.
package syntax

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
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
