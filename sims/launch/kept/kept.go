// Package kept serves the sandbox, and can change in any release.
// It stores the user's latest runs, so that leaving one never loses it.
//
// A run is two files with one name. The recording is written by the timeline, and
// is locked for as long as the run is open. The label names the sim and the frame.
package kept

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	recordingExtension = ".esrec"
	labelExtension     = ".json"
)

// Limits say how much a store holds. Runs with edits and runs without each have that much room.
type Limits struct {
	Runs       int
	TotalBytes int64
	RunBytes   int
}

// A Store is the folder of one program's runs. Several processes may share it.
type Store struct {
	Folder string
	Limits Limits

	noticeGiven atomic.Bool
}

// NewStore returns a store with the usual limits, which let one run last for hours.
func NewStore(folder string) *Store {
	return &Store{Folder: folder, Limits: Limits{Runs: 12, TotalBytes: 256 << 20, RunBytes: 64 << 20}}
}

// Folder returns where a program's runs belong, or "" if the user has no such place.
// Each program has a folder of its own, since only it has its sims.
func Folder(program string) string {
	state, err := stateFolder()
	if err != nil {
		return ""
	}
	return filepath.Join(state, "ecs-sandbox", "runs", program)
}

func stateFolder() (string, error) {
	if chosen := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(chosen) {
		return chosen, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

// A Run is one that has been kept.
type Run struct {
	Label
	// Recording is the path of its frames and edits.
	Recording string
	// Left is when it was last used.
	Left time.Time
	// Open is set while a sandbox has it.
	Open bool

	size int64
}

// List returns the runs that can be resumed: the latest first, and those that are open last.
func (s *Store) List() []Run {
	var closed, open []Run
	for _, run := range s.all() {
		switch {
		case run.Version != labelVersion:
		case run.Open:
			open = append(open, run)
		default:
			closed = append(closed, run)
		}
	}
	return append(closed, open...)
}

// all includes the runs without a label, which ended before their Startup did.
func (s *Store) all() []Run {
	entries, _ := os.ReadDir(s.Folder) // a folder that cannot be read holds no runs
	var runs []Run
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !userfile.IsFile(info.Mode()) || filepath.Ext(entry.Name()) != recordingExtension {
			continue
		}
		run := Run{Recording: filepath.Join(s.Folder, entry.Name()), Left: info.ModTime(), size: info.Size()}
		run.Label = readLabel(labelPath(run.Recording))
		run.Open = errors.Is(userfile.Check(run.Recording, userfile.Recording), userfile.ErrBusy)
		if !run.Saved.IsZero() {
			run.Left = run.Saved
		}
		runs = append(runs, run)
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return b.Left.Compare(a.Left) })
	return runs
}

// NewPath makes room for one more run, and returns the path for its recording.
func (s *Store) NewPath() (string, error) {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return "", err
	}
	s.makeRoom()
	name := fmt.Sprintf("%s-%d%s", time.Now().Format("20060102-150405.000000"), os.Getpid(), recordingExtension)
	return filepath.Join(s.Folder, name), nil
}

// makeRoom counts the runs with edits separately, so that plain play never deletes one of them.
func (s *Store) makeRoom() {
	var edited, played []Run
	for _, run := range slices.Backward(s.all()) {
		if run.hasEdits() {
			edited = append(edited, run)
		} else {
			played = append(played, run)
		}
	}
	trim(edited, s.Limits.Runs, s.Limits.TotalBytes)
	// The new run has no edits yet, and may grow to its own limit.
	trim(briefFirst(played), s.Limits.Runs-1, s.Limits.TotalBytes-int64(s.Limits.RunBytes))
}

// trim deletes runs, in their order, until the rest are within the limits. It spares those that are open.
func trim(runs []Run, maxRuns int, maxBytes int64) {
	count, size := len(runs), int64(0)
	for _, run := range runs {
		size += run.size
	}
	for _, run := range runs {
		if count <= maxRuns && size <= maxBytes {
			return
		}
		if !run.Open && os.Remove(run.Recording) == nil {
			os.Remove(labelPath(run.Recording))
			count, size = count-1, size-run.size
		}
	}
}

// briefFirst moves the very short runs to the front, where they are deleted first. So trying
// each sim of the menu does not delete an hour's play. The runs must come oldest first.
func briefFirst(runs []Run) []Run {
	const (
		maxBriefBytes = 16 << 10
		latestSpared  = 3
	)
	var brief, others []Run
	for i, run := range runs {
		if run.size <= maxBriefBytes && i < len(runs)-latestSpared {
			brief = append(brief, run)
		} else {
			others = append(others, run)
		}
	}
	return append(brief, others...)
}

// hasEdits is also true of a run that cannot be read, to be safe.
func (r Run) hasEdits() bool {
	text, err := os.ReadFile(r.Recording)
	return err != nil || bytes.Contains(text, []byte("\nedit "))
}

// Notice returns the message for a failure to keep a run. After the first time it returns "".
func (s *Store) Notice(failure error) string {
	if failure == nil || s.noticeGiven.Swap(true) {
		return ""
	}
	return fmt.Sprintf("Runs are not being kept for resume: %v. Set XDG_STATE_HOME to a folder that you can write.", failure)
}

func labelPath(recording string) string {
	return strings.TrimSuffix(recording, recordingExtension) + labelExtension
}
