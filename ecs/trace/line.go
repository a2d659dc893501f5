package trace

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A Statement is one run of a statement of a script. The zero value stands for the engine.
type Statement struct {
	// Index counts the statements of a turn from 1.
	Index  int
	Source Source
	// BeginsLine is false if another statement stands before it on its line.
	BeginsLine bool
	// Depth counts the script's own calls that lead to its function, and Function numbers that function.
	Depth, Function int
}

// A Line describes a script just before a statement runs.
type Line struct {
	Statement
	// Text is its line of the source, without the indent. It is empty if the source is kept back.
	Text string
	// Header is the line on which its function begins.
	Header int
	// Count is the number of statements in the turn.
	Count int
	// Throws is the error that it will end in, or nil.
	Throws *Note
	// Locals are the parameters and variables in scope, innermost first.
	Locals []Local
	// Calls are those that lead here, innermost first. MoreCalls counts those that are left out.
	Calls     []Call
	MoreCalls int
	// Results and Skipped tell how the innermost call has come here. For a loop, they cover only its latest pass.
	Results []Result
	Skipped []Span
}

// A Local is a variable of a function, with its value.
type Local struct {
	Name  string
	Value value.Value
}

// Local returns the value of the local with exactly that name.
func (l *Line) Local(name string) (value.Value, bool) {
	for _, local := range l.Locals {
		if local.Name == name {
			return local.Value, true
		}
	}
	return value.Value{}, false
}

// LocalNames names the locals, innermost first.
func (l *Line) LocalNames() (names []string) {
	for _, local := range l.Locals {
		names = append(names, local.Name)
	}
	return names
}

// A Result is a value that a line has declared or assigned, as it was then. A large value is cut short.
type Result struct {
	Line int
	Local
}

// A Span is a stretch of one file, up to and including the line and column of To.
type Span struct{ From, To Source }

// A Stoppable is a statement of a script that a debugger can stop before.
type Stoppable struct {
	Source Source
	// Text is its line of the source, without the indent.
	Text string
	// Locals names the variables that are in scope there.
	Locals []string
}

// Locals finds a local by its name.
type Locals func(name string) (value.Value, bool)

// A LineWatch says what to tell a debugger while a script runs one turn. Any of its functions may be nil.
type LineWatch struct {
	// Before is told of each statement before it runs. If it returns true, Look is called next.
	Before func(Statement) bool
	// Look may read the world and the locals. It can describe a statement whose Index is at most DescribesUpTo.
	Look          func(at Statement, locals Locals, describe func() Line)
	DescribesUpTo int
	// Acts is told which statement is responsible for the changes that follow. That changes with every statement, call and
	// return. While a command is applied, it is the statement that has queued it.
	Acts func(Statement)
	// Threw is told of the statement whose error has ended a system or an observer.
	Threw func(Statement)
	// Repeats is set if the turn has been run before, and so is known to end.
	Repeats bool
}
