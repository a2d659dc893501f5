package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/console"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Command is one thing for a timeline to do. Get one from [Parse], or make one of
// those in the package command. Its String method gives the console line that says the same.
type Command = debugger.Command

// An Answer is what a [Command] has found or done. [Print] puts it into words.
type Answer = debugger.Answer

// Parse reads a console line without running it, and needs no world. A line that is
// empty or a comment gives a nil Command. An error is a *[SyntaxError].
func Parse(line string) (Command, error) { return console.Parse(line) }

// Do carries out a command. One that is refused changes nothing. If an argument is at
// fault, the error is a message followed by two lines that point at the place.
func (t *Timeline) Do(ctx context.Context, command Command) (Answer, error) {
	return console.Do(ctx, t.debugger, command)
}

// A Reply is what a console line has to say: plain text, without a last line break.
//
//	struct {
//		Answer string // what was asked for
//		News   string // movement, and confirmations of stops and edits
//	}
type Reply = console.Reply

// Print puts an answer into words. A nil answer has none.
func Print(answer Answer) Reply { return console.Print(answer) }

// Exec is [Parse], [Timeline.Do] and [Print] in one, for a console line such as
// "why Player.Transform.position.x"; the line "help" lists them. An [Assertion] that does
// not hold is an error.
func (t *Timeline) Exec(ctx context.Context, line string) (Reply, error) {
	return console.Exec(ctx, t.debugger, line)
}

// Effects say what a command would do besides answering.
//
//	struct {
//		Advances   bool // it runs forwards from the position, where new input belongs
//		Edits      bool // it changes the run
//		WritesFile bool
//	}
type Effects = debugger.Effects

// EffectsOf tells what a command would do, without doing it.
func EffectsOf(command Command) Effects { return debugger.EffectsOf(command) }

// An Assertion is the [Answer] to "assert".
//
//	struct {
//		Condition string
//		Holds     bool
//		Operands  []struct { // the values inside a condition that does not hold
//			Text    string // such as Player.Health.value, or count("Enemy")
//			Value   inspect.Value
//			InWorld bool  // it is read, and not worked out
//			Write   Write // its last change, if it is InWorld
//		}
//	}
type Assertion = debugger.Assertion

// A SyntaxError says that a line is wrong in any world.
//
//	struct{ Message string } // without the two lines that point at the place
type SyntaxError = console.SyntaxError

// An UnknownNameError is wrapped by the error of a command that names what the world does not have.
//
//	struct{ Kind, Name string } // the Kind is a word such as "entity", "component" or "system"
type UnknownNameError = expression.UnknownNameError

// Comparing reports whether a command has asked to see another run beside this one.
func (t *Timeline) Comparing() bool { return t.debugger.Comparing }

// RecordingPath returns the file that the run is being recorded to, or "".
func (t *Timeline) RecordingPath() string { return t.debugger.Recorder.Path() }

// Complete returns the lines that a console line could become by finishing its last word.
func (t *Timeline) Complete(line string) []string { return console.Complete(t.World(), line) }

// Eval returns the value of a console expression, such as `count("Enemy") * 2`.
func (t *Timeline) Eval(source string) (inspect.Value, error) {
	compiled, err := expression.Compile(source)
	if err != nil {
		return inspect.Value{}, err
	}
	return compiled.Eval(t.World())
}
