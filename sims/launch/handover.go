package launch

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

// A Handover is what a new build of a Go program needs, beside the kept run, to go on with it.
type Handover struct {
	// Kept is the path of the kept run's recording, and At is where to open it.
	Kept string
	At   recording.Bookmark
	// Seed and MaxFixedSteps are set where the user has chosen them. Otherwise the new code decides.
	Seed          *uint64
	MaxFixedSteps int
	// Record is the user's own recording, if one is being written.
	Record string
}

// Handover returns what the next build needs to go on with the run, which must be [Run.Kept].
func (r *Run) Handover(at recording.Bookmark, record string) Handover {
	r.keeper.mutex.Lock()
	defer r.keeper.mutex.Unlock()
	h := Handover{Kept: r.keeper.path, At: at, Seed: r.Spec.Seed, MaxFixedSteps: r.Spec.MaxFixedSteps, Record: record}
	if r.Spec.Recording != "" {
		h.Seed, h.MaxFixedSteps = &r.Sim.Config.Seed, r.Sim.Config.MaxFixedSteps
	}
	return h
}

// TakeOver resumes the run that an earlier build has handed over. As in a script's
// reload, and unlike in [Launcher.Resume], the sim's Config is that of the new code.
func (l Launcher) TakeOver(h Handover) (*Run, error) {
	runs := l.Store.List()
	i := slices.IndexFunc(runs, func(run kept.Run) bool { return run.Recording == h.Kept })
	if i < 0 {
		return nil, fmt.Errorf("this program does not find the run %s. If you have renamed its module, quit and open it again", h.Kept)
	}
	if len(l.Sims) == 1 {
		runs[i].Source = l.Sims[0].Name // The save may have renamed it.
	}
	run, err := l.Resume(runs[i])
	if err != nil {
		return nil, err
	}
	spec := run.Spec
	spec.Seed, spec.MaxFixedSteps, spec.Record = h.Seed, h.MaxFixedSteps, h.Record
	next, err := l.loadSim(spec)
	if err != nil {
		return nil, err
	}
	next.Recording, next.keeper = run.Recording, run.keeper
	next.Recording.Bookmark = &h.At
	return next, nil
}
