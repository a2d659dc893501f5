package session

import (
	"context"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// staging is the state of a run that has been set up for the user, as a lesson's is.
type staging struct {
	staged bool
	// stagedEdits counts the edits that set it up, which the user cannot undo.
	stagedEdits int
}

// Stage pauses, and goes over to another run, which console lines set up. Nothing of
// the old run carries over: no held key, pace or frame rate.
func (s *Session) Stage(run *launch.Run, lines []string, now time.Time) {
	s.Pause(now)
	s.held.Reset(nil, now)
	s.input, s.pacer, s.tasks = input{held: s.held, frameSource: &frameSource{run: run}}, newPacer(), nil
	options := run.Options()
	options.Frames = s.frameSource.frame
	s.staged = false
	s.enqueue(task{doing: "setting up", run: func(ctx context.Context, old *debugger.Timeline) Outcome {
		t, err := run.Open(s.ctx, options)
		if err == nil {
			t.Plots.Set(run.Sim.Plots)
			err = t.Goto(ctx, 0)
		}
		for i := 0; i < len(lines) && err == nil; i++ {
			_, err = t.Exec(ctx, lines[i])
		}
		if err != nil {
			return Outcome{Err: err}
		}
		return Outcome{Err: old.Close(), then: func() {
			s.run, s.timeline, s.lookups = run, t, lookups{}
			s.bySystem = false
			s.staging = staging{true, t.Overview().Undoable}
		}}
	}})
}

// Staged returns the timeline to look at, if no job has it and [Session.Stage] has set it up.
func (s *Session) Staged() (*debugger.Timeline, bool) { return s.timeline, s.staged && s.Idle() }
