package session

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// Reload reads the sim's files again, and runs the new code from frame 0 with the same input
// and edits. If they do not load, the last good version goes on.
//
// The new code may give out other ids. chosen is asked, when the reload's turn comes,
// which entities the screen holds on to, and the outcome's Counterparts has their new ids.
func (s *Session) Reload(chosen func() []ecs.Entity) {
	s.abandonReplay()
	r := &reload{session: s}
	s.enqueue(task{
		doing: "replaying under the new code", kind: replaying,
		start: func() { r.run, r.chosen = s.run, chosen() },
		run:   r.replay,
	})
}

// ReloadKeeping reads the sim's files again, and goes on with the new code and the same world.
func (s *Session) ReloadKeeping() {
	s.abandonReplay()
	r := &reload{session: s}
	s.enqueue(task{doing: "reloading", start: func() { r.run = s.run }, run: r.keepWorld})
}

// errAbandoned ends a replay that another reload has made pointless.
var errAbandoned = errors.New("the replay was abandoned")

// abandonReplay lets the next reload start from where the old code stood.
func (s *Session) abandonReplay() {
	s.tasks = slices.DeleteFunc(s.tasks, func(t task) bool { return t.kind == replaying })
	if s.job != nil && s.job.kind == replaying {
		s.job.cancel(errAbandoned)
	}
}

// A reload holds what its job needs of the session, copied on the interface's goroutine.
type reload struct {
	session *Session
	run     *launch.Run
	chosen  []ecs.Entity
}

func (r *reload) keepWorld(ctx context.Context, t *debugger.Timeline) Outcome {
	recording, length, edits := t.Recorder.Path() != "", t.Length(), len(t.Edits())
	next, err := r.run.Reopen()
	if err == nil {
		err = t.ReloadKeeping(ctx, next.Build, next.Origin())
	}
	if debugger.CannotKeep(err) {
		return Outcome{Err: fmt.Errorf("%w.\nNothing has changed, and the old code goes on. Reload with a replay instead", err)}
	}
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	frame := t.Position().Frame
	news := fmt.Sprintf("Reloaded, and kept the world of frame %d.", frame)
	// The reload is an edit itself.
	if laterEdits := edits + 1 - len(t.Edits()); length > frame || laterEdits > 0 {
		news = fmt.Sprintf("Kept frame %d. Undo brings back the %s and %s after it.", frame, english.Count(max(0, length-frame), "frame"), english.Count(laterEdits, "edit"))
	}
	if recording {
		news += " The recording ends there."
	}
	return Outcome{News: news, Reloaded: true, then: func() { r.session.run = next }}
}

func (r *reload) replay(ctx context.Context, old *debugger.Timeline) Outcome {
	s := r.session
	next, err := r.run.Reopen()
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	at := old.World().Position()
	if old.World().FrameEnded() {
		at.Turn = math.MaxInt // The new code may have more systems.
	}
	t, err := old.Reload(s.ctx, next.Build, next.Origin())
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	s.replaying.Store(t)
	defer s.replaying.Store(nil)
	outcome := Outcome{News: fmt.Sprintf("Reloaded, and replayed to frame %d.", at.Frame), Reloaded: true}
	switch err := t.SeekWithin(ctx, at, old.Within()); {
	case errors.Is(context.Cause(ctx), errAbandoned):
		return Outcome{Err: old.Abandon(s.ctx, t)}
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
	var plots []string
	for _, plot := range old.Plots.Texts() {
		if followed, sure := t.Follow(old, plot); sure {
			plots = append(plots, followed)
		} else {
			outcome.News += " A plot's entity was not found."
		}
	}
	t.Plots.Set(plots)
	outcome.then = func() { s.run, s.timeline, s.rewound, s.found = next, t, true, Found{} }
	return outcome
}
