package launch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
)

// loadRecording loads the sim of a recording, as it was set up then.
func (l Launcher) loadRecording(spec Spec) (*Run, error) {
	recording, err := debug.ReadRecording(spec.Recording)
	if err != nil {
		return nil, err
	}
	then, named := recording.Origin, spec.Sim != ""
	if !named {
		if spec.Sim, err = l.locate(spec.Recording, then); err != nil {
			return nil, err
		}
	}
	run, err := l.loadSim(spec)
	if err != nil {
		return nil, err
	}
	if spec.Unverified {
		run.Recording, run.Params, run.Sim.Config = recording.WithoutHashes(), then.Params, then.Config
		return run, nil
	}
	now := run.Origin()
	if !named {
		now.Sim = then.Sim
	}
	// A script that has been edited may still run the same, and else the hashes say where it does not.
	edited := now.Digest != "" && then.Digest != "" && filepath.Base(now.Sim) == filepath.Base(then.Sim)
	if err := recording.Check(now); err != nil && !edited {
		return nil, err
	}
	run.Recording, run.Params, run.Sim.Config = recording, then.Params, then.Config
	return run, nil
}

// locate finds the sim that a recording names. A script's path starts at the
// recording's folder, but the two may since have been put side by side.
func (l Launcher) locate(recording string, origin debug.Origin) (string, error) {
	if strings.HasPrefix(origin.Sim, coursePrefix) {
		return origin.Sim, nil
	}
	if origin.Digest == "" {
		if !slices.Contains(l.Names(), origin.Sim) {
			return "", fmt.Errorf("%s is a recording of another sim: %q, which this program does not have. Replay it with the program that made it",
				recording, origin.Sim)
		}
		return origin.Sim, nil
	}
	folder, path := filepath.Dir(recording), filepath.FromSlash(origin.Sim)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	for _, place := range []string{path, filepath.Join(folder, filepath.Base(path))} {
		if exists(place) {
			return filepath.Abs(place) // so that it is not taken for a built-in sim
		}
	}
	return "", fmt.Errorf("%s is a recording of %q, which is missing. Put it beside the recording, or name it after the recording", recording, path)
}
