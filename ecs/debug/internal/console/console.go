// Package console reads the lines of the debugger's console, and carries them out.
package console

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Console works on one timeline.
type Console struct {
	History  *history.Timeline
	Stops    *stops.Set
	Recorder *recording.Recorder
	Futures  *compare.Futures
	Checks   *check.Keeper
}

// A Reply is what a line has to say: plain text, without a last line break.
type Reply struct {
	// Answer is what was asked for.
	Answer string
	// News tells of movement, and confirms stops and edits.
	News string
}

// A Command is a line's first word, and what it does with the rest.
type Command struct {
	Name string
	// forms are the ways to write it.
	forms []form
	run   func(c *Console, ctx context.Context, in *line) (Reply, error)
	// offers returns what can follow some words, for completion.
	offers func(w *inspect.World, words []string, typed string) []string
}

type form struct{ usage, help string }

func commandNames() (names []string) {
	for _, command := range commands() {
		names = append(names, command.Name)
	}
	return names
}

func (c *Console) command(word span) (Command, error) {
	name, known := expression.Match(word.text, commandNames())
	if !known {
		return Command{}, word.wrong("there is no command %q.%s `help` lists them all", name, inspect.Suggest(name, commandNames()))
	}
	return commands()[slices.Index(commandNames(), name)], nil
}

// longestLine is in bytes.
const longestLine = 4096

// Exec carries out one line. A line that is empty or begins with # does nothing.
func (c *Console) Exec(ctx context.Context, text string) (Reply, error) {
	if len(text) > longestLine {
		return Reply{}, fmt.Errorf("a console line may have at most %d bytes, and this one has %d", longestLine, len(text))
	}
	in := newLine(text)
	if in.ended() || strings.HasPrefix(in.text, "#") {
		return Reply{}, nil
	}
	var reply Reply
	command, err := c.command(in.word())
	if err == nil {
		in.forms = command.forms
		reply, err = command.run(c, ctx, in)
		c.Stops.Moved()
	}
	if wrong, ok := errors.AsType[*mistake](err); ok {
		err = errors.New(wrong.shownIn(in.text))
	}
	if err == nil {
		err = c.Recorder.News()
	}
	return Reply{Plain(reply.Answer), Plain(reply.News)}, err
}

func (c *Console) world() *inspect.World { return c.History.World() }
