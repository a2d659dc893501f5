// Package debug lets a Go program use the sandbox's console: run a sim forwards and
// backwards, change it, and ask why a value is what it is. The line "help" lists what it can do.
package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// Options say what a [Timeline] runs.
type Options struct {
	// Build returns a fresh App, the same each time. It may be called from any goroutine.
	Build func() (*ecs.App, error)
}

// A Timeline is a run with all of its past. Each frame lasts one fixed step. It is for one goroutine at a time.
type Timeline struct{ run *debugger.Timeline }

// Open builds the App and stands before Startup: the line "goto 0" runs that. Async systems
// get ctx, which should last as long as the timeline.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	run, err := debugger.Open(ctx, debugger.Options{Build: options.Build})
	if err != nil {
		return nil, err
	}
	return &Timeline{run}, nil
}

// A Reply is what a console line has to say: plain text, without a last line break.
type Reply struct {
	// Answer is what was asked for.
	Answer string
	// News tells of movement, and confirms stops and edits.
	News string
}

// Exec runs a console line, such as "why Player.Transform.position.x". It is [Parse],
// [Timeline.Do] and [Print] in one, except that an assert which does not hold is an error.
// Cancelling ctx ends a move between two systems.
func (t *Timeline) Exec(ctx context.Context, line string) (Reply, error) {
	reply, err := t.run.Exec(ctx, line)
	return Reply(reply), err
}

// A Command is one thing for a timeline to do. Get one from [Parse], or make one with package command.
type Command = command.Command

// Parse reads a console line without running it, and needs no world. A line that is empty or a comment gives nil.
func Parse(line string) (Command, error) { return debugger.Parse(line) }

// An Answer is what a [Command] has found or done.
type Answer = debugger.Answer

// Do carries out a command. One that is refused changes nothing.
func (t *Timeline) Do(ctx context.Context, c Command) (Answer, error) { return t.run.Do(ctx, c) }

// Print puts an answer into words.
func Print(answer Answer) Reply { return Reply(debugger.Print(answer)) }

// Close finishes the file that the line "record" has begun, if there is one.
func (t *Timeline) Close() error { return t.run.Recorder.Close() }
