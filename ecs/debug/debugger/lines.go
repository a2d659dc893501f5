package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file holds the commands that are about the lines of a script.

var (
	errNoScript = errors.New("lines are for scripts, and this sim is written in Go. For Go, use Delve beside the sandbox: see docs/delve.md")
	errNoLine   = errors.New("this is no line of the script. `step line` goes to the next one, and `back line` to the last")
)

// checkHasLines returns an error unless the sim is a script.
func (t *Timeline) checkHasLines() error {
	if !t.World().HasLines() {
		return errNoScript
	}
	return nil
}

func (t *Timeline) checkUnit(unit history.Unit) error {
	if unit == history.ByLine {
		return t.checkHasLines()
	}
	return nil
}

// line returns the line at which the timeline stands.
func (t *Timeline) line() (*trace.Line, error) {
	if line := t.World().Line(); line != nil {
		return line, nil
	}
	return nil, cmp.Or(t.checkHasLines(), errNoLine)
}

// stepByCalls carries out `step over` and `step out`, in either direction.
func (t *Timeline) stepByCalls(ctx context.Context, c command.Step) error {
	err := t.checkHasLines()
	if err == nil && c.Unit == "out" && t.Within().Index == 0 {
		return errors.New("the run stands between two systems, so there is no call to leave. `step line` goes into the next system")
	}
	for n := c.Count; n > 0 && err == nil; n-- {
		if c.Unit == "over" {
			err = t.Over(ctx, c.Back)
		} else {
			err = t.Out(ctx, c.Back)
		}
		if t.Within().Index == 0 {
			break
		}
		err = cmp.Or(err, ctx.Err())
	}
	return err
}

// nextLine quotes the line that runs next, or returns "".
func (t *Timeline) nextLine() string {
	if line := t.World().Line(); line != nil && line.Text != "" {
		return english.Shorten(fmt.Sprintf("%d  %s", line.Source.Line, line.Text), maxCell)
	}
	return ""
}

func (t *Timeline) locals() (Answer, error) {
	line, err := t.line()
	if err != nil {
		return nil, err
	}
	if len(line.Locals) == 0 {
		return Reply{News: "there are no locals here"}, nil
	}
	return Reply{Answer: lines(english.Words(line.Locals, func(local trace.Local) string { return local.Name + " = " + brief(local.Value) })...)}, nil
}

func (t *Timeline) stack() (Answer, error) {
	line, err := t.line()
	if err != nil {
		return nil, err
	}
	calls := table{omitted: line.MoreCalls}
	for _, call := range line.Calls {
		calls.add(cmp.Or(t.World().Title(call.Function), "(no name)"), t.World().SpellLine(call.Source))
	}
	return Reply{Answer: calls.String()}, nil
}

// visit goes to just before the statement that has last changed a value, or else to just before its system.
func (t *Timeline) visit(ctx context.Context, c command.Visit) (Answer, error) {
	found, err := t.findWrites(ctx, command.Writes{Path: c.Path, Count: 1})
	if err != nil {
		return nil, err
	}
	if len(found.writes) == 0 {
		return nil, refuse(c.Path, "%s, so there is no write to go to", found.unchanged())
	}
	write := found.writes[0]
	told := t.describeWrite(write, found.path)
	switch {
	case write.ByHand:
		err = t.Seek(ctx, write.At)
	case write.Statement.Index > 0:
		err = t.SeekWithin(ctx, write.At, history.Within{Unit: history.ByLine, Index: write.Statement.Index})
	default:
		err = t.Seek(ctx, t.Before(write.At))
	}
	return t.moved(told, err)
}

// atLine writes where a script has made a write, as in "physics.ts:59", or nothing.
func (t *Timeline) atLine(write search.Write) string {
	if write.Statement.Index == 0 {
		return ""
	}
	return t.World().SpellLine(write.Statement.Source)
}

// lineToBreakOn finds the statement that a command names.
func (t *Timeline) lineToBreakOn(c command.Break) (trace.Stoppable, error) {
	if err := t.checkHasLines(); err != nil {
		return trace.Stoppable{}, err
	}
	place := fmt.Sprintf("%s:%d", c.File, c.Line)
	file, err := t.World().ScriptFile(c.File)
	if err != nil {
		return trace.Stoppable{}, blame(place, err)
	}
	statement, err := t.World().StoppableAt(file, c.Line)
	return statement, blame(place, err)
}
