package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// ErrBusy means that another writer has the file.
var ErrBusy = errors.New("a running sandbox is writing it. Name another file")

// A writer that only replaces a file is done in a moment, so claim waits for it.
const (
	claimAttempts = 10
	claimInterval = 20 * time.Millisecond
)

// claim opens and locks a file, which it creates if need be. Creating it here gives
// it the user's usual permissions, and not those of a temporary file.
func claim(path string) (file *os.File, isNew bool, err error) {
	if err := checkPlace(path); err != nil {
		return nil, false, err
	}
	for range claimAttempts {
		_, err = os.Stat(path)
		isNew = errors.Is(err, fs.ErrNotExist)
		if file, err = openLocked(path, os.O_CREATE); !errors.Is(err, ErrBusy) {
			break
		}
		time.Sleep(claimInterval)
	}
	return file, isNew, err
}

// checkPlace refuses what can be seen without opening the file.
func checkPlace(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		if folder, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) || err == nil && !folder.IsDir() {
			return fmt.Errorf("there is no folder %s", filepath.Dir(path))
		}
	case info.IsDir():
		return errors.New("it is a folder. Name a file in it")
	case !IsFile(info.Mode()):
		return errors.New("it is a device or a pipe. Name a file")
	case info.Mode().Perm()&0o200 == 0:
		// A rename would ignore the mode, and so would an open by the superuser.
		return errors.New("it is read-only. Name another file, or make it writable")
	}
	return nil
}

func openLocked(path string, flags int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|flags, 0o666)
	if err != nil {
		return nil, err
	}
	if !tryLock(file) || !isStillAt(file, path) {
		file.Close()
		return nil, ErrBusy
	}
	return file, nil
}

// isStillAt is false if another writer has replaced the file since it was opened.
func isStillAt(file *os.File, path string) bool {
	opened, _ := file.Stat()
	current, _ := os.Stat(path)
	return os.SameFile(opened, current)
}

func closeLocked(file *os.File) error {
	unlock(file)
	return file.Close()
}
