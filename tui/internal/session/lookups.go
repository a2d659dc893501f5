package session

import (
	"context"
	"reflect"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Wanted says which of the costly things the screen has a place for.
type Wanted struct {
	// Writers holds the values whose last writes are wanted.
	Writers []inspect.Path
	// PlotFrames is how far back the plots reach. It is zero while they are hidden.
	PlotFrames int
}

// Found holds what has been looked up so far for the position.
type Found struct {
	// Turn is what the system just stepped over did, or nil.
	Turn *Turn
	// Other is the other future, or nil.
	Other *compare.Comparison
	// Recalled is set once RecalledNotes stand in for those that history has dropped.
	Recalled      bool
	RecalledNotes []trace.Note

	paths  []inspect.Path
	writes []search.Write
}

// WriteOf returns the last write to a value, if it was wanted and is recent.
func (f *Found) WriteOf(path inspect.Path) (search.Write, bool) {
	if i := slices.IndexFunc(f.paths, path.Equal); i >= 0 {
		return f.writes[i], f.writes[i].Found
	}
	return search.Write{}, false
}

// A Turn is what one system did or, within a system, what one row or line did.
type Turn struct {
	System        string
	Before, After *inspect.World
	// Changes holds the first few. More is set if there are others.
	Changes []inspect.Change
	More    bool
	// Notes leaves out warnings and errors.
	Notes   []trace.Note
	touched map[ecs.Entity]bool
}

// Touched reports whether the system changed an entity.
func (t *Turn) Touched(e ecs.Entity) bool { return t.touched[e] }

func lastTurn(ctx context.Context, t *debugger.Timeline) (*Turn, error) {
	const maxListed, maxTouched = 100, 20_000
	last, ok := t.World().LastTurn()
	if !ok {
		return nil, nil
	}
	activity, err := t.Activity(ctx)
	if err != nil {
		return nil, err
	}
	turn := &Turn{System: last.System, Before: activity.Before, After: activity.After, touched: map[ecs.Entity]bool{}}
	turn.Notes = slices.DeleteFunc(slices.Clone(activity.Notes), func(n trace.Note) bool {
		return n.Kind == trace.Warned || n.Kind == trace.Failed
	})
	var spawned ecs.Entity
	for change := range search.Changes(activity.Before, activity.After) {
		e := change.Path.Entity
		switch {
		case len(turn.touched) == maxTouched:
			return turn, nil
		case e != 0 && e == spawned:
		case len(turn.Changes) == maxListed:
			turn.More = true
		default:
			turn.Changes = append(turn.Changes, change)
		}
		if change.Kind == inspect.EntitySpawned {
			spawned = e
		}
		turn.touched[e] = true
	}
	return turn, nil
}

// lookups keeps Found in step with the position and with what is wanted.
type lookups struct {
	wanted Wanted
	found  Found

	// upToDate is set when found holds all that is wanted.
	upToDate bool
	// Until the position has been drawn there is one quick lookup, with a time limit, so
	// that a slow one never holds the picture back.
	drawn, triedQuickly bool
	// givenUp is set when the user has cancelled the position's lookups.
	givenUp bool
}

// Drawn says that the position has been drawn, and what the picture could use.
func (s *Session) Drawn(wanted Wanted) {
	s.drawn = true
	if !reflect.DeepEqual(wanted, s.wanted) {
		s.wanted, s.upToDate = wanted, false
	}
}

// forgetLookups forgets what was found for another position. Ghosts stay until
// there are newer ones, so that they do not flicker.
func (s *Session) forgetLookups() {
	s.found = Found{Other: s.found.Other}
	if !s.status.Comparing {
		s.found.Other = nil
	}
	s.upToDate, s.drawn, s.triedQuickly, s.givenUp = false, false, false, false
}

func (s *Session) nextLookup() (task, bool) {
	status, wanted, found := s.Status(), s.wanted, s.found
	if s.playing {
		wanted.Writers = nil
	}
	if len(status.Plotted) == 0 {
		wanted.PlotFrames = 0
	}
	needed := status.MidFrame || status.wantsOldNotes() || status.Comparing || len(wanted.Writers) > 0 || wanted.PlotFrames > 0
	if !needed || s.upToDate || s.givenUp || s.triedQuickly && !s.drawn {
		return task{}, false
	}
	quick, asked := !s.drawn && !s.triedQuickly, s.wanted
	s.triedQuickly = true
	return task{doing: "looking back", kind: lookup, run: func(ctx context.Context, t *debugger.Timeline) Outcome {
		if quick {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, s.options.MaxLookup)
			defer cancel()
		}
		// A lookup that fails has nothing to show, and the move that it needs will say why.
		found.look(ctx, t, status, wanted)
		finished := ctx.Err() == nil
		if finished && status.Comparing && found.Other == nil {
			_, _ = t.Do(ctx, command.Compare{Off: true}) // The other future has gone, as after an undo.
		}
		return Outcome{then: func() {
			s.status.Comparing = t.Comparing
			s.found, s.upToDate = found, finished && reflect.DeepEqual(asked, s.wanted) && status.Playing == s.playing
		}}
	}}, true
}

func (f *Found) look(ctx context.Context, t *debugger.Timeline, status Status, wanted Wanted) {
	if status.MidFrame && f.Turn == nil {
		f.Turn, _ = lastTurn(ctx, t)
	}
	if status.wantsOldNotes() && !f.Recalled {
		f.recallNotes(ctx, t)
	}
	f.Other = nil
	if status.Comparing {
		if other, ok, _ := t.Futures.Compare(ctx); ok {
			f.Other = &other
		}
	}
	if len(wanted.Writers) > 0 {
		if writes, err := search.QuickWrites(ctx, t.History, wanted.Writers); err == nil {
			f.paths, f.writes = wanted.Writers, writes
		}
	}
	// The plots come last, since they can take longest.
	if wanted.PlotFrames > 0 {
		fillPlots(ctx, t, wanted.PlotFrames, status.Playing)
	}
}
