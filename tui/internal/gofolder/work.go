package gofolder

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A work folder belongs to one parent, which holds a lock in it for as long as it lives.
const (
	workPrefix = "ecs-sandbox-go-"
	lockName   = "lock"
)

var workFile = userfile.NewKind("a file of the sandbox", "")

// newWork returns a private folder, and the function that removes it.
func newWork() (work string, remove func(), err error) {
	temporary, err := filepath.Abs(cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir()))
	if err != nil {
		return "", nil, err
	}
	removeAbandoned(temporary)
	if work, err = os.MkdirTemp(temporary, workPrefix); err != nil {
		return "", nil, err
	}
	lock, err := userfile.Start(filepath.Join(work, lockName), workFile, nil)
	if err != nil {
		os.RemoveAll(work)
		return "", nil, err
	}
	return work, func() {
		lock.Close()
		os.RemoveAll(work)
	}, nil
}

// removeAbandoned cleans up after the parents that were killed. A young folder may not have its lock yet.
func removeAbandoned(temporary string) {
	entries, _ := os.ReadDir(temporary) // Making a folder in it will say what is wrong.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), workPrefix) {
			continue
		}
		work := filepath.Join(temporary, entry.Name())
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute && userfile.Check(filepath.Join(work, lockName), workFile) == nil {
			os.RemoveAll(work)
		}
	}
}

// A note asks the parent to start a build. That program removes the note once its screen is open.
type note struct {
	Build
	// Failure is what a newer build has said as it failed to start.
	Failure string
	// State is for the next child, and means nothing to the parent.
	State json.RawMessage
}

func (f Folder) notePath() string { return filepath.Join(f.Work, "note.json") }

func (f Folder) readNote() (n note, found bool) {
	text, err := os.ReadFile(f.notePath())
	found = err == nil && json.Unmarshal(text, &n) == nil
	return n, found
}

func (f Folder) writeNote(n note) error {
	text, err := json.Marshal(n)
	if err != nil {
		return err
	}
	return userfile.Write(f.notePath(), workFile, text)
}

func (b Build) remove() {
	if b.Program != "" {
		os.RemoveAll(filepath.Dir(b.Program))
	}
}
