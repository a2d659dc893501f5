package crash

import (
	"os"
	"os/signal"
	"slices"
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

// EndSignals returns those that ask a program to end. It leaves out any that is
// ignored, as under nohup, so that a child inherits that.
func EndSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)
}
