//go:build !js

package crash

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// EndSignals returns the signals that ask a program to end. It leaves out any that is
// ignored, as under nohup, so that a child ignores it too.
func EndSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)
}

// OutliveClosedPipes makes a write to a closed pipe fail. Otherwise it would kill the process while a recording is open.
func OutliveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
