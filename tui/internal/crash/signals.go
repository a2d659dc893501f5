//go:build !js

package crash

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// EndSignals returns those that ask a program to end. It leaves out any that is
// ignored, as under nohup, so that a child inherits that.
func EndSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)
}

// OutliveClosedPipes makes a closed pipe fail a write, where it would kill us with a recording still open.
func OutliveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
