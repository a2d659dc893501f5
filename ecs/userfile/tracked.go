package userfile

import (
	"io/fs"
	"sync"
)

// tracked is a sim's files, of which some were read only in case a run asks for them.
type tracked struct {
	fs.FS
	// unused holds the names that no run has asked for. Several runs may go on at once.
	unused sync.Map
}

// Track returns files in which the spare ones count as unused until [NoteUse] names them.
func Track(files fs.FS, spare []string) fs.FS {
	t := &tracked{FS: files}
	for _, name := range spare {
		t.unused.Store(name, true)
	}
	return t
}

// NoteUse records that a run depends on a file.
func NoteUse(files fs.FS, name string) {
	if t, ok := files.(*tracked); ok {
		t.unused.Delete(name)
	}
}

// IsUsed reports whether a run has depended on a file. Only a spare one of [Track] can be unused.
func IsUsed(files fs.FS, name string) bool {
	t, ok := files.(*tracked)
	if !ok {
		return true
	}
	_, unused := t.unused.Load(name)
	return !unused
}
