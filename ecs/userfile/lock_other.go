//go:build !unix || aix || solaris

package userfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// Windows does not replace a file that is open, so keeping it open is the lock.

func tryLock(*os.File) bool { return true }

func unlock(*os.File) {}

func (f *File) swapIn(temporary *os.File) error {
	if err := cmp.Or(temporary.Close(), f.locked.Close()); err != nil {
		return err
	}
	renameErr := os.Rename(temporary.Name(), f.target)
	if errors.Is(renameErr, fs.ErrPermission) {
		renameErr = ErrBusy
	}
	reopened, err := os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		f.locked = reopened
	}
	return cmp.Or(renameErr, err)
}
