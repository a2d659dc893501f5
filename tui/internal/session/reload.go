package session

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A ReloadMode says what a reload does with the world.
type ReloadMode uint8

const (
	// ReplayIfQuick replays, unless that would take longer than [Options.MaxReplay].
	ReplayIfQuick ReloadMode = iota
	// Replay runs the new code from frame 0, with the same input and edits.
	Replay
	// KeepWorld goes on with the new code and the same values.
	KeepWorld
)

// SetReloadMode chooses for all later reloads.
func (s *Session) SetReloadMode(mode ReloadMode) { s.reloadMode = mode }

// Reload reads the sim's files again, and goes over to the new code. If they do not
// load, the last good version goes on.
//
// The new code may give out other ids. chosen is asked, when the reload's turn comes,
// which entities the screen holds on to, and the outcome's Counterparts has their new ids.
func (s *Session) Reload(chosen func() []ecs.Entity) {
	r := &reload{session: s, mode: s.reloadMode}
	s.enqueue(task{
		doing: "reloading",
		start: func() { r.run, r.chosen, r.plotted = s.run, chosen(), s.plotted },
		run:   r.do,
	})
}

// A reload holds what its job needs of the session, copied on the interface's goroutine.
type reload struct {
	session *Session
	mode    ReloadMode
	run     *launch.Run
	chosen  []ecs.Entity
	plotted []string
}

func (r *reload) do(ctx context.Context, old *debugger.Timeline) Outcome {
	next, err := r.run.Reopen()
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	if r.mode == KeepWorld || r.mode == ReplayIfQuick && old.ReplayTime() > r.session.options.MaxReplay {
		return r.keepWorld(ctx, old, next)
	}
	return r.replay(ctx, old, next)
}

func (r *reload) keepWorld(ctx context.Context, t *debugger.Timeline, next *launch.Run) Outcome {
	recording := t.Recorder.Path() != ""
	if err := t.ReloadKeeping(ctx, next.Build, next.Origin()); err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	news := fmt.Sprintf("Reloaded, and kept the world of frame %d.", t.World().Position().Frame)
	if recording {
		news += " The recording ends there."
	}
	return Outcome{News: news, Reloaded: true, then: func() { r.session.run = next }}
}

// replay runs the new code from the start, with the same input and edits.
func (r *reload) replay(ctx context.Context, old *debugger.Timeline, next *launch.Run) Outcome {
	s := r.session
	at := old.World().Position()
	if old.World().FrameEnded() {
		at.Turn = math.MaxInt // The new code may have more systems.
	}
	row, _ := old.World().Row()
	t, err := old.Reload(s.ctx, next.Build, next.Origin())
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	outcome := Outcome{News: fmt.Sprintf("Reloaded, and replayed to frame %d.", at.Frame), Reloaded: true}
	switch err := seekRow(ctx, t, at, row.Index); {
	case errors.Is(err, context.Canceled):
		outcome.News = fmt.Sprintf("Reloaded, and cancelled the replay at frame %d of %d.", t.World().Position().Frame, at.Frame)
	case err != nil:
		outcome.News = "Reloaded, but not replayed: " + err.Error()
	}
	outcome.Counterparts = map[ecs.Entity]ecs.Entity{}
	for _, e := range r.chosen {
		if found, sure := t.Find(old.Identify(e)); sure {
			outcome.Counterparts[e] = found
		}
	}
	var plotted []string
	for _, expression := range r.plotted {
		if followed, sure := t.Follow(old, expression); sure {
			plotted = append(plotted, followed)
		} else {
			outcome.News += " A plot's entity was not found."
		}
	}
	outcome.then = func() { s.run, s.timeline, s.rewound, s.plotted, s.found = next, t, true, plotted, Found{} }
	return outcome
}

// seekRow goes to a position or, unless row is zero, to that row of the system before it.
func seekRow(ctx context.Context, t *debugger.Timeline, at trace.Position, row int) error {
	if err := t.Seek(ctx, at); err != nil || row == 0 {
		return err
	}
	if err := t.Step(ctx, history.BySystem, -1); err != nil {
		return err
	}
	return t.Step(ctx, history.ByRow, row)
}
