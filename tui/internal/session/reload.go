package session

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

// Reload reads the sim's files again, and runs the new code up to the same frame. If
// they do not load, the last good version goes on.
//
// The new code may give out other ids. chosen is asked, when the reload's turn comes,
// which entities the screen holds on to, and the outcome's Counterparts has their new ids.
func (s *Session) Reload(chosen func() []ecs.Entity) {
	r := &reload{session: s}
	s.enqueue(task{
		doing: "reloading",
		start: func() { r.run, r.chosen = s.run, chosen() },
		run:   r.do,
	})
}

// A reload holds what its job needs of the session, copied on the interface's goroutine.
type reload struct {
	session *Session
	run     *launch.Run
	chosen  []ecs.Entity
}

func (r *reload) do(ctx context.Context, old *debug.Timeline) Outcome {
	next, err := r.run.Reopen()
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	return r.replay(ctx, old, next)
}

// replay runs the new code from the start, with the same input and edits.
func (r *reload) replay(ctx context.Context, old *debug.Timeline, next *launch.Run) Outcome {
	s := r.session
	at := old.World().Position()
	if old.World().FrameEnded() {
		at.Turn = math.MaxInt // The new code may have more systems.
	}
	identities := map[ecs.Entity]debug.Identity{}
	for _, e := range r.chosen {
		identities[e] = old.Identify(e)
	}
	t, err := old.Reload(s.ctx, next.Build, next.Origin())
	if err != nil {
		return Outcome{Err: err, Reloaded: true}
	}
	outcome := Outcome{News: fmt.Sprintf("Reloaded, and replayed to frame %d.", at.Frame), Reloaded: true}
	limited, cancel := context.WithTimeout(ctx, s.options.MaxReplay)
	defer cancel()
	err = t.Seek(limited, at)
	if errors.Is(err, context.DeadlineExceeded) {
		outcome.News, outcome.ReplayTo = "Reloaded, and restarted.", at.Frame
		err = t.Goto(ctx, 0)
	}
	if err != nil {
		outcome.News = "Reloaded, but not replayed: " + err.Error()
	}
	outcome.Counterparts = map[ecs.Entity]ecs.Entity{}
	for e, identity := range identities {
		if found, sure := t.Find(identity); sure {
			outcome.Counterparts[e] = found
		}
	}
	outcome.then = func() { s.run, s.timeline, s.rewound = next, t, true }
	return outcome
}
