package debugger

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the commands that set and delete stops.

func (t *Timeline) addBreak(c command.Break) (_ Answer, err error) {
	var holds bool
	var absence string
	var system inspect.System
	switch {
	case c.Error:
		c = command.Break{Error: true}
	case c.Event != "":
		c.System = ""
		c.Event, err = t.event(c.Event)
		if err == nil && c.Condition != "" {
			err = t.tryOnEvent(c.Event, c.Condition)
		}
	case c.System != "":
		system, err = t.systemToBreakOn(c.System)
		c.System = system.Label
		if err == nil && c.Condition != "" {
			_, absence, err = t.tryCondition(c.Condition)
		}
	default:
		holds, absence, err = t.tryCondition(c.Condition)
	}
	if err != nil {
		return nil, err
	}
	stop, err := t.Stops.Add(stops.Stop{
		Text: c.String(), System: c.System, OnObserver: system.Schedule == inspect.Observer, Event: c.Event, OnError: c.Error, Condition: c.Condition,
	})
	return confirmStop(stop, holds, absence), err
}

// confirmStop remarks on a condition that holds already, or on why an expression has no value yet.
func confirmStop(stop stops.Stop, holds bool, absence string) Reply {
	remark := choose(holds, "it is true already, so this stops where it becomes true anew", prefixed("it has no value yet: ", absence))
	return Reply{News: lines(fmt.Sprintf("stop %d: %s", stop.ID, stop.Text), remark)}
}

// systemToBreakOn is Timeline.system, but knows that a wrong name may be a slip for another kind of break.
func (t *Timeline) systemToBreakOn(name string) (inspect.System, error) {
	if system, err := t.World().System(name); err == nil {
		return system, nil
	}
	titles := english.Words(slices.Concat(t.World().Systems(), t.World().Observers()), inspect.System.Title)
	choices := append([]string{"event", "error", "when"}, titles...)
	firstWord, _, _ := strings.Cut(name, " ")
	return inspect.System{}, unknown("system", name, "there is no system %q.%s", name, english.Suggest(firstWord, choices))
}

// tryCondition evaluates a stop's condition once, so that a slip shows now and not as a stop that never fires.
func (t *Timeline) tryCondition(source string) (holds bool, absence string, err error) {
	condition, err := compile(source)
	if err != nil {
		return false, "", err
	}
	holds, err = condition.Holds(t.World(), 0)
	absence, err = allowAbsence(source, err)
	return holds, absence, err
}

// tryOnEvent tries a condition on an event of default values. A script's events have no known fields.
func (t *Timeline) tryOnEvent(event, source string) error {
	condition, err := compile(source)
	blank := search.BlankEvent(t.World(), event)
	if err != nil || blank.Kind() == value.Null {
		return err
	}
	_, err = condition.HoldsFor(t.World(), blank)
	_, err = allowAbsence(source, err)
	return err
}

// allowAbsence lets a value that is not there pass, because it may yet come.
func allowAbsence(source string, err error) (absence string, _ error) {
	if expression.IsAbsent(err) {
		return err.Error(), nil
	}
	if wrong, ok := errors.AsType[*expression.Error](err); ok && wrong.Unclaimed != "" {
		wrong.Text += fmt.Sprintf(" To wait for an entity that comes later, write entity(%q)", wrong.Unclaimed)
	}
	return "", blame(source, err)
}

func (t *Timeline) addWatch(c command.Watch) (Answer, error) {
	watched, err := compile(c.Expression)
	if err != nil {
		return nil, err
	}
	now, err := watched.Eval(t.World())
	absence, err := allowAbsence(c.Expression, err)
	if err != nil {
		return nil, err
	}
	if _, err := checkSeen(c.Expression, now); err != nil {
		return nil, err
	}
	stop, err := t.Stops.Add(stops.Stop{Text: c.String(), Watched: c.Expression})
	return confirmStop(stop, false, absence), err
}

func (t *Timeline) listStops() Reply {
	if len(t.Stops.All()) == 0 {
		return Reply{News: "there are no stops. `break` and `watch` set them"}
	}
	var rows table
	for _, stop := range t.Stops.All() {
		hits := ""
		if len(stop.Frames) > 0 {
			hits = "hit in " + english.Count(len(stop.Frames), "frame")
		}
		rows.add(strconv.Itoa(stop.ID), stop.Text, hits)
	}
	return Reply{Answer: rows.String()}
}

func (t *Timeline) deleteStop(c command.DeleteStop) (Answer, error) {
	all := t.Stops.All()
	for _, stop := range all {
		if c.All {
			t.Stops.Delete(stop.ID)
		} else if stop.ID == c.ID {
			t.Stops.Delete(stop.ID)
			return Reply{News: fmt.Sprintf("deleted stop %d: %s", stop.ID, stop.Text)}, nil
		}
	}
	if !c.All {
		return nil, refuse("", "there is no stop %d. `breaks` lists them with their numbers", c.ID)
	}
	return Reply{News: "deleted " + english.Count(len(all), "stop")}, nil
}
