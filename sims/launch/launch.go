// Package launch serves the sandbox, and can change in any release.
// It turns what a user asked for into something that a timeline can run. The command line,
// the menu and the tests all go through it, so a sim starts in the same way in each.
package launch

import (
	"cmp"
	"fmt"
	"io/fs"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A Spec says what to run, and how. It needs only Sim or Recording.
type Spec struct {
	// Sim is a built-in sim's name, or the path of a script, a project, a scene or a recording.
	Sim string
	// Set holds parameters, such as "count=5000".
	Set []string
	// Seed and MaxFixedSteps, where given, override the sim's own.
	Seed          *uint64
	MaxFixedSteps int
	// Durations are those of the frames, in a cycle.
	Durations []time.Duration
	// Keys are held during given frames.
	Keys Keys
	// Record is the path of a recording to write.
	Record string
	// Recording is the path of one to replay. It decides the sim, the parameters
	// and the settings, wherever the spec gives none.
	Recording string
	// Unverified takes only the input and edits of the Recording, for a Sim whose code may have changed since.
	Unverified bool

	// forEarlierCode is set if earlier code has accepted Set. A parameter that does not fit is then only a warning.
	forEarlierCode bool
}

// A Launcher knows the built-in sims, and what the user's settings say about runs.
type Launcher struct {
	Sims   []sims.Sim
	Script script.Options
	// MaxFixedSteps is for the sims that give none. HistoryBytes is the memory that a run's history may take.
	// Zero means the default.
	MaxFixedSteps, HistoryBytes int
	// OnRunning, if set, is told of each system as it begins, and "" as it ends.
	OnRunning func(system string)
	// Store keeps the runs that are opened. Without one, none is kept.
	Store *kept.Store
	// Build tells this build of a user's program from others, whose Sims may run differently.
	Build string

	// found is nil unless each script is to be compiled only once.
	found map[string]Run
}

// CompilingOnce returns a launcher that keeps each script as it has first found it. It is for one goroutine at a time.
func (l Launcher) CompilingOnce() Launcher {
	l.found = map[string]Run{}
	return l
}

// WithScript returns a launcher whose only sim has that name, and is a script that is not on disk.
func (l Launcher) WithScript(name string, files fs.FS, entry string) (Launcher, error) {
	project, err := script.OpenFS(files, entry, l.Script)
	if err != nil {
		return l, err
	}
	project.Sim.Name = name
	l.Sims = []sims.Sim{project.Sim}
	return l, nil
}

// A SpecError means that the user asked for something wrongly, where other errors
// mean that the sim itself does not load.
type SpecError struct{ error }

// Load finds the sim, and chooses its parameters and settings. The spec comes first,
// then the sim's own Config, and then the settings file.
func (l Launcher) Load(spec Spec) (*Run, error) {
	for _, source := range []string{spec.Sim, spec.Recording} {
		if sameFile(spec.Record, source) && l.builtIn(source) < 0 {
			return nil, SpecError{fmt.Errorf("--record would overwrite %s. Name another file", source)}
		}
	}
	if spec.Recording == "" && isRecording(spec.Sim) {
		if !userfile.Exists(spec.Sim) {
			return nil, SpecError{fmt.Errorf("there is no recording %s. Make one with --record, and open it with the command replay", spec.Sim)}
		}
		spec.Recording, spec.Sim = spec.Sim, ""
	}
	if spec.Recording != "" {
		return l.loadRecording(spec)
	}
	return l.loadSim(spec)
}

func (l Launcher) loadSim(spec Spec) (*Run, error) {
	run, err := l.find(spec.Sim)
	if err != nil {
		return nil, err
	}
	return run, l.configure(run, spec)
}

// configure gives a sim that has been found the parameters and settings of a spec.
func (l Launcher) configure(run *Run, spec Spec) error {
	run.Spec, run.launcher = spec, l
	if l.Store != nil {
		run.keeper = &keeper{store: l.Store}
	}
	if _, err := run.Sim.ParseParams(spec.Set...); err != nil && !spec.forEarlierCode {
		return SpecError{fmt.Errorf("--set: %w", err)}
	}
	run.setParams(spec.Set)
	config := &run.Sim.Config
	config.MaxFixedSteps = cmp.Or(spec.MaxFixedSteps, config.MaxFixedSteps, l.MaxFixedSteps)
	if spec.Seed != nil {
		config.Seed = *spec.Seed
	}
	return nil
}
