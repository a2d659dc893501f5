package command

import (
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
)

// Step goes Count units forwards or back, and passes over stops.
type Step struct {
	// Unit is "fixed", "system" or "row", or in a script "line", "over" or "out". Empty means frames.
	Unit  string
	Count int
	Back  bool
}

func (c Step) String() string {
	return line(choose(c.Back, "back", "step"), c.Unit, choose(c.Count == 1, "", strconv.Itoa(c.Count)))
}

// Goto goes to the end of a frame, past or future, or to a system's turn in it.
type Goto struct {
	Frame int
	// System is a label. The move ends after its turn, or Before it.
	System string
	Before bool
	// Step is the fixed step, counted from 1. Zero means the first.
	Step int
}

func (c Goto) String() string {
	return line("goto", strconv.Itoa(c.Frame), clause(choose(c.Before, "before", "after"), expression.Quoted(c.System)), clause("step", optional(c.Step)))
}

// Continue runs to the next stop, for at most Frames frames. Zero means ten minutes' worth.
type Continue struct{ Frames int }

func (c Continue) String() string { return line("continue", optional(c.Frames)) }

// Reverse runs back to the last stop, for at most Frames frames. Zero means all of them.
type Reverse struct{ Frames int }

func (c Reverse) String() string { return line("reverse", optional(c.Frames)) }

// Visit goes to just before the statement of a script that last changed the value at a path, or else to just before its system.
type Visit struct{ Path string }

func (c Visit) String() string { return line("visit", c.Path) }

// Break stops before a System, after an Event is sent or triggered, or after an Error. On an
// observer it stops after the turn in which that ran. With a File, it stops before
// a Line of a script. A Condition narrows any but Error. Alone, it stops where it becomes true.
type Break struct {
	System, Event string
	Error         bool
	Condition     string
	File          string
	Line          int
}

func (c Break) String() string {
	switch {
	case c.Error:
		return "break error"
	case c.File != "":
		return line("break line", quotedPath(c.File+":"+strconv.Itoa(c.Line)), clause("when", c.Condition))
	case c.Event != "":
		return line("break event", expression.Quoted(c.Event), clause("where", c.Condition))
	}
	return line("break", expression.Quoted(c.System), clause("when", c.Condition))
}

// Watch stops where the value of an expression changes, comes or goes.
type Watch struct{ Expression string }

func (c Watch) String() string { return line("watch", c.Expression) }

// ListStops asks for the stops.
type ListStops struct{}

func (ListStops) String() string { return "breaks" }

// DeleteStop removes the stop with an ID, or All of them.
type DeleteStop struct {
	ID  int
	All bool
}

func (c DeleteStop) String() string {
	if c.All {
		return "delete all"
	}
	return line("delete", strconv.Itoa(c.ID))
}
