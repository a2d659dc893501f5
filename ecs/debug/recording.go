package debug

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An Origin says how to build the sim of a recording again.
//
//	struct {
//		Sim    string // its name, or the path of a script
//		Digest string // sums up a script's source
//		Params map[string]float64
//		Config ecs.Config
//
//		Files    fs.FS  // those that a script has read, for a shared file
//		Entry    string // the path among them of the one that was opened, or "."
//		Embedded bool   // Files came out of a recording, and are nowhere on disk
//	}
type Origin = recording.Origin

// Record writes all of history to a file, and keeps it up to date until [Timeline.Close].
func (t *Timeline) Record(path string) error { return t.debugger.Recorder.Start(t.ctx, path) }

// Keep writes all that [Timeline.Resume] needs to a recording of at most maxBytes,
// and keeps it up to date beside any other. A later failure becomes a warning.
func (t *Timeline) Keep(path string, maxBytes int) error {
	return t.debugger.Recorder.Keep(path, maxBytes)
}

// Resume goes to where the timeline's recording was left or shared, and sets the
// stops that were shared with it. Without such a place it goes to the end of Startup.
func (t *Timeline) Resume(ctx context.Context) error {
	if t.options.Recording == nil || t.options.Recording.Bookmark == nil {
		return t.Goto(ctx, 0)
	}
	bookmark := t.options.Recording.Bookmark
	if err := t.Seek(ctx, bookmark.Position); err != nil {
		return err
	}
	for _, line := range bookmark.Stops {
		if err := t.setStop(ctx, line); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			t.history.Warn(fmt.Sprintf("left out the shared stop %.80q: %s", line, reason))
		}
	}
	return t.history.SeekRow(ctx, bookmark.Row)
}

// setStop refuses any other line, because a shared file comes from a stranger.
func (t *Timeline) setStop(ctx context.Context, line string) error {
	parsed, err := Parse(line)
	switch parsed.(type) {
	case debugger.Break, debugger.Watch:
		_, err = t.Do(ctx, parsed)
		return err
	}
	return cmp.Or(err, errors.New("it is neither a break nor a watch"))
}

// Unrecorded reports whether there are edits that no recording holds.
func (t *Timeline) Unrecorded() bool {
	return len(t.history.Edits()) > 0 && t.debugger.Recorder.Path() == "" && (t.options.Recording == nil || t.history.OwnCuts() > 0)
}

// Close finishes the recording, if there is one.
func (t *Timeline) Close() error { return t.debugger.Recorder.Close() }

// A Recording is a run that has been written down. Open it with [Options].
type Recording struct {
	Origin Origin
	// CutOff is set if the file ends in the middle of a frame, which is left out.
	CutOff bool
	// Caveat says how the file falls short of the run that it was made from, if it does.
	Caveat string
	// Bookmark is nil unless the file was shared or kept.
	Bookmark *Bookmark
	// Original, if set, builds the code that was recorded. Verify uses it to name the
	// first system and value in which other code differs.
	Original func() (*ecs.App, error)

	file *recording.Recording
}

// A Bookmark says where a run was left, and what was being looked at.
//
//	struct {
//		Position inspect.Position
//		Row      int      // within the system before Position, or 0
//		Stops    []string // the console line that sets each
//		Selected ecs.Entity
//		Note     string
//	}
type Bookmark = recording.Bookmark

// ReadRecording reads a file up to its last whole frame. The error says whether
// it is no recording, is damaged, or is from a newer version.
func ReadRecording(path string) (*Recording, error) {
	file, err := recording.Read(path)
	if err != nil {
		return nil, err
	}
	if file.Bookmark != nil {
		file.Bookmark.Note = english.SafeLines(file.Bookmark.Note)
	}
	return &Recording{Origin: file.Origin, CutOff: file.CutOff, Caveat: english.SafeLines(file.Caveat), Bookmark: file.Bookmark, file: file}, nil
}

// Frames returns the duration and input of each frame, from frame 1. Do not change them.
func (r *Recording) Frames() []inspect.Frame { return r.file.Frames }

// Edits returns the number of edits.
func (r *Recording) Edits() int { return len(r.file.Edits) }

// Hashes returns the number of hashes that Verify compares.
func (r *Recording) Hashes() int { return r.file.Hashes() }

// Check says so if the recording was made with another sim than that of origin,
// or if the sim's source has changed since.
func (r *Recording) Check(origin Origin) error { return r.file.Check(origin) }

// Verify runs the recording on a fresh App, and names the first frame whose hash is
// not the recorded one. It fails if there is no hash. progress may be nil.
func (r *Recording) Verify(ctx context.Context, build func() (*ecs.App, error), progress func(done, total int)) error {
	return r.file.Verify(ctx, build, r.Original, progress)
}

// WithoutHashes returns the recording as input and edits for code that may have
// changed. No difference is reported, and each edit follows its entity as across a reload.
func (r *Recording) WithoutHashes() *Recording {
	return &Recording{Origin: r.Origin, CutOff: r.CutOff, Caveat: r.Caveat, Bookmark: r.Bookmark, file: r.file.WithoutHashes()}
}

// Keeping reports whether the file of [Timeline.Keep] is up to date. It is not once
// it has met its limit or a full disk.
func (t *Timeline) Keeping() bool { return t.debugger.Recorder.Keeping() }

// CheckHashVersion says so if the hashes cannot be compared.
func (r *Recording) CheckHashVersion() error { return r.file.CheckHashVersion() }

// Shortcomings returns a sentence for each way in which the file falls short of its run.
func (r *Recording) Shortcomings() []string { return r.file.Shortcomings() }
