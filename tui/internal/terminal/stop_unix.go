//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const canSuspend = true

// stopUntilContinued stops the whole job, which under "go run" includes go.
func stopUntilContinued() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(time.Second): // with no shell to say fg, the kernel ignores the stop
	}
}
