package debugger

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the commands that set and delete stops.

func (t *Timeline) addBreak(c command.Break) (Answer, error) {
	stop, err := t.breakpoint(c)
	if err != nil {
		return nil, err
	}
	return t.addStop(stop)
}

func (t *Timeline) addStop(stop stops.Stop) (Answer, error) {
	remark, err := t.tryStop(stop)
	if err != nil {
		return nil, err
	}
	stop, err = t.Stops.Add(stop)
	return Reply{News: lines(fmt.Sprintf("stop %d: %s", stop.ID, stop.Text), remark)}, err
}

// tryStop evaluates a stop's expression once, so that a mistake shows now and not as a stop that is never met.
func (t *Timeline) tryStop(stop stops.Stop) (remark string, err error) {
	w, source := t.World(), cmp.Or(stop.Watched, stop.Condition)
	standsAlone := stop.System == "" && stop.Event == "" && !stop.OnError && !stop.IsOnLine()
	if source == "" && !standsAlone {
		return "", nil
	}
	compiled, err := compile(source)
	if err != nil {
		return "", err
	}
	switch {
	case stop.Watched != "":
		var now value.Value
		if now, err = compiled.Eval(w); err == nil {
			_, err = checkSeen(source, now)
			return "", err
		}
	case stop.IsOnLine():
		// Its locals have no values yet, so only the names can be checked.
		statement, _ := w.StoppableAt(stop.Line.File, stop.Line.Line)
		err = compiled.CheckNamesAt(w, statement)
	case stop.Event != "":
		// The event has its default values. A script's events have no known fields.
		if blank := search.BlankEvent(w, stop.Event); blank.Kind() != value.Null {
			_, err = compiled.HoldsFor(w, blank)
		}
		_, err = allowAbsence(source, err)
		return "", err
	default:
		var holds bool
		if holds, err = compiled.Holds(w, 0); holds && standsAlone {
			return "it is true already, so this stops only after it has been false and is true again", nil
		}
	}
	absence, err := allowAbsence(source, err)
	return prefixed("it has no value yet: ", absence), err
}

func watchpoint(c command.Watch) stops.Stop {
	return stops.Stop{Text: c.String(), Watched: c.Expression}
}

// breakpoint finds the system or the event that a command names. It does not try the condition.
func (t *Timeline) breakpoint(c command.Break) (_ stops.Stop, err error) {
	var system inspect.System
	switch {
	case c.Error:
		c = command.Break{Error: true}
	case c.File != "":
		statement, err := t.lineToBreakOn(c)
		line := trace.Source{File: statement.Source.File, Line: c.Line}
		c = command.Break{File: t.World().SpellFile(line.File), Line: c.Line, Condition: c.Condition}
		return stops.Stop{Text: c.String(), Line: line, Condition: c.Condition}, err
	case c.Event != "":
		c.System = ""
		c.Event, err = t.event(c.Event)
	case c.System != "":
		system, err = t.systemToBreakOn(c.System)
		c.System = system.Label
	}
	return stops.Stop{
		Text: c.String(), System: c.System, OnObserver: system.Schedule == inspect.Observer, Event: c.Event, OnError: c.Error, Condition: c.Condition,
	}, err
}

var linePlace = regexp.MustCompile(`^\S+\.[tj]s:\d+$`)

// systemToBreakOn is Timeline.system, but also suggests the other kinds of break, whose keyword may be misspelt.
func (t *Timeline) systemToBreakOn(name string) (inspect.System, error) {
	if system, err := t.World().System(name); err == nil {
		return system, nil
	}
	if strings.EqualFold(name, "line") {
		return inspect.System{}, cmp.Or(t.checkHasLines(), refuse(name, "the place is missing. Write `break line FILE:LINE`, as in `break line main.ts:12`"))
	}
	if place := linePlace.FindString(name); place != "" && t.checkHasLines() == nil {
		return inspect.System{}, unknown("system", name, "no system begins at %s. To stop at that line, write `break line %s`", place, place)
	}
	titles := english.Words(slices.Concat(t.World().Systems(), t.World().Observers()), inspect.System.Title)
	choices := slices.Concat([]string{"event", "error", "when"}, titles, t.World().Sets())
	firstWord, _, _ := strings.Cut(name, " ")
	return inspect.System{}, unknown("system", name, "there is no system %q.%s", name, english.Suggest(firstWord, choices))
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
