//go:build unix && !aix && !solaris

package userfile

import (
	"errors"
	"os"
	"syscall"
)

// tryLock fails only if another has the lock. A file system without locks is still
// written. The lock ends with the process, so a crash leaves none behind.
func tryLock(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// unlock is needed beside Close, since a child process shares the lock while it starts.
func unlock(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN) }
