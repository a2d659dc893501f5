// Package filewatch notices when a sim's sources, tests or lessons have been saved.
//
// It looks at the files a few times a second. Unlike a watch of the system's, that needs no
// sim that loads, and works on the network drives where a class keeps its work.
package filewatch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	interval = 150 * time.Millisecond
	// maxFiles bounds the cost of one look, where a script lies in a large folder.
	maxFiles = 5000
)

var extensions = []string{".ts", ".js", ".mjs", ".json", ".esscene", ".esprefab", ".esproject", ".estest", ".esrec", ".lesson"}

// A Snapshot tells one version of some files from another.
type Snapshot struct {
	paths []string
	files map[string]version
}

type version struct{ size, modified int64 }

// Take looks at files, and at those below folders. Take it before reading them, so that no save is missed.
func Take(paths ...string) Snapshot {
	s := Snapshot{paths, map[string]version{}}
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && !info.IsDir() {
			s.add(root)
			continue
		}
		seen := 0
		// A folder that cannot be read counts as empty, and so as changed once it can.
		_ = Walk(root, func(path string, _ fs.DirEntry) error {
			if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
				s.add(path)
			}
			seen++
			if seen == maxFiles {
				return fs.SkipAll
			}
			return nil
		})
	}
	return s
}

func (s Snapshot) add(path string) {
	if info, err := os.Stat(path); err == nil {
		s.files[path] = version{info.Size(), info.ModTime().UnixNano()}
	}
}

// Wait returns once the files have changed and then come to rest, or with the error of ctx.
func (s Snapshot) Wait(ctx context.Context) error {
	last := s
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(interval):
		}
		now := Take(s.paths...)
		if maps.Equal(now.files, last.files) && !maps.Equal(now.files, s.files) {
			return nil
		}
		last = now
	}
}

// Walk visits the files below a folder, in order. It leaves out what is hidden, and other people's packages.
func Walk(root string, visit func(path string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." {
			return err
		}
		skipped := err != nil || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"
		switch {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped || entry.IsDir():
			return nil
		}
		return visit(filepath.Join(root, name), entry)
	})
}
