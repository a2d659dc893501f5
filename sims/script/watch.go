package script

import (
	"context"
	"os"
	"path/filepath"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// A diskState is what an attempt to open a project found on disk.
type diskState struct {
	// path is the one that was opened. root is the project's folder, or "" if there was none.
	path, root string
	stamps     userfile.Stamps
}

// look returns how the same files look now.
func (d diskState) look() userfile.Stamps {
	root, _, _ := folder.Locate(d.path) // Without a folder, it is "".
	if root != d.root {
		return userfile.Stamps{root: nil} // Another folder, or none, differs from whatever was there.
	}
	now := userfile.Stamps{}
	for name := range d.stamps {
		now[name], _ = os.Stat(filepath.Join(root, name))
	}
	return now
}

// Watch tells when [Open] would give another result than before: a file that the
// project reads has changed, or one that it looked for has appeared. It follows the
// imports of later versions too. The channel is closed when ctx ends. The project
// must be one that Open has returned.
func (p *Project) Watch(ctx context.Context) <-chan struct{} {
	saved := make(chan struct{}, 1)
	go watch(ctx, p.disk, p.Digest, saved)
	return saved
}

// watch sends on saved whenever opening the project gives another digest, or another error.
func watch(ctx context.Context, known diskState, outcome string, saved chan<- struct{}) {
	defer close(saved)
	for userfile.AwaitSave(ctx, known.stamps, known.look) == nil {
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
