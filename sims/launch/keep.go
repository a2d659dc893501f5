package launch

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

// A keeper is a run's place in the store. It stays the same across reloads.
type keeper struct {
	store *kept.Store
	// resumed is the kept run that this one goes on with, or nil.
	resumed *kept.Run

	mutex sync.Mutex
	// path is that of the recording, while it is being written.
	path    string
	failure error
}

// Resume loads a kept run, with its frames and edits as the known future. Its source
// may have changed since, and the edits then follow their entities as across a reload.
func (l Launcher) Resume(old kept.Run) (*Run, error) {
	recorded, err := recording.Read(old.Recording)
	if err != nil {
		return nil, err
	}
	then := recorded.Origin
	spec := Spec{
		Sim: old.Source, Seed: &then.Config.Seed, MaxFixedSteps: then.Config.MaxFixedSteps, Durations: old.Durations,
		Set: old.Set, forEarlierCode: true,
	}
	if old.Set == nil {
		spec.Set = asSettings(then.Params)
	}
	if spec.Keys, err = ParseKeys(old.Keys); err != nil {
		return nil, err
	}
	load := l.loadSim
	if then.Embedded {
		spec.Sim, spec.Set, spec.Recording, load = "", nil, old.Recording, l.loadRecording
	}
	run, err := load(spec)
	if err != nil {
		// The user has not made a mistake here, so this must not wrap a SpecError.
		return nil, fmt.Errorf("cannot resume %s: %s", old.Name, err.Error())
	}
	run.Recording, run.Sim.Config = recorded, then.Config
	isOtherBuild := old.Build != "" && old.Build != run.build()
	if run.Digest != then.Digest || isOtherBuild || !maps.Equal(run.Params, then.Params) {
		run.Recording = recorded.WithoutHashes()
	} else {
		old.Entities = nil // The code is the same, so every id still means the same entity.
		if run.Recording, err = recorded.WithAllCode(l.compileKept); err != nil {
			return nil, fmt.Errorf("cannot resume %s: %s", old.Name, err.Error())
		}
	}
	run.keeper = &keeper{store: l.Store, resumed: &old}
	return run, nil
}

// build stands in for the Digest of a Go sim. A recording does not hold it, since
// `go run` and `go build` make different programs of one source.
func (r *Run) build() string {
	if r.Digest != "" {
		return ""
	}
	return r.launcher.Build
}

// compileKept compiles a version of the script that a kept run holds.
func (l Launcher) compileKept(origin recording.Origin) (func() (*ecs.App, error), error) {
	run, err := l.findEmbedded("the kept run", origin)
	if err != nil {
		return nil, err
	}
	run.launcher, run.Params, run.Sim.Config = l, origin.Params, origin.Config
	return run.Build, nil
}

// Resume takes the run's timeline to where it was kept or shared, and sets its stops and
// plots. It sets them even after an error, since the next label would be saved without them.
func (r *Run) Resume(ctx context.Context, timeline *debugger.Timeline) error {
	err := timeline.Resume(ctx)
	if r.Resumed() {
		timeline.Restore(r.keeper.resumed.Watchlist)
	}
	return err
}

// start has a timeline write to the store. A resumed run goes on in its own file,
// unless another sandbox has that.
func (k *keeper) start(timeline *debugger.Timeline) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	maxBytes := k.store.Limits.RunBytes
	if k.resumed != nil && timeline.Recorder.Keep(k.resumed.Recording, maxBytes) == nil {
		k.path = k.resumed.Recording
		return
	}
	path, err := k.store.NewPath()
	if err == nil {
		err = timeline.Recorder.Keep(path, maxBytes)
	}
	k.failure = err
	if err == nil {
		k.path = path
	}
}

// Kept reports whether the run is being kept, so that leaving it loses nothing.
func (r *Run) Kept() bool {
	if r.keeper == nil {
		return false
	}
	r.keeper.mutex.Lock()
	defer r.keeper.mutex.Unlock()
	return r.keeper.path != "" && r.keeper.failure == nil
}

// Notice says why the run could not be kept. Only the first such run has one.
func (r *Run) Notice() string {
	if r.keeper == nil {
		return ""
	}
	r.keeper.mutex.Lock()
	defer r.keeper.mutex.Unlock()
	return r.keeper.store.Notice(r.keeper.failure)
}

// NotePosition keeps the run's label up to date with its timeline.
func (r *Run) NotePosition(timeline *debugger.Timeline) {
	k := r.keeper
	if k == nil {
		return
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.path == "" {
		return
	}
	if !timeline.Recorder.Keeping() { // The recorder has said why. From here on, leaving may lose work.
		k.path = ""
		return
	}
	k.failure = kept.Label{
		Name: r.Sim.Name, Source: r.source, Build: r.build(), Frame: timeline.World().Position().Frame,
		Durations: r.Spec.Durations, Keys: r.Spec.Keys.String(), Set: notNil(r.settings), Watchlist: timeline.Watchlist(r.Sim.Plots),
	}.Save(k.path, time.Now())
}

// notNil lets a label tell a list that is empty from one that is not there.
func notNil(list []string) []string { return append([]string{}, list...) }

// Resumed reports whether the run goes on with a kept one, and so opens where that was left.
func (r *Run) Resumed() bool { return r.keeper != nil && r.keeper.resumed != nil }
