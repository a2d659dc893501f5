package console

import (
	"context"
	"fmt"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

var breakKinds = []string{"event", "error", "when"}

func confirm(id int, text string) Reply { return Reply{News: fmt.Sprintf("stop %d: %s", id, text)} }

func (c *Console) stopAfter(text string, trigger stops.Trigger) Reply {
	return confirm(c.Stops.After(text, trigger), text)
}

func (c *Console) setBreak(_ context.Context, in *line) (Reply, error) {
	switch in.accept(breakKinds...) {
	case "event":
		return c.breakOnEvent(in)
	case "when":
		return c.breakWhen(in)
	case "error":
		if err := in.end(); err != nil {
			return Reply{}, err
		}
		return c.stopAfter("break error", stops.OnError()), nil
	}
	part := in.rest()
	system, err := c.system(in, part)
	if err != nil && part.text != "" {
		hint := inspect.Suggest(newLine(part.plain()).word().text, append(labels(c.world()), breakKinds...))
		return Reply{}, part.wrong("there is no system %q.%s", part.plain(), hint)
	} else if err != nil {
		return Reply{}, err
	}
	text := "break " + quotedIfNeeded(system.Label)
	return confirm(c.Stops.Before(text, system.Label), text), nil
}

func (c *Console) breakOnEvent(in *line) (Reply, error) {
	if in.ended() {
		return Reply{}, in.lacks("the event")
	}
	part, events := in.rest(), c.world().KnownEvents()
	name, known := expression.Match(part.plain(), events)
	if !known {
		return Reply{}, part.wrong("no system sends or reads an event %q.%s", name, inspect.Suggest(name, events))
	}
	return c.stopAfter("break event "+name, stops.OnEvent(name)), nil
}

func (c *Console) breakWhen(in *line) (Reply, error) {
	part := in.rest()
	condition, err := compile(in, part, "the condition")
	if err != nil {
		return Reply{}, err
	}
	holds, err := condition.Holds(c.world(), 0)
	reply, err := c.stopOnValue("break when ", part, stops.When(condition), err)
	if holds {
		reply.News += "\nit is true already, so this stops where it becomes true anew"
	}
	return reply, err
}

func (c *Console) watch(_ context.Context, in *line) (Reply, error) {
	part := in.rest()
	watched, err := compile(in, part, "the path")
	if err != nil {
		return Reply{}, err
	}
	_, err = watched.Eval(c.world())
	return c.stopOnValue("watch ", part, stops.OnChange(watched), err)
}

// stopOnValue takes the error of a trial evaluation. A value that is only absent may yet come.
func (c *Console) stopOnValue(command string, part span, trigger stops.Trigger, trial error) (Reply, error) {
	if trial != nil && !expression.IsAbsent(trial) {
		return Reply{}, part.blame(trial)
	}
	reply := c.stopAfter(command+part.text, trigger)
	if trial != nil {
		reply.News += "\nit has no value yet: " + trial.Error()
	}
	return reply, nil
}

func (c *Console) breaks(_ context.Context, in *line) (Reply, error) {
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	var rows table
	for _, stop := range c.Stops.All() {
		hits := ""
		if len(stop.Frames) > 0 {
			hits = "hit in " + counted(len(stop.Frames), "frame", "frames")
		}
		rows.add(strconv.Itoa(stop.ID), stop.Text, hits)
	}
	if len(rows.rows) == 0 {
		return Reply{News: "there are no stops. `break` and `watch` set them"}, nil
	}
	return Reply{Answer: rows.String()}, nil
}

func (c *Console) delete(_ context.Context, in *line) (Reply, error) {
	if in.ended() {
		return Reply{}, in.lacks("the stop's number")
	}
	part, all := in.rest(), c.Stops.All()
	if _, everything := expression.Match(part.text, []string{"all"}); everything {
		for _, stop := range all {
			c.Stops.Delete(stop.ID)
		}
		return Reply{News: "deleted " + counted(len(all), "stop", "stops")}, nil
	}
	id, _ := strconv.Atoi(part.text)
	stop, found := c.Stops.Delete(id)
	if !found {
		return Reply{}, part.wrong("there is no stop %s. `breaks` lists them with their numbers", part.text)
	}
	return Reply{News: fmt.Sprintf("deleted stop %d: %s", id, stop.Text)}, nil
}
