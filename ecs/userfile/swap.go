//go:build !windows

package userfile

import "os"

// swapIn locks the new file before it gets its name, so the name is never without a lock.
func (f *File) swapIn(temporary *os.File) error {
	tryLock(temporary)
	if err := os.Rename(temporary.Name(), f.target); err != nil {
		return err
	}
	_ = closeLocked(f.locked) // its content has been replaced
	f.locked = temporary
	return nil
}
