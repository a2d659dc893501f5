// Package recording serves the sandbox, and can change in any release.
// It writes a run down as it goes, reads it back and verifies it.
//
// A recording is lines of text, and only ever grows. A frame's input and the edits
// within it come before its hash, so a file that is cut off anywhere holds only
// whole frames and a tail to ignore. A future that is dropped stays in the file,
// and a fork line after it says so.
//
//	ecs-sandbox recording 3
//	sim "playground"
//	hash-version 2
//	processor "arm64"
//	frame 0 0s 5d0c8b1f7a3e9642
//	press "KeyD"
//	frame 1 16.666666ms 90e1d2c3b4a59687
//	fork 1 end 0
//	edit 1 end {"op":"disable","system":"walk"}
package recording

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

const (
	signature = "ecs-sandbox recording"
	version   = 3
	// maxBytes is more than a day of play.
	maxBytes = 256 << 20
)

func tooLong(limit int) error { return fmt.Errorf("a recording may take at most %d MiB", limit>>20) }

// An Origin says how to build the sim of a run again.
type Origin struct {
	// Sim is its name, or the path of a script.
	Sim string
	// Digest sums up a script's source.
	Digest string
	Params map[string]float64
	Config ecs.Config

	// Files holds the files that a script has read, and Entry is the path among them
	// of the one that was opened, or "." for a project. Only a shared file has them.
	Files fs.FS
	Entry string
	// Embedded is set if Files came out of a recording, and so are nowhere on disk.
	Embedded bool
}

// A Bookmark says where a run was left, and what was being looked at.
type Bookmark struct {
	Position trace.Position
	// Within is the row or the line, in the system before Position. It is zero between systems.
	Within history.Within
	// Stops holds the console line that sets each.
	Stops    []string
	Selected ecs.Entity
	Note     string
}

// A Recording is a file that has been read.
type Recording struct {
	Path    string
	Version int
	Origin  Origin
	replay.Past
	// Bookmark is nil unless the file was shared or kept.
	Bookmark *Bookmark
	// CutOff is set if the file ends within a line or a frame.
	CutOff bool
	// Caveat says how the file falls short of the run that it was made from, if it does.
	Caveat string
	// Original, if set, builds the code that was recorded. Verify uses it to name the
	// first system and value in which other code differs.
	Original replay.Build

	// exact is set if the run has kept its world across a reload. See [Recording.WithAllCode].
	exact   *Recording
	machine machine
	// hashVersion says how the file's hashes were worked out. Those of any other version than ours are dropped.
	hashVersion int
	// hashes begins with frame 0. Each is taken after the frame's last system,
	// before any edit made there.
	hashes []hash
	// fingerprints holds those of each turn, by frame.
	fingerprints map[int]string
}

// Hashes counts the frames and edits that have one.
func (r *Recording) Hashes() (count int) {
	for _, sum := range r.hashes {
		if sum != 0 {
			count++
		}
	}
	for _, edit := range r.Edits {
		if edit.Hash != 0 {
			count++
		}
	}
	return count
}

// WithoutHashes returns a copy for code that may have changed. No difference is reported, and each
// edit follows its entity as across a reload. The edits of version 1 know only ids, and keep them.
func (r *Recording) WithoutHashes() *Recording {
	copied := *r
	copied.Past, copied.hashes, copied.fingerprints, copied.exact = r.Clone(), nil, nil, nil
	if r.Version > 1 {
		copied.MarkForeign()
	}
	return &copied
}

// Shortcomings returns a sentence for each way in which the file falls short of its run.
func (r *Recording) Shortcomings() (sentences []string) {
	if r.CutOff {
		sentences = append(sentences, r.Path+" is cut off, and ends at its last whole frame")
	}
	if r.Caveat != "" {
		sentences = append(sentences, r.Path+": "+r.Caveat)
	}
	return sentences
}

// CheckHashVersion returns an error if this program cannot compare the file's hashes.
func (r *Recording) CheckHashVersion() error {
	switch {
	case r.hashVersion < core.HashVersion:
		return fmt.Errorf("the hashes in %s are of an older kind, and are not compared", r.Path)
	case r.hashVersion > core.HashVersion:
		return fmt.Errorf("the hashes in %s are of a newer kind, and are not compared", r.Path)
	}
	return nil
}

// PastFor returns the recorded past for a sim. If its source has changed, the edits
// are marked to follow their entities.
func (r *Recording) PastFor(origin Origin) replay.Past {
	if origin.Digest != "" && origin.Digest != r.Origin.Digest {
		return r.WithoutHashes().Past
	}
	return r.Past
}

// PlainJournal returns a journal whose edits any App of a sim can apply as they are.
// Edits that were made under other code have to be run once to learn their ids.
func (r *Recording) PlainJournal(ctx context.Context, build replay.Build, origin Origin) (replay.Journal, error) {
	journal := r.PastFor(origin).Journal
	if !journal.HasForeignEdits() {
		return journal, nil
	}
	h, err := runOnly(ctx, build, journal)
	if err == nil {
		err = h.Seek(ctx, endOf(journal.Edits[len(journal.Edits)-1].At.Frame))
	}
	if err != nil {
		return replay.Journal{}, err
	}
	return h.Journal(), nil
}

// A hash of zero stands for none.
type hash uint64

func hashOf(w *inspect.World) hash {
	sum, _ := strconv.ParseUint(w.Hash(), 16, 64)
	return hash(sum)
}

// sampledHash returns zero for a frame that goes without.
func sampledHash(s *replay.Sampler, w *inspect.World) hash {
	if !s.Wants(w) {
		return 0
	}
	return hashOf(w)
}

func (h hash) String() string {
	if h == 0 {
		return "-"
	}
	return fmt.Sprintf("%016x", uint64(h))
}

// fingerprintDigits is how much of the hash a shared file keeps of each turn.
// That is enough to tell which turn is the first to differ.
const fingerprintDigits = 4

func (h hash) fingerprint() string { return fmt.Sprintf("%0*x", fingerprintDigits, uint16(h)) }

// endsFrame reports whether a step is the one after which a frame's hash is taken.
func endsFrame(step replay.Step) bool {
	return !step.First && step.Edit == nil && step.World.FrameEnded()
}

// Check says so if the recording was made with another sim, or another source of it.
func (r *Recording) Check(origin Origin) error {
	// A script may have been moved along with its recording.
	name := func(sim string) string { return path.Base(strings.ReplaceAll(sim, `\`, "/")) }
	switch {
	case origin.Digest != "" && origin.Digest == r.Origin.Digest:
		return nil
	case name(origin.Sim) != name(r.Origin.Sim):
		return fmt.Errorf("%s is a recording of another sim: %q, not %q", r.Path, r.Origin.Sim, origin.Sim)
	case origin.Digest != r.Origin.Digest:
		return fmt.Errorf("the source of %q has changed since %s was recorded. Bring the old source back, or record again", origin.Sim, r.Path)
	}
	return nil
}

var inputWords = [...]string{ecs.Press: "press", ecs.Release: "release", ecs.Point: "point", ecs.Scroll: "scroll"}

// editJSON is the last part of an edit line.
type editJSON struct {
	inspect.Edit
	Entities []replay.Identity     `json:"entities,omitempty"`
	Systems  []core.SystemIdentity `json:"systems,omitempty"`
	Text     string                `json:"text,omitempty"`
	Foreign  bool                  `json:"foreign,omitempty"`
	// Code and First are digests, as in [replay.Code].
	Code  string `json:"code,omitempty"`
	First string `json:"first,omitempty"`
}
