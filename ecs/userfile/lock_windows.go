package userfile

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lockedByte lies far beyond the end of any file, because nobody else can read a byte that is locked.
func lockedByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: math.MaxInt32} }

// tryLock fails only if another has the lock. A file system without locks is still
// written. The lock ends with the process, so a crash leaves none behind.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return !errors.Is(windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, lockedByte()), windows.ERROR_LOCK_VIOLATION)
}

// unlock is needed beside Close, after which Windows may hold the lock for a while.
func unlock(file *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, lockedByte())
}

// swapIn lets go of the lock for a moment, since Windows replaces no file that is open.
// If another writer takes the file in that moment, this one fails.
func (f *File) swapIn(temporary *os.File) error {
	if err := cmp.Or(temporary.Close(), closeLocked(f.locked)); err != nil {
		return err
	}
	if err := os.Rename(temporary.Name(), f.target); errors.Is(err, fs.ErrPermission) {
		return ErrBusy
	} else if err != nil {
		return err
	}
	reopened, err := openLocked(f.target, os.O_APPEND)
	if err == nil {
		f.locked = reopened
	}
	return err
}
