package debugger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the commands that set and delete stops.

// StopSet answers a command that sets a stop.
type StopSet struct {
	answer
	Stop stops.Stop
	// HoldsAlready is set if the stop waits for a condition that is true now.
	HoldsAlready bool
	// Absence says why the stop's expression has no value yet, if it has none.
	Absence string
}

// Break stops before a System, after an Event is sent or triggered, or after an Error. On an
// observer it stops after the turn in which that ran. A Condition narrows the first two.
// Alone, it stops where it becomes true.
type Break struct {
	System, Event string
	Error         bool
	Condition     string
}

func (c Break) String() string {
	switch {
	case c.Error:
		return "break error"
	case c.Event != "":
		return line("break event", Quoted(c.Event), clause("where", c.Condition))
	}
	return line("break", Quoted(c.System), clause("when", c.Condition))
}

func (c Break) run(_ context.Context, d *Debugger) (_ Answer, err error) {
	var set StopSet
	var system inspect.System
	switch {
	case c.Error:
		c = Break{Error: true}
	case c.Event != "":
		c.System = ""
		c.Event, err = d.event(c.Event)
		if err == nil && c.Condition != "" {
			err = d.tryOnEvent(c.Event, c.Condition)
		}
	case c.System != "":
		system, err = d.systemToBreakOn(c.System)
		c.System = system.Label
		if err == nil && c.Condition != "" {
			_, set.Absence, err = d.tryCondition(c.Condition)
		}
	default:
		set.HoldsAlready, set.Absence, err = d.tryCondition(c.Condition)
	}
	if err != nil {
		return nil, err
	}
	set.Stop, err = d.Stops.Add(stops.Stop{
		Text: c.String(), System: c.System, OnObserver: system.Schedule == inspect.Observer, Event: c.Event, OnError: c.Error, Condition: c.Condition,
	})
	return set, err
}

// systemToBreakOn is Debugger.system, but knows that a wrong name may be a slip for another kind of break.
func (d *Debugger) systemToBreakOn(name string) (inspect.System, error) {
	if system, err := d.World().System(name); err == nil {
		return system, nil
	}
	choices := []string{"event", "error", "when"}
	for _, system := range slices.Concat(d.World().Systems(), d.World().Observers()) {
		choices = append(choices, system.Title())
	}
	firstWord, _, _ := strings.Cut(name, " ")
	return inspect.System{}, unknown("system", name, "there is no system %q.%s", name, english.Suggest(firstWord, choices))
}

// tryCondition evaluates a stop's condition once, so that a slip shows now and not as a stop that never fires.
func (d *Debugger) tryCondition(source string) (holds bool, absence string, err error) {
	condition, err := compile(source)
	if err != nil {
		return false, "", err
	}
	holds, err = condition.Holds(d.World(), 0)
	absence, err = allowAbsence(source, err)
	return holds, absence, err
}

// tryOnEvent tries a condition on an event of default values. A script's events have no known fields.
func (d *Debugger) tryOnEvent(event, source string) error {
	condition, err := compile(source)
	blank := search.BlankEvent(d.World(), event)
	if err != nil || blank.Kind() == inspect.Null {
		return err
	}
	_, err = condition.HoldsFor(d.World(), blank)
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

// Watch stops where the value of an expression changes, comes or goes.
type Watch struct{ Expression string }

func (c Watch) String() string { return line("watch", c.Expression) }

func (c Watch) run(_ context.Context, d *Debugger) (Answer, error) {
	watched, err := compile(c.Expression)
	if err != nil {
		return nil, err
	}
	_, err = watched.Eval(d.World())
	absence, err := allowAbsence(c.Expression, err)
	if err != nil {
		return nil, err
	}
	stop, err := d.Stops.Add(stops.Stop{Text: c.String(), Watched: c.Expression})
	return StopSet{Stop: stop, Absence: absence}, err
}

// ListStops asks for the stops.
type ListStops struct{}

// StopList answers ListStops.
type StopList struct {
	answer
	Stops []stops.Stop
}

func (ListStops) String() string { return "breaks" }

//nolint:unparam // Command asks for the error.
func (ListStops) run(_ context.Context, d *Debugger) (Answer, error) {
	return StopList{Stops: d.Stops.All()}, nil
}

// DeleteStop removes the stop with an ID, or All of them.
type DeleteStop struct {
	ID  int
	All bool
}

// StopsDeleted answers DeleteStop.
type StopsDeleted struct {
	answer
	Stops []stops.Stop
	All   bool
}

func (c DeleteStop) String() string {
	if c.All {
		return "delete all"
	}
	return line("delete", strconv.Itoa(c.ID))
}

func (c DeleteStop) run(_ context.Context, d *Debugger) (Answer, error) {
	deleted := StopsDeleted{All: c.All}
	for _, stop := range d.Stops.All() {
		if c.All || stop.ID == c.ID {
			d.Stops.Delete(stop.ID)
			deleted.Stops = append(deleted.Stops, stop)
		}
	}
	if !c.All && len(deleted.Stops) == 0 {
		return nil, refuse("", "there is no stop %d. `breaks` lists them with their numbers", c.ID)
	}
	return deleted, nil
}
