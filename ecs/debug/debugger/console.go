package debugger

import (
	"context"
	"errors"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A Reply is what a command has to say: plain text, without a last line break.
type Reply struct {
	// Answer is what was asked for.
	Answer string
	// News tells of movement, and confirms stops and edits.
	News string
}

// An Answer is what a command has found or done: an [Assertion] for assert, and a [Reply] for any other.
type Answer interface{ words() Reply }

func (r Reply) words() Reply { return r }

// Print puts an answer into words. A nil answer has none.
func Print(answer Answer) Reply {
	if answer == nil {
		return Reply{}
	}
	reply := answer.words()
	return Reply{english.SafeLines(reply.Answer), english.SafeLines(reply.News)}
}

// Parse reads a console line without running it, and needs no world. A line that is empty or a comment gives nil.
func Parse(line string) (command.Command, error) { return syntax.Parse(line) }

// Complete returns the lines that a console line could become by finishing its last word.
func (t *Timeline) Complete(line string) []string { return syntax.Complete(t.World(), line) }

// Exec is [Parse], [Timeline.Do] and [Print] in one. An [Assertion] that does not hold is an error.
func (t *Timeline) Exec(ctx context.Context, line string) (Reply, error) {
	parsed, err := Parse(line)
	if parsed == nil {
		return Reply{}, err
	}
	answer, err := t.do(ctx, parsed, line)
	if assertion, ok := answer.(Assertion); ok && !assertion.Holds {
		return Reply{}, errors.New(Print(answer).Answer)
	}
	return Print(answer), err
}

// Do carries out a command. One that is refused changes nothing. If an argument is at fault, the
// error ends in two lines that point at it. An answer can come with an error, if the command
// worked but the recording could not be written. A nil command, which is what a comment gives, does nothing.
func (t *Timeline) Do(ctx context.Context, c command.Command) (Answer, error) {
	if c == nil {
		return nil, nil
	}
	// A Go program can give these a number that is out of range, which reading their line finds.
	switch c.(type) {
	case command.Check, command.Continue, command.Reverse, command.Writes:
		if _, err := Parse(c.String()); err != nil {
			return nil, err
		}
	}
	return t.do(ctx, c, c.String())
}

func (t *Timeline) do(ctx context.Context, c command.Command, line string) (Answer, error) {
	defer t.Stops.Moved()
	answer, err := t.run(ctx, c)
	if wrong, ok := errors.AsType[*argumentError](err); ok {
		wrong.pointer = syntax.PointAt(line, wrong.argument, err)
	}
	if err != nil {
		return nil, err
	}
	return answer, t.Recorder.News()
}

func (t *Timeline) run(ctx context.Context, c command.Command) (Answer, error) {
	switch c := c.(type) {
	case command.Step:
		return t.step(ctx, c)
	case command.Goto:
		return t.moved("", t.goTo(ctx, c))
	case command.Visit:
		return t.visit(ctx, c)
	case command.Continue:
		return t.continueToStop(ctx, c)
	case command.Reverse:
		return t.reverseToStop(ctx, c)
	case command.Undo:
		return t.moved("undone", t.Undo(ctx))
	case command.Break:
		return t.forEachSystem(c.System, func(system string) (Answer, error) {
			c.System = system
			return t.addBreak(c)
		})
	case command.Enable:
		return t.forEachSystem(c.System, func(system string) (Answer, error) {
			return t.apply(ctx, command.Enable{System: system, Off: c.Off})
		})
	case command.Watch:
		return t.addStop(watchpoint(c))
	case command.ListStops:
		return t.listStops(), nil
	case command.DeleteStop:
		return t.deleteStop(c)
	case command.Where:
		return Reply{Answer: lines(t.where())}, nil
	case command.Locals:
		return t.locals()
	case command.Stack:
		return t.stack()
	case command.Hash:
		return Reply{Answer: t.World().Hash()}, nil
	case command.Print:
		return t.print(c)
	case command.Assert:
		return t.assert(ctx, c)
	case command.Query:
		return t.query(ctx, c)
	case command.Explain:
		return t.explain(c)
	case command.Memory:
		return t.memory(c)
	case command.Stages:
		return Reply{Answer: DescribeStages(t.World())}, nil
	case command.Diff:
		return t.diff(ctx)
	case command.Why:
		return t.writes(ctx, command.Writes{Path: c.Path, Count: 1})
	case command.Writes:
		return t.writes(ctx, c)
	case command.Story:
		return t.story(ctx, c)
	case command.Plot:
		return t.plot(c)
	case command.Check:
		return t.check(ctx, c)
	case command.ShowFinding:
		return t.showFinding(ctx, c)
	case command.Compare:
		return t.compare(ctx, c)
	case command.Save:
		return t.save(c)
	case command.Record:
		return t.record(ctx, c)
	case command.Share:
		return t.share(ctx, c)
	case command.Help:
		return Reply{Answer: help(c.Topic)}, nil
	}
	return t.apply(ctx, c)
}

const aboutExpressions = `An entity is Player, entity("Health Bar") or 9v1. A value is
Player.Transform.position.x, and a resource Score.value. A script's module variable
is variable("laps"). count("Enemy") counts the entities that have a component.`

// help lists the forms of one command, or of all if the topic is empty.
func help(topic string) string {
	var rows table
	for usage, does := range syntax.Forms(topic) {
		rows.add(usage, does)
	}
	text := rows.String()
	if strings.Contains(text, "EXPR") || strings.Contains(text, "PATH") || strings.Contains(text, "ENTITY") {
		text += "\n\n" + aboutExpressions
	}
	if topic != "" && strings.Contains(text, "EXPR") {
		text += "\nFunctions: " + strings.Join(expression.Functions(), ", ") + "."
	}
	return text
}
