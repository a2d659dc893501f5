package script

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

const (
	// quietTime is how long the files must rest. One save is often several events.
	quietTime = 80 * time.Millisecond
	// emptyTime is for a file with nothing in it, which is most likely still being saved.
	emptyTime = time.Second
	// mostWatched spares the system's watches when a script lies in a large folder.
	mostWatched = 256
)

// Watch tells when a script, scene or prefab in the project's folder has been saved,
// added or removed. Call [Open] again then; an equal Digest means that nothing of
// this project has changed. The channel is closed when ctx ends.
func (p *Project) Watch(ctx context.Context) (<-chan struct{}, error) {
	if p.root == "" {
		return nil, errors.New("only a project on disk can be watched")
	}
	// Watching folders, not files, also catches editors that save by renaming.
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(p.Sim.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if err = watcher.Add(filepath.Join(p.root, name)); name != "." {
				return nil // it may have been removed since
			}
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	watchBelow(watcher, p.root)
	saved := make(chan struct{}, 1)
	go relay(ctx, watcher, saved)
	return saved, nil
}

// watchBelow does what it can: the folders of the files in use are watched already.
func watchBelow(watcher *fsnotify.Watcher, dir string) {
	watched := 0
	_ = folder.Walk(os.DirFS(dir), func(name string, entry fs.DirEntry) error {
		if entry.IsDir() {
			_ = watcher.Add(filepath.Join(dir, name))
			watched++
		}
		if watched == mostWatched {
			return fs.SkipAll
		}
		return nil
	})
}

func relay(ctx context.Context, watcher *fsnotify.Watcher, saved chan<- struct{}) {
	defer close(saved)
	defer func() { _ = watcher.Close() }() // nobody is left to tell
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if matters(watcher, event) {
				rested = time.After(restAfter(event))
			}
		case <-watcher.Errors: //nolint:errcheck // events were lost, and any of them may have been a save
			rested = time.After(quietTime)
		case <-rested:
			select {
			case saved <- struct{}{}:
			default:
			}
		}
	}
}

func restAfter(event fsnotify.Event) time.Duration {
	if info, err := os.Stat(event.Name); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return emptyTime
	}
	return quietTime
}

// matters reports whether an event may be a save. It also begins to watch a new folder.
func matters(watcher *fsnotify.Watcher, event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	if event.Op == fsnotify.Chmod || folder.Ignored(name) {
		return false
	}
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
		watchBelow(watcher, event.Name)
		return true
	}
	return bundle.Reads(name) || folder.IsData(name) || name == folder.ManifestName
}
