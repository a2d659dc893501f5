package session

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
)

// Exec runs a line that the user has typed.
func (s *Session) Exec(line string, now time.Time) {
	parsed, err := debugger.Parse(line)
	switch {
	case err != nil:
		// The error waits in line too, so that the answers come in the order of the lines.
		s.enqueue(task{run: func(context.Context, *debugger.Timeline) Outcome { return Outcome{Line: line, Err: err} }})
	case parsed != nil:
		s.do(parsed, line, now)
	}
}

// Do carries out one of the debugger's commands. One that moves also pauses.
func (s *Session) Do(c command.Command, now time.Time) { s.do(c, c.String(), now) }

func (s *Session) do(c command.Command, line string, now time.Time) {
	// Only a command that goes on takes the user's input. Any other may just be looking.
	input := taskInput{frameSource: s.frameSource, rate: s.rate}
	if s.goesOn(c) {
		input = s.takeInput(now)
	}
	if share, ok := c.(command.Share); ok && s.Selection != nil {
		share.Selected = s.Selection()
		c = share
	}
	c = s.inFolder(c)
	s.enqueue(task{doing: line, kind: editing, run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		forked := input.deliver(ctx, t)
		if forked.Err != nil {
			return forked
		}
		from, within := t.Position(), t.Within()
		answer, err := t.Do(ctx, c)
		var reply debugger.Reply
		if answer != nil {
			reply = debugger.Print(answer)
		}
		moved, midFrame := t.Position() != from || t.Within() != within, !t.World().FrameEnded()
		return Outcome{Line: line, Answer: reply.Answer, News: strings.TrimSpace(forked.News + "\n" + reply.News), Err: err, then: func() {
			if moved {
				s.Pause(now)
				s.bySystem = midFrame || endsAtStop(c)
			}
		}}
	}})
}

// goesOn reports whether a command runs forwards from the position, where new input belongs.
func (s *Session) goesOn(c command.Command) bool {
	switch c := c.(type) {
	case command.Step:
		return !c.Back
	case command.Goto:
		return !s.status.InPast
	}
	_, continues := c.(command.Continue)
	return continues
}

func endsAtStop(c command.Command) bool {
	switch c.(type) {
	case command.Continue, command.Reverse, command.Visit:
		return true
	}
	return false
}

// inFolder puts the file that a command writes in the session's folder.
func (s *Session) inFolder(c command.Command) command.Command {
	switch c := c.(type) {
	case command.Save:
		c.File = s.Path(c.File)
		return c
	case command.Share:
		c.File = s.Path(c.File)
		return c
	case command.Record:
		c.File = s.Path(c.File)
		return c
	}
	return c
}

// Share is the console's share, but gives the recording in its [Outcome].
func (s *Session) Share(note string) {
	share := command.Share{Note: note}
	if s.Selection != nil {
		share.Selected = s.Selection()
	}
	s.enqueue(task{doing: "sharing", run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		folder, err := os.MkdirTemp("", "ecs-sandbox-")
		if err != nil {
			return Outcome{Err: err}
		}
		defer os.RemoveAll(folder)
		share.File = filepath.Join(folder, "shared.esrec")
		if _, err := t.Do(ctx, share); err != nil {
			return Outcome{Err: err}
		}
		shared, err := os.ReadFile(share.File)
		return Outcome{Shared: shared, Err: err}
	}})
}

// ToggleGhosts starts or stops following the future that an edit or a reload has replaced.
func (s *Session) ToggleGhosts() {
	s.enqueue(task{doing: "running the old future", run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		_, err := t.Do(ctx, command.Compare{Off: t.Comparing})
		return Outcome{Err: err}
	}})
}
