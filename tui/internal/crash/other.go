//go:build !unix

package crash

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// JoinWatcher does nothing on this system.
func JoinWatcher() {}

// Watch runs a child with this process's standard input and output. The console sends Ctrl+C to both.
func Watch(child *exec.Cmd, stderr io.Writer) (Ending, error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, EndSignals()...)
	defer signal.Stop(signals)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, stderr
	if err := child.Run(); child.ProcessState == nil {
		return Ending{}, err
	}
	return Ending{Status: child.ProcessState.ExitCode()}, nil
}

func dieOf(syscall.Signal) {}

func watchFromChild() (stop func()) { return func() {} }
