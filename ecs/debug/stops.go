package debug

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Stop is a breakpoint or a watchpoint. Commands set and delete them.
//
//	struct {
//		ID     int
//		Text   string // the line that sets it
//		System string // the label of the system that it stops before, if it is that kind
//		Frames []int  // those in which it has stopped the run
//
//		Event     string // the one that it stops after
//		OnError   bool
//		OnObserver bool // the System is an observer, and it stops after the turn in which that ran
//		Condition string // it narrows a stop on a System or an Event, or stands alone
//		Watched   string // the expression of a watchpoint
//	}
type Stop = stops.Stop

// Stops returns the stops, oldest first.
func (t *Timeline) Stops() []Stop { return t.debugger.Stops.All() }

// Play goes n units forwards, as cheaply as it can, and ends early at a stop.
// Then it returns a line that says which. From there, the next Play moves on.
func (t *Timeline) Play(ctx context.Context, unit Unit, n int) (stop string, err error) {
	stop, err = t.debugger.Stops.Forward(ctx, unit, n)
	return english.SafeLines(stop), cmp.Or(err, t.debugger.Recorder.News())
}

// A supply lets a breakpoint see a frame early, without the frame becoming history.
type supply struct {
	frames func(frame int) inspect.Frame
	// early is the number of the frame that is held, or zero.
	early int
	held  inspect.Frame
}

func (s *supply) peek(frame int) inspect.Frame {
	if s.early != frame {
		s.early, s.held = frame, s.frames(frame)
	}
	return s.held
}

func (s *supply) take(frame int) inspect.Frame {
	next := s.peek(frame)
	s.early = 0
	return next
}
