//go:build unix

package crash

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// watchedVariable gives a child the descriptors of the status and of the real standard error.
const watchedVariable = "ECS_SANDBOX_WATCHED"

// hasWatcher is set once either kind of watcher is there.
var hasWatcher bool

// RunUnderWatcher starts the program again as a child, in which it returns. In the
// parent it watches the child, and exits as that does. If no child can be started,
// it returns too, and the program runs unwatched.
func RunUnderWatcher() {
	var statusDescriptor, stderrDescriptor int
	if takeVariable(watchedVariable, &statusDescriptor, &stderrDescriptor) {
		joinParent(statusDescriptor, stderrDescriptor)
		return
	}
	if os.Getenv(OffVariable) != "" {
		return
	}
	l, err := newLink()
	if err != nil {
		return
	}
	restoreTerminal := saveTerminal()
	signals := make(chan os.Signal, 8)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // as under nohup, which the child inherits
			signal.Notify(signals, s)
		}
	}
	child, err := startWatched(l)
	if err != nil {
		signal.Stop(signals)
		return
	}
	go func() {
		for s := range signals {
			_ = child.Process.Signal(s) // it may have just ended
		}
	}()
	watchChild(child, l, restoreTerminal)
}

// startWatched passes its descriptors under whatever numbers are free. Fixed numbers
// could hide one that the shell has passed, as in --dump /dev/fd/3.
func startWatched(l *link) (*exec.Cmd, error) {
	program, programErr := os.Executable()
	if programErr != nil {
		return nil, programErr
	}
	statusDescriptor, statusErr := unix.Dup(int(l.statusFile.Fd()))
	stderrDescriptor, stderrErr := unix.Dup(unix.Stderr)
	if statusErr != nil || stderrErr != nil {
		return nil, unix.EMFILE
	}
	defer l.watchedEnd.Close()
	child := &exec.Cmd{
		Path: program, Args: os.Args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: l.watchedEnd,
		Env: append(os.Environ(), fmt.Sprintf("%s=%d %d", watchedVariable, statusDescriptor, stderrDescriptor)),
	}
	return child, child.Start()
}

func watchChild(child *exec.Cmd, l *link, restoreTerminal func()) {
	output := bufio.NewReader(l.watcherEnd)
	trace := readTraceback(output, os.Stderr)
	rest, _ := io.ReadAll(output)
	_ = child.Wait() // ProcessState says how it ended
	if l.status.has(screenFlag) {
		restoreTerminal()
	}
	ending, _ := child.ProcessState.Sys().(syscall.WaitStatus)
	r := trace.report(l.status)
	switch {
	case ending.Signaled():
		if ending.Signal() == syscall.SIGKILL {
			r.cause = "killed, by kill -9 or because the computer ran out of memory"
			fmt.Fprint(os.Stderr, r.format(os.Stderr))
		}
		dieOf(ending.Signal())
	case l.status.has(exitedFlag) || trace.cause == "" || strings.HasPrefix(trace.cause, "SIGQUIT"):
		fmt.Fprintf(os.Stderr, "%s%s", trace.text, rest)
		os.Exit(ending.ExitStatus())
	}
	fmt.Fprint(os.Stderr, r.format(os.Stderr))
	os.Exit(1)
}

// dieOf ends the parent as the child has ended, which a shell can tell from any exit status.
func dieOf(s syscall.Signal) {
	signal.Reset(s)
	if s == syscall.SIGINT || s == syscall.SIGTERM || s == syscall.SIGHUP || s == syscall.SIGKILL {
		_ = syscall.Kill(os.Getpid(), s)
		time.Sleep(time.Second)
	}
	os.Exit(128 + int(s))
}

// joinParent runs in the child. Descriptor 2 stays with the runtime, and leads to the parent.
func joinParent(statusDescriptor, stderrDescriptor int) {
	hasWatcher = true
	if shared, err := mapStatus(statusDescriptor); err == nil {
		shareStatus(shared)
	}
	_ = unix.Close(statusDescriptor)
	unix.CloseOnExec(stderrDescriptor)
	toParent, restoreTerminal := os.Stderr, saveTerminal()
	os.Stderr = os.NewFile(uintptr(stderrDescriptor), "/dev/stderr")
	// The parent is the process that a user sees and kills, so the child must not outlive it.
	go func() {
		_, _ = io.Copy(io.Discard, toParent)
		process.Lock()
		if process.status.has(screenFlag) {
			restoreTerminal()
		}
		os.Exit(1)
	}()
}
