package script

import (
	"context"
	"errors"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// The watcher asks for the size and date of the files that the project has read. The
// system's notifications would need watches on whole folders, which on macOS opens every
// file in them, and they end when a folder is replaced.
const (
	// pollInterval is also how long the files must rest, since one save is often several writes.
	pollInterval = 100 * time.Millisecond
	// emptyFileDelay is the wait for a file with nothing in it, which is most likely still being saved.
	emptyFileDelay = time.Second
	// idleRatio slows the polling of a large project, so that it takes a small share of a core.
	idleRatio = 50
)

// A diskState is what an attempt to open a project found on disk.
type diskState struct {
	// path is the one that was opened. root is the project's folder, or "" if there was none.
	path, root string
	stamps     folder.Stamps
}

// renew returns the state of the same files now.
func (d diskState) renew() diskState {
	d.root, _, _ = folder.Locate(d.path) // without a folder, every file counts as missing
	d.stamps = d.stamps.Renew(d.root)
	return d
}

func (d diskState) equal(other diskState) bool {
	return d.root == other.root && d.stamps.Equal(other.stamps)
}

// Watch tells when [Open] would give another result than before: a file that the
// project reads has changed, or one that it looked for has appeared. It follows the
// imports of later versions too. The channel is closed when ctx ends.
func (p *Project) Watch(ctx context.Context) (<-chan struct{}, error) {
	if p.disk == nil {
		return nil, errors.New("only a project on disk can be watched")
	}
	saved := make(chan struct{}, 1)
	go watch(ctx, *p.disk, p.Digest, saved)
	return saved, nil
}

// watch sends on saved whenever the outcome of opening changes, be that a digest or an error.
func watch(ctx context.Context, known diskState, outcome string, saved chan<- struct{}) {
	defer close(saved)
	for awaitSave(ctx, known) {
		previous := outcome
		project, found, err := openOnDisk(known.path, Options{})
		if err != nil {
			outcome = err.Error()
		} else {
			outcome = project.Digest
		}
		known = found
		if outcome == previous {
			continue
		}
		select {
		case saved <- struct{}{}:
		default: // the last signal is still waiting
		}
	}
}

// awaitSave waits until the files differ from known and have come to rest. It returns
// false if ctx ends first.
func awaitSave(ctx context.Context, known diskState) bool {
	latest, wait := known, pollInterval
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(wait):
		}
		began := time.Now()
		now := known.renew()
		if !now.equal(known) && now.equal(latest) {
			return true
		}
		wait = min(max(pollInterval, idleRatio*time.Since(began)), emptyFileDelay)
		if now.stamps.EmptiedSince(known.stamps) {
			wait = emptyFileDelay
		}
		latest = now
	}
}
