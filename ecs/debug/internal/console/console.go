// Package console turns a line into a debugger's command, and an answer into words.
// What a command does is the business of the package debugger.
package console

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
)

// A Reply is what a line has to say: plain text, without a last line break.
type Reply struct {
	// Answer is what was asked for.
	Answer string
	// News tells of movement, and confirms stops and edits.
	News string
}

// maxLine is in bytes.
const maxLine = 4096

// Parse reads a line without running it, and needs no world. A line that is empty or
// begins with # gives no command. An error is a *SyntaxError.
func Parse(text string) (debugger.Command, error) {
	if len(text) > maxLine {
		return nil, &SyntaxError{Message: fmt.Sprintf("a console line may have at most %d bytes, and this one has %d", maxLine, len(text))}
	}
	in := newLine(text)
	if in.ended() || strings.HasPrefix(in.text, "#") {
		return nil, nil
	}
	syntax := in.commandName(in.word())
	if in.err != nil {
		return nil, in.err
	}
	in.forms = syntax.forms
	command := syntax.parse(in)
	in.end()
	if in.err != nil {
		return nil, in.err
	}
	return command, nil
}

// Do carries out a command. If an argument is at fault, the error points at it in the command's line.
func Do(ctx context.Context, d *debugger.Debugger, command debugger.Command) (debugger.Answer, error) {
	answer, err := d.Do(ctx, command)
	return answer, pointAtArgument(err, command.String())
}

// Exec parses a line, carries it out and prints the answer. An assertion that does not hold is an error.
func Exec(ctx context.Context, d *debugger.Debugger, text string) (Reply, error) {
	command, err := Parse(text)
	if command == nil {
		return Reply{}, err
	}
	answer, err := d.Do(ctx, command)
	reply := Print(answer)
	if assertion, ok := answer.(debugger.Assertion); ok && !assertion.Holds {
		return Reply{}, errors.New(reply.Answer)
	}
	return reply, pointAtArgument(err, text)
}
