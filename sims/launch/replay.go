package launch

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// isRecording reports whether a word that stands for a sim names a recording.
func isRecording(word string) bool {
	return strings.EqualFold(filepath.Ext(word), ".esrec") && !userfile.IsFolder(word)
}

// loadRecording loads the sim of a recording, as it was set up then.
func (l Launcher) loadRecording(spec Spec) (*Run, error) {
	recorded, err := recording.Read(spec.Recording)
	if err != nil {
		return nil, err
	}
	run, err := l.findRecorded(spec, recorded)
	if err != nil {
		return nil, err
	}
	if err := l.configure(run, spec); err != nil {
		return nil, err
	}
	run.takeRecording(recorded)
	return run, nil
}

// findRecorded returns the sim that the spec names, or else the recording's own.
func (l Launcher) findRecorded(spec Spec, recorded *recording.Recording) (*Run, error) {
	then, named := recorded.Origin, spec.Sim != ""
	if then.Embedded && !named {
		return l.findEmbedded(spec.Recording, then)
	}
	var err error
	if !named {
		if spec.Sim, err = l.locate(spec.Recording, then); err != nil {
			return nil, err
		}
	}
	run, err := l.find(spec.Sim)
	if err != nil {
		return nil, err
	}
	if spec.Unverified {
		run.Recording, run.Sim.Config = recorded.WithoutHashes(), then.Config
		return run, nil
	}
	now := run.Origin()
	if !named {
		now.Sim = then.Sim
	}
	// A script that has been edited may still run the same. If it does not, the hashes say where.
	edited := now.Digest != "" && then.Digest != "" && filepath.Base(now.Sim) == filepath.Base(then.Sim)
	if err := recorded.Check(now); err != nil && !edited {
		return nil, err
	}
	if then.Embedded && now.Digest != then.Digest {
		// The recorded source only helps to explain a difference, so it need not load.
		if original, err := l.findEmbedded(spec.Recording, then); err == nil {
			original.takeRecording(recorded)
			recorded.Original = original.Build
		}
	}
	return run, nil
}

// findEmbedded compiles the script within a shared file. It reads nothing from the disk.
func (l Launcher) findEmbedded(path string, origin recording.Origin) (*Run, error) {
	project, err := script.OpenFS(origin.Files, cmp.Or(origin.Entry, "."), l.Script)
	if err != nil {
		return nil, fmt.Errorf("the script within %s does not load: %w", path, err)
	}
	// A project that does not name itself goes by its folder, which only the recording knows.
	if project.Sim.Name == "project" {
		project.Sim.Name = origin.Sim
	}
	// The recorded digest also covers the prefabs that the run did not use, which the file leaves out.
	return &Run{Sim: project.Sim, Digest: cmp.Or(origin.Digest, project.Digest), source: origin.Sim, entry: project.Entry, embedded: true}, nil
}

// takeRecording makes a recording the known future, and takes its settings wherever
// the spec has none. If the spec changes a setting, the recording's hashes are dropped.
func (r *Run) takeRecording(recorded *recording.Recording) {
	then, spec, own := recorded.Origin, r.Spec, r.Sim.Config
	r.setParams(asSettings(then.Params))
	asRecorded := r.Params
	r.setParams(slices.Concat(r.settings, spec.Set))
	config := then.Config
	config.MaxFixedSteps = cmp.Or(spec.MaxFixedSteps, config.MaxFixedSteps)
	if spec.Seed != nil {
		config.Seed = *spec.Seed
	}
	if config != then.Config || !maps.Equal(r.Params, asRecorded) {
		recorded = recorded.WithoutHashes()
	}
	// A file cannot lift the sim's own limit.
	if own.MaxEntities > 0 && (config.MaxEntities <= 0 || config.MaxEntities > own.MaxEntities) {
		config.MaxEntities = own.MaxEntities
	}
	r.Recording, r.Sim.Config = recorded, config
}

// Bookmark returns where the run's recording was shared or left, or nil.
func (r *Run) Bookmark() *recording.Bookmark {
	if r.Recording == nil {
		return nil
	}
	return r.Recording.Bookmark
}

// locate finds the sim that a recording names. A script's path starts at the
// recording's folder, but the two may since have been put side by side.
func (l Launcher) locate(file string, origin recording.Origin) (string, error) {
	if IsCourseScript(origin.Sim) {
		return origin.Sim, nil
	}
	if origin.Digest == "" {
		if !slices.Contains(l.Names(), origin.Sim) {
			return "", fmt.Errorf("%s is a recording of another sim: %q, which this program does not have. Replay it with the program that made it, "+
				"or name that program's folder after the recording",
				file, origin.Sim)
		}
		return origin.Sim, nil
	}
	folder, path := filepath.Dir(file), filepath.FromSlash(origin.Sim)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	for _, place := range []string{path, filepath.Join(folder, filepath.Base(path))} {
		if userfile.Exists(place) {
			return filepath.Abs(place) // so that it is not taken for a built-in sim
		}
	}
	return "", fmt.Errorf("%s is a recording of %q, which is missing. Put it beside the recording, or name it after the recording. "+
		"A file that `share` has written holds its script", file, path)
}
