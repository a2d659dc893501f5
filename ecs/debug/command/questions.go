package command

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Where asks for the position.
type Where struct{}

func (Where) String() string { return "where" }

// Locals asks for the parameters and variables that are in scope at a line of a script.
type Locals struct{}

func (Locals) String() string { return "locals" }

// Stack asks for the calls that lead to a line of a script.
type Stack struct{}

func (Stack) String() string { return "stack" }

// Hash asks for the world's hash.
type Hash struct{}

func (Hash) String() string { return "hash" }

// Print asks for the value of an expression.
type Print struct{ Expression string }

func (c Print) String() string { return line("print", c.Expression) }

// Assert asks whether a condition holds and, if not, what it was made of.
type Assert struct{ Condition string }

func (c Assert) String() string { return line("assert", c.Condition) }

// Query asks for the entities that have some components, lack others, and meet a Condition.
// A relation stands for having a target.
type Query struct {
	With, Without []string
	Condition     string
}

func (c Query) String() string {
	terms := english.Words(c.With, expression.Quoted)
	for _, name := range c.Without {
		terms = append(terms, "!"+expression.Quoted(name))
	}
	return line("query", strings.Join(terms, ", "), clause("where", c.Condition))
}

// Diff asks what the last system changed.
type Diff struct{}

func (Diff) String() string { return "diff" }

// Why asks for the last change to the value at a path.
type Why struct{ Path string }

func (c Why) String() string { return line("why", c.Path) }

// Writes asks for the last Count changes to the value at a path.
type Writes struct {
	Path  string
	Count int
}

func (c Writes) String() string { return line("writes", c.Path, strconv.Itoa(c.Count)) }

// Story asks what has happened to an entity. One that is gone goes by its id or its last name.
type Story struct{ Entity string }

func (c Story) String() string { return line("story", c.Entity) }

// Explain asks why a system or an observer sees an entity, or does not.
type Explain struct{ Entity, System string }

func (c Explain) String() string { return line("explain", c.Entity, expression.Quoted(c.System)) }

// Check looks for hidden bugs in the first Frames frames. Zero means those played, within limits.
type Check struct{ Frames int }

func (c Check) String() string { return line("check", optional(c.Frames)) }

// ShowFinding goes to a finding of the latest Check, counted from 1.
type ShowFinding struct{ Number int }

func (c ShowFinding) String() string { return line("check show", strconv.Itoa(c.Number)) }

// Compare sets another run beside this one: by default the future that the last edit
// or reload replaced.
type Compare struct {
	// Off stops comparing.
	Off bool
	// System and Other, if set, are swapped in the other run.
	System, Other string
	// Rate, if set, is the other run's frames a second: 30, 60 or 120.
	Rate int
}

func (c Compare) String() string {
	switch {
	case c.Off:
		return "compare off"
	case c.Rate > 0:
		return fmt.Sprintf("compare %dfps", c.Rate)
	}
	return line("compare", clause("swap", line(expression.Quoted(c.System), expression.Quoted(c.Other))))
}

// Help asks how to write the console's lines, or those that begin with Topic.
type Help struct{ Topic string }

func (c Help) String() string { return line("help", c.Topic) }
