// Package recording writes a run down as it goes, reads it back and verifies it.
//
// A recording is lines of text. A frame's input and the edits within it come
// before its own line, so a file that is cut off anywhere holds only whole frames
// and a tail to ignore.
//
//	ecs-sandbox recording 1
//	sim "playground"
//	processor "arm64"
//	frame 0 0s 5d0c8b1f7a3e9642
//	press "KeyD"
//	frame 1 16.666666ms 90e1d2c3b4a59687
//	edit 1 end {"op":"disable","system":"walk"}
package recording

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

const (
	signature = "ecs-sandbox recording"
	version   = 1
	// maxBytes is more than a day of play.
	maxBytes = 256 << 20
)

// An Origin says how to build the sim of a run again.
type Origin struct {
	// Sim is its name, or the path of a script.
	Sim string
	// Digest sums up a script's source.
	Digest string
	Params map[string]float64
	Config ecs.Config
}

// A Recording is a file that has been read.
type Recording struct {
	Path   string
	Origin Origin
	// Processor is the family that made it, as Go names them.
	Processor string
	Journal   history.Journal
	// CutOff is set if the file ends within a line or a frame.
	CutOff bool

	// hashes begins with frame 0. Each is taken after the frame's last system,
	// before any edit made there.
	hashes []hash
}

// A hash of zero stands for none.
type hash uint64

func hashOf(w *inspect.World) hash {
	sum, _ := strconv.ParseUint(w.Hash(), 16, 64)
	return hash(sum)
}

func (h hash) String() string {
	if h == 0 {
		return "-"
	}
	return fmt.Sprintf("%016x", uint64(h))
}

// endsFrame reports whether a step is the one after which a frame's hash is taken.
func endsFrame(step history.Step) bool {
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
