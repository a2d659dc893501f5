package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An Origin says how to build the sim of a recording again.
//
//	struct {
//		Sim    string // its name, or the path of a script
//		Digest string // sums up a script's source
//		Params map[string]float64
//		Config ecs.Config
//	}
type Origin = recording.Origin

// Record writes all of history to a file, and keeps it up to date until [Timeline.Close].
func (t *Timeline) Record(path string) error { return t.console.Recorder.Start(t.ctx, path) }

// Unrecorded reports whether there are edits that no recording holds.
func (t *Timeline) Unrecorded() bool {
	return len(t.history.Edits()) > 0 && t.console.Recorder.Path() == "" && (t.options.Recording == nil || t.history.Cuts() > 0)
}

// Close finishes the recording, if there is one.
func (t *Timeline) Close() error { return t.console.Recorder.Close() }

// A Recording is a run that has been written down. Open it with [Options].
type Recording struct {
	Origin Origin
	// CutOff is set if the file ends in the middle of a frame, which is left out.
	CutOff bool

	file *recording.Recording
}

// ReadRecording reads a file up to its last whole frame. The error says whether
// it is no recording, is damaged, or is from a newer version.
func ReadRecording(path string) (*Recording, error) {
	file, err := recording.Read(path)
	if err != nil {
		return nil, err
	}
	return &Recording{file.Origin, file.CutOff, file}, nil
}

// Frames returns the duration and input of each frame, from frame 1. Do not change them.
func (r *Recording) Frames() []inspect.Frame { return r.file.Journal.Frames }

// Check says so if the recording was made with another sim than that of origin,
// or if the sim's source has changed since.
func (r *Recording) Check(origin Origin) error { return r.file.Check(origin) }

// Verify runs the recording on a fresh App, and names the first frame whose hash is
// not the recorded one. progress may be nil.
func (r *Recording) Verify(ctx context.Context, build func() (*ecs.App, error), progress func(done, total int)) error {
	return r.file.Verify(ctx, build, progress)
}
