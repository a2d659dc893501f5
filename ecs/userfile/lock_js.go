package userfile

import (
	"os"
	"syscall/js"
)

// tryLock asks the page's file system, which knows what the other tabs have locked.
func tryLock(file *os.File) bool { return js.Global().Get("fs").Call("tryLock", file.Fd()).Bool() }

// unlock has nothing to do, since a lock ends when its file is closed.
func unlock(*os.File) {}
