package crash

import (
	"syscall"
)

// An Ending is how a watched child has ended: with an exit status, or by a signal.
type Ending struct {
	Status int
	signal syscall.Signal
}

// Exit ends this process in the same way. Its own watcher then has nothing to add.
func (e Ending) Exit() {
	if e.signal != 0 {
		setFlag(exitedFlag, true)
		dieOf(e.signal)
	}
	Exit(e.Status)
}
