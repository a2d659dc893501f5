package session

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
)

// A Handover is what a session leaves for that of a new build of its Go program.
type Handover struct {
	Run        launch.Handover
	Playing    bool
	Pace, Rate int
	// Selected is nil if no entity is.
	Selected *debugger.Identity
}

// CanHandOver reports whether all that the user has asked for is in the kept run.
// It does not wait for a system that is stuck, since the new code may fix it.
func (s *Session) CanHandOver(now time.Time) bool {
	busy, _ := s.Busy(now)
	return s.CaughtUp() || busy.Stuck > time.Second && !slices.ContainsFunc(s.tasks, func(t task) bool { return t.kind == editing })
}

// Handover may be called once [Session.CanHandOver], for a run that is kept.
func (s *Session) Handover() Handover {
	h := Handover{Playing: s.playing, Pace: s.pacer.index, Rate: s.rate}
	at := recording.Bookmark{Position: s.status.Position}
	switch {
	case s.Idle():
		at = recording.Bookmark{Position: s.timeline.Portable(s.timeline.Position()), Within: s.timeline.Within()}
		if selected := s.Selection(); selected != 0 {
			h.Selected = new(s.timeline.Identify(selected))
		}
	case at.Position == trace.Position{} && s.run.Resumed() && s.run.Bookmark() != nil:
		at = *s.run.Bookmark() // It is stuck on its way there.
	case !s.status.MidFrame:
		at.Position.Turn = math.MaxInt // The new code may have more systems.
	}
	h.Run = s.run.Handover(at, s.status.RecordingTo)
	return h
}

// TakeOver goes on as the earlier session did, once the run has been resumed. failure
// is why a new build did not start, if this is the old one again.
func (s *Session) TakeOver(h Handover, failure error, now time.Time) {
	crash.SetResumable(s.run.Kept()) // The new code may crash before any job has ended.
	s.pacer.index, s.rate = min(h.Pace, len(paces)-1), min(h.Rate, len(rates)-1)
	if h.Playing {
		s.Play(now)
	}
	s.enqueue(task{run: func(_ context.Context, t *debugger.Timeline) Outcome {
		outcome := Outcome{Err: failure, Reloaded: true, News: fmt.Sprintf("Rebuilt, and replayed to frame %d.", t.Position().Frame)}
		if h.Selected != nil {
			if found, sure := t.Find(*h.Selected); sure {
				outcome.Select = found
			} else {
				outcome.News += " The selected entity was not found."
			}
		}
		return outcome
	}})
}
