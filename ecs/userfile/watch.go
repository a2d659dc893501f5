package userfile

import (
	"context"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// To notice a save, we ask for the size and date of some files a few times a second. The
// system's notifications fail on the network drives where a class keeps its work, they end
// when a folder is replaced, and on macOS they open every file in a folder.
const (
	// pollInterval is also how long the files must stay unchanged, since one save is often several writes.
	pollInterval = 100 * time.Millisecond
	// emptyFileDelay is the wait for a file with nothing in it, which is most likely still being saved.
	emptyFileDelay = time.Second
	// idleRatio slows the polling of many files, so that it takes a small share of a core.
	idleRatio = 50
	// maxWatched bounds the cost of one look, where a script lies in a large folder.
	maxWatched = 5000
)

// Stamps says how some paths looked at one time. The entry for a missing file is nil.
type Stamps map[string]fs.FileInfo

// AwaitSave calls look until its result differs from known and has stopped changing, or until ctx ends.
func AwaitSave(ctx context.Context, known Stamps, look func() Stamps) error {
	latest, wait := known, pollInterval
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		began := time.Now()
		now := look()
		if !maps.EqualFunc(now, known, sameStamp) && maps.EqualFunc(now, latest, sameStamp) {
			return nil
		}
		latest, wait = now, min(max(pollInterval, idleRatio*time.Since(began)), emptyFileDelay)
		for path, info := range now {
			if info != nil && IsFile(info.Mode()) && info.Size() == 0 && !sameStamp(info, known[path]) {
				wait = emptyFileDelay
			}
		}
	}
}

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode() && os.SameFile(a, b)
}

// Watch looks at files, and at the sims, tests and lessons below folders. It returns a function
// that waits for one of them to be saved. Call Watch before reading them, so that no save is missed.
func Watch(paths ...string) (awaitSave func(context.Context) error) {
	look := func() Stamps { return StampsBelow(paths, watchedExtensions) }
	known := look()
	return func(ctx context.Context) error { return AwaitSave(ctx, known, look) }
}

var watchedExtensions = []string{".ts", ".js", ".mjs", ".go", ".json", ".esscene", ".esprefab", ".esproject", ".estest", ".esrec", ".lesson"}

// StampsBelow looks at files, and at those below folders that have one of the extensions.
func StampsBelow(paths, extensions []string) Stamps {
	stamps := Stamps{}
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && !info.IsDir() {
			stamps[root] = info
			continue
		}
		seen := 0
		// A folder that cannot be read counts as empty, and so as changed once it can.
		for name, entry := range Walk(os.DirFS(root)) {
			if entry.IsDir() {
				continue
			}
			if path := filepath.Join(root, name); slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
				stamps[path], _ = os.Stat(path)
			}
			seen++
			if seen == maxWatched {
				break
			}
		}
	}
	return stamps
}

// Walk yields the files and folders of a user's folder by their paths, in order, beginning
// with ".". It leaves out what is hidden or cannot be listed, and other people's packages.
func Walk(folder fs.FS) iter.Seq2[string, fs.DirEntry] {
	return func(yield func(string, fs.DirEntry) bool) {
		_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			skipped := err != nil || name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
			switch {
			case skipped && (err != nil || entry.IsDir()):
				return fs.SkipDir
			case skipped || yield(name, entry):
				return nil
			}
			return fs.SkipAll
		})
	}
}
