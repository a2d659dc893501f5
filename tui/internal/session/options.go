package session

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Options are what a session takes from its surroundings. The zero value of each is a default.
type Options struct {
	// HoldTime is how long a key counts as held, where the terminal reports no release.
	HoldTime time.Duration
	// Folder is where a file goes that the user names without a full path. The default is
	// the working directory.
	Folder string
	// MaxLookup is how long a lookup may hold back the first picture of a position.
	MaxLookup time.Duration
	// BusyAfter is how long a job runs before the screen says so.
	BusyAfter time.Duration
}

func (o Options) withDefaults() Options {
	o.MaxLookup = cmp.Or(o.MaxLookup, 30*time.Millisecond)
	o.BusyAfter = cmp.Or(o.BusyAfter, 250*time.Millisecond)
	return o
}

// Path returns where a file goes that the user has named. No shell has seen the name, so this reads ~/ as the home folder.
func (s *Session) Path(name string) string {
	if rest, isAtHome := strings.CutPrefix(filepath.ToSlash(name), "~/"); isAtHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.options.Folder, name)
}
