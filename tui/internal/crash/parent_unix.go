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

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal/dumbinit"
)

// watchedVariable gives a child the descriptors of the status and of the real standard error.
const watchedVariable = "ECS_SANDBOX_WATCHED"

// hasWatcher is set once either kind of watcher is there.
var hasWatcher bool

// The watcher starts in init, since it needs few packages and does not have to wait for the others to start.
func init() {
	if IsOfficial() {
		runUnderWatcher()
	}
}

// runUnderWatcher starts the program again as a child, in which it returns. In the
// parent it watches the child, and exits as that does. If no child can be started,
// it returns too, and the program runs unwatched.
func runUnderWatcher() {
	if JoinWatcher(); hasWatcher || os.Getenv(OffVariable) != "" {
		return
	}
	program, err := os.Executable()
	if err != nil {
		return
	}
	dumbinit.Restore() // The child must get the user's TERM.
	if ending, err := Watch(&exec.Cmd{Path: program, Args: os.Args}, os.Stderr); err == nil {
		ending.Exit()
	}
}

// JoinWatcher begins to report to the parent, if that has started this process with [Watch].
func JoinWatcher() {
	var statusDescriptor, stderrDescriptor int
	if takeVariable(watchedVariable, &statusDescriptor, &stderrDescriptor) {
		joinParent(statusDescriptor, stderrDescriptor)
	}
}

// Watch runs a child with this process's standard input and output, and passes signals on
// to it. After a fatal error it restores the terminal, and says on stderr what happened.
func Watch(child *exec.Cmd, stderr io.Writer) (Ending, error) {
	l, err := newLink()
	if err != nil {
		return Ending{}, err
	}
	defer l.close()
	restoreTerminal := saveTerminal()
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, EndSignals()...)
	defer close(signals)
	defer signal.Stop(signals)
	if err := startWatched(child, stderr, l); err != nil {
		return Ending{}, err
	}
	go func() {
		for s := range signals {
			_ = child.Process.Signal(s) // it may have just ended
		}
	}()
	return watchChild(child, stderr, l, restoreTerminal), nil
}

// startWatched passes its descriptors under whatever numbers are free. Fixed numbers
// could hide one that the shell has passed, as in --dump /dev/fd/3.
func startWatched(child *exec.Cmd, stderr io.Writer, l *link) error {
	defer l.watchedEnd.Close()
	direct, isFile := stderr.(*os.File)
	if !isFile {
		direct = l.watchedEnd
	}
	statusDescriptor, statusErr := unix.Dup(int(l.statusFile.Fd()))
	stderrDescriptor, stderrErr := unix.Dup(int(direct.Fd()))
	if statusErr != nil || stderrErr != nil {
		return unix.EMFILE
	}
	defer unix.Close(statusDescriptor)
	defer unix.Close(stderrDescriptor)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, l.watchedEnd
	child.Env = append(child.Environ(), fmt.Sprintf("%s=%d %d", watchedVariable, statusDescriptor, stderrDescriptor))
	return child.Start()
}

func watchChild(child *exec.Cmd, stderr io.Writer, l *link, restoreTerminal func()) Ending {
	output := bufio.NewReader(l.watcherEnd)
	trace := readTraceback(output, stderr)
	rest, _ := io.ReadAll(output)
	_ = child.Wait() // ProcessState says how it ended
	if l.status.has(screenFlag) {
		restoreTerminal()
	}
	ending, _ := child.ProcessState.Sys().(syscall.WaitStatus)
	r := trace.report(l.status)
	switch {
	case ending.Signaled():
		if ending.Signal() == syscall.SIGKILL && !l.status.has(exitedFlag) {
			r.cause = "killed, by kill -9 or because the computer ran out of memory"
			fmt.Fprint(stderr, r.format(stderr))
		}
		return Ending{signal: ending.Signal()}
	case l.status.has(exitedFlag) || trace.cause == "" || strings.HasPrefix(trace.cause, "SIGQUIT"):
		fmt.Fprintf(stderr, "%s%s", trace.text, rest)
		return Ending{Status: ending.ExitStatus()}
	}
	fmt.Fprint(stderr, r.format(stderr))
	return Ending{Status: 1}
}

// dieOf ends the parent by the signal that has ended the child. A shell treats that differently from an exit status.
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
